#include "config.h"

#include "check/budget.h"

#include "check/memory.h"

#include <glib/gi18n-lib.h>

#define MIB ((guint64)1 << 20)
#define LEAST_ROOM (4 * MIB)
#define LEAST_CHUNK_SIZE ((gsize)32 << 10)

/* A thread's arrays take up to this many times the chunk's bytes, when its rows are tiny. */
#define WORKSPACE_PER_BYTE 64

/* A row is held as text, key, record and output, and in buffers that grow by doubling. */
#define COPIES_OF_A_ROW 12

guint64 dup_check_default_memory_limit(void)
{
    guint64 half = dup_memory_available() / 2;
    return dup_memory_resident() + MAX(half, DUP_MIN_MEMORY_LIMIT);
}

/* Chunks shrink first, then threads go, until they need no more than a quarter of `spare`. */
static void fit_workspace(DupBudget *budget, guint64 spare)
{
    while (budget->threads * budget->chunk_size * WORKSPACE_PER_BYTE > spare / 4) {
        if (budget->chunk_size > LEAST_CHUNK_SIZE)
            budget->chunk_size /= 2;
        else if (budget->threads > 1)
            budget->threads--;
        else
            break;
    }
}

gboolean dup_budget_init(DupBudget *budget, const DupCheck *check, GError **error)
{
    const DupSettings *settings = check->settings;
    *budget = (DupBudget){
        .limit = settings->memory_limit ? settings->memory_limit : dup_check_default_memory_limit(),
        .threads = settings->threads ? settings->threads : dup_pass_default_threads(),
        .chunk_size = check->chunk_size ? check->chunk_size : DUP_CHUNK_SIZE,
        .most_room = check->set_room ? check->set_room : G_MAXUINT64,
        .earlier_peak = dup_memory_peak(),
    };
    dup_budget_measure(budget, 0);
    guint64 spare = budget->limit - MIN(budget->others, budget->limit);
    fit_workspace(budget, spare);
    guint64 row_budget = spare / COPIES_OF_A_ROW / MIN(budget->threads, 4);
    budget->row_budget = row_budget > DUP_MAX_ROW_BYTES ? 0 : row_budget;
    budget->frugal = MIN(spare, budget->most_room) < 1024 * MIB;
    budget->margin = spare / 12 + 2 * MIB + (guint64)budget->threads * budget->chunk_size * 16;
    if (spare >= budget->margin + LEAST_ROOM)
        return TRUE;

    g_autofree char *limit = g_format_size_full(budget->limit, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *used = g_format_size_full(budget->others, G_FORMAT_SIZE_IEC_UNITS);
    return dup_fail(error, DUP_ERROR_MEMORY,
                    _("A memory limit of %s leaves no room for the check, as Dupflag already "
                      "takes %s. Raise --memory-limit."),
                    limit, used);
}

void dup_budget_measure(DupBudget *budget, guint64 set_bytes)
{
    guint64 resident = dup_memory_resident();
    budget->most_resident = MAX(budget->most_resident, resident);
    /* Pages of the set that are not touched yet would hide other memory, so this never falls while
     * there is a set. */
    guint64 others = resident - MIN(set_bytes, resident);
    budget->others = set_bytes > 0 ? MAX(budget->others, others) : others;
}

guint64 dup_budget_room(const DupBudget *budget)
{
    guint64 room = budget->limit - MIN(budget->others + budget->margin, budget->limit);
    return MIN(MAX(room, LEAST_ROOM / 2), budget->most_room);
}

guint64 dup_budget_peak(const DupBudget *budget)
{
    /* The kernel's figure is exact, but may be from an earlier job of this process. */
    guint64 peak = dup_memory_peak();
    return peak > budget->earlier_peak ? peak : budget->most_resident;
}

gboolean dup_budget_steer_set(DupExactSet *set, guint64 room, double fraction, guint64 *bytes)
{
    DupExactSize size = dup_exact_set_size(set);
    *bytes = size.bytes;
    if (size.keys > 0 && fraction > 0) {
        double each = (double)dup_exact_set_forecast(size.keys, size.record_bytes - size.keys, 0) /
                      (double)size.keys;
        dup_exact_set_expect(set, (guint64)MIN((double)size.keys / fraction, (double)room / each));
    }
    return !size.exhausted && size.bytes + size.coming_bytes <= room;
}
