/* A key is stored as its size, its row number and its bytes. An answer is its marks, then the first
 * row and the group's size as far as the detail goes. A file whose keys are still too many for
 * memory is spilled again, by another hash. */
#include "check/spill.h"

#include "check/budget.h"
#include "check/tape.h"
#include "input/error.h"

#include <stdatomic.h>

#define RUN_KEYS 4096
#define RUN_BYTES ((gsize)128 << 10)
#define KEY_HEAD_BYTES ((gsize)2 * DUP_TAPE_NUMBER_BYTES)
#define ANSWER_BYTES ((gsize)3 * DUP_TAPE_NUMBER_BYTES)

/* What a thread needs besides its set: a run of keys, and the buffers of a nested spill. */
#define WORKSPACE ((guint64)3 << 19)

typedef struct {
    DupTape keys;
    DupTape answers;
    guint64 unanswered; /* so many keys at the start */
    DupSpillFigures figures;
} Part;

struct DupSpill {
    DupLedgerOptions options;
    Part parts[DUP_SHARDS];
};

DupSpill *dup_spill_new(DupLedgerOptions options)
{
    DupSpill *spill = g_new0(DupSpill, 1);
    spill->options = options;
    return spill;
}

void dup_spill_free(DupSpill *spill)
{
    for (unsigned i = 0; i < DUP_SHARDS; i++) {
        dup_tape_clear(&spill->parts[i].keys);
        dup_tape_clear(&spill->parts[i].answers);
    }
    g_free(spill);
}

static gboolean write_key(Part *part, DupText key, guint64 number, GError **error)
{
    if (!dup_tape_reserve(&part->keys, KEY_HEAD_BYTES + key.size, error))
        return FALSE;
    dup_tape_put_number(&part->keys, key.size);
    dup_tape_put_number(&part->keys, number);
    dup_tape_put_bytes(&part->keys, key);
    /* Reserving nothing sends a long key to the disk at once. */
    return key.size < RUN_BYTES || dup_tape_reserve(&part->keys, 0, error);
}

gboolean dup_spill_take_over(DupSpill *spill, const DupLedger *ledger, unsigned shard,
                             GError **error)
{
    Part *part = &spill->parts[shard];
    DupLedgerEntry entry;
    for (size_t cursor = 0; dup_ledger_next(ledger, shard, &cursor, &entry);) {
        if (!write_key(part, entry.key, entry.first_row, error) ||
            (entry.repeated && !write_key(part, entry.key, 1, error)))
            return FALSE;
        part->unanswered += 1 + entry.repeated;
    }
    return TRUE;
}

gboolean dup_spill_write(DupSpill *spill, DupShard shard, const uint64_t *numbers,
                         gboolean answered, GError **error)
{
    Part *part = &spill->parts[shard.index];
    for (const DupHashedKey *key = shard.keys; key < shard.keys + shard.count; key++)
        if (!write_key(part, (DupText){key->data, key->size}, numbers ? numbers[key->row] : 1,
                       error))
            return FALSE;
    part->unanswered += answered ? 0 : shard.count;
    return TRUE;
}

gboolean dup_spill_answer(DupSpill *spill, DupShard shard, const DupAnswers *answers,
                          GError **error)
{
    DupTape *tape = &spill->parts[shard.index].answers;
    DupDetail detail = spill->options.detail;
    for (const DupHashedKey *key = shard.keys; key < shard.keys + shard.count; key++) {
        if (dup_tape_ready(tape) < ANSWER_BYTES && !dup_tape_load(tape, ANSWER_BYTES, error))
            return FALSE;
        answers->marks[key->row] |= dup_tape_get_number(tape);
        if (detail >= DUP_DETAIL_FIRST_ROWS)
            answers->numbers[key->row] = dup_tape_get_number(tape);
        if (detail == DUP_DETAIL_GROUPS)
            answers->group_sizes[key->row] = dup_tape_get_number(tape);
    }
    return TRUE;
}

/* Checks one part, a run of its keys at a time. */
typedef struct {
    Part *part;
    DupLedgerOptions options;
    guint64 room;
    GCancellable *cancellable;
    guint64 seed;
    DupLedger *ledger; /* this, or else the next */
    DupSpill *nested;
    gboolean overflowed;

    guint64 keys_read; /* before this run */
    gsize count;
    DupBatch batch;
    DupText keys[RUN_KEYS];
    uint64_t numbers[RUN_KEYS];
    uint64_t group_sizes[RUN_KEYS];
    uint8_t marks[RUN_KEYS];
} Resolver;

static gboolean read_run(Resolver *resolver, GError **error)
{
    DupTape *tape = &resolver->part->keys;
    resolver->keys_read += resolver->count;
    resolver->count = 0;
    if (g_cancellable_set_error_if_cancelled(resolver->cancellable, error) ||
        !dup_tape_load(tape, RUN_BYTES, error))
        return FALSE;
    while (resolver->count < RUN_KEYS && dup_tape_ready(tape) > 0) {
        gsize start = tape->cursor;
        gsize size = dup_tape_get_number(tape);
        guint64 number = dup_tape_get_number(tape);
        /* Unless a byte follows the key, even its size may have been cut off. */
        if (dup_tape_ready(tape) <= size && tape->offset < tape->size) {
            tape->cursor = start;
            if (resolver->count > 0)
                break;
            if (!dup_tape_load(tape, KEY_HEAD_BYTES + size + 1, error))
                return FALSE;
            continue;
        }
        resolver->marks[resolver->count] = 0;
        resolver->numbers[resolver->count] = number;
        resolver->keys[resolver->count++] = dup_tape_get_bytes(tape, size);
    }
    return dup_batch_fill(&resolver->batch, resolver->keys, resolver->count, NULL, 0,
                          resolver->seed) ||
           dup_fail_memory(error);
}

static gboolean write_answers(Resolver *resolver, GError **error)
{
    Part *part = resolver->part;
    DupDetail detail = resolver->options.detail;
    guint64 skipped = part->unanswered - MIN(part->unanswered, resolver->keys_read);
    if (!dup_tape_reserve(&part->answers, resolver->count * (1 + detail) * DUP_TAPE_NUMBER_BYTES,
                          error))
        return FALSE;
    for (guint64 i = skipped; i < resolver->count; i++) {
        dup_tape_put_number(&part->answers, resolver->marks[i]);
        if (detail >= DUP_DETAIL_FIRST_ROWS)
            dup_tape_put_number(&part->answers, resolver->numbers[i]);
        if (detail == DUP_DETAIL_GROUPS)
            dup_tape_put_number(&part->answers, resolver->group_sizes[i]);
    }
    return TRUE;
}

static gboolean hear_shard(Resolver *resolver, DupShard shard, gboolean again, GError **error)
{
    DupAnswers answers = {resolver->marks, resolver->numbers, resolver->group_sizes};
    if (resolver->nested)
        return again ? dup_spill_answer(resolver->nested, shard, &answers, error)
                     : dup_spill_write(resolver->nested, shard, answers.numbers, TRUE, error);
    return (again ? dup_ledger_recall : dup_ledger_enter)(resolver->ledger, shard, &answers) ||
           dup_fail_memory(error);
}

static gboolean ledger_fits(Resolver *resolver)
{
    const DupTape *tape = &resolver->part->keys;
    DupSpillFigures *figures = &resolver->part->figures;
    guint64 bytes;
    gboolean fits = dup_budget_steer_set(dup_ledger_set(resolver->ledger), resolver->room,
                                         (double)tape->offset / (double)tape->size, &bytes);
    figures->set_bytes = MAX(figures->set_bytes, bytes);
    /* Splitting one key's rows would get nowhere, however large the key. */
    return fits || dup_exact_set_size(dup_ledger_set(resolver->ledger)).keys <= 1;
}

/* Goes through the part's keys once, and stops early if they overflow the ledger. */
static gboolean hear_all(Resolver *resolver, gboolean again, gboolean answering, GError **error)
{
    dup_tape_rewind(&resolver->part->keys);
    resolver->keys_read = 0;
    resolver->count = 0;
    while (read_run(resolver, error)) {
        if (resolver->count == 0)
            return TRUE;
        for (unsigned i = 0; i < DUP_SHARDS; i++)
            if (!hear_shard(resolver, resolver->batch.shards[i], again, error))
                return FALSE;
        if (answering && !write_answers(resolver, error))
            return FALSE;
        resolver->overflowed = resolver->ledger && !again && !ledger_fits(resolver);
        if (resolver->overflowed)
            return TRUE;
    }
    return FALSE;
}

static gboolean resolve_in_memory(Resolver *resolver, GError **error)
{
    gboolean twice = resolver->options.detail == DUP_DETAIL_GROUPS;
    resolver->ledger = dup_ledger_new(resolver->options);
    if (!resolver->ledger)
        return dup_fail_memory(error);
    gboolean well = hear_all(resolver, FALSE, !twice, error) &&
                    (!twice || resolver->overflowed || hear_all(resolver, TRUE, TRUE, error));
    resolver->part->figures.groups = dup_ledger_groups(resolver->ledger);
    g_clear_pointer(&resolver->ledger, dup_ledger_free);
    return well;
}

/* NOLINTBEGIN(misc-no-recursion): each level has a sixteenth of the keys, so there are few. */
static gboolean resolve_by_spilling(Resolver *resolver, GError **error)
{
    g_autoptr(DupSpill) nested = dup_spill_new(resolver->options);
    resolver->nested = nested;
    dup_tape_clear(&resolver->part->answers);
    gboolean well = hear_all(resolver, FALSE, FALSE, error) &&
                    dup_spill_resolve(nested, resolver->room, 1, resolver->cancellable, error) &&
                    hear_all(resolver, TRUE, TRUE, error);
    resolver->nested = NULL;
    DupSpillFigures below = dup_spill_figures(nested);
    resolver->part->figures.groups = below.groups;
    resolver->part->figures.written_bytes = below.written_bytes;
    return well;
}

typedef struct {
    DupSpill *spill;
    guint64 room; /* for each thread */
    GCancellable *cancellable;
    atomic_uint next_part;
} Job;

static gboolean resolve_part(const Job *job, Part *part, GError **error)
{
    g_autofree Resolver *resolver = g_new0(Resolver, 1);
    resolver->part = part;
    resolver->options = job->spill->options;
    resolver->room = job->room;
    resolver->cancellable = job->cancellable;
    resolver->seed = dup_random_seed();
    gboolean well = resolve_in_memory(resolver, error) &&
                    (!resolver->overflowed || resolve_by_spilling(resolver, error)) &&
                    dup_tape_finish(&part->answers, error);
    part->figures.written_bytes += part->keys.size + part->answers.size;
    dup_tape_clear(&part->keys);
    dup_batch_clear(&resolver->batch);
    return well;
}

/* Returns its error, if any. */
static gpointer resolve_parts(gpointer data)
{
    Job *job = data;
    GError *error = NULL;
    for (unsigned i; (i = job->next_part++) < DUP_SHARDS;)
        if (!resolve_part(job, &job->spill->parts[i], &error))
            job->next_part = DUP_SHARDS;
    return error;
}

gboolean dup_spill_resolve(DupSpill *spill, guint64 room, guint threads, GCancellable *cancellable,
                           GError **error)
{
    for (unsigned i = 0; i < DUP_SHARDS; i++)
        if (!dup_tape_finish(&spill->parts[i].keys, error))
            return FALSE;
    /* Eight threads with a nested spill each stay within the usual limit on open files. */
    threads = CLAMP(room / (8 * WORKSPACE), 1, MIN(threads, 8));
    guint64 each = room / threads;
    Job job = {spill, each - MIN(WORKSPACE, each / 8), cancellable};
    GThread *others[DUP_SHARDS] = {0};
    for (guint i = 1; i < threads; i++)
        others[i] = g_thread_try_new("dupflag-spill", resolve_parts, &job, NULL);
    GError *first = resolve_parts(&job);
    for (guint i = 1; i < threads; i++) {
        g_autoptr(GError) failure = others[i] ? g_thread_join(others[i]) : NULL;
        if (!first)
            first = g_steal_pointer(&failure);
    }
    if (first)
        g_propagate_error(error, first);
    return first == NULL;
}
/* NOLINTEND(misc-no-recursion) */

DupSpillFigures dup_spill_figures(const DupSpill *spill)
{
    DupSpillFigures sum = {0};
    for (const Part *part = spill->parts; part < spill->parts + DUP_SHARDS; part++) {
        sum.groups += part->figures.groups;
        sum.written_bytes += part->figures.written_bytes;
        sum.set_bytes = MAX(sum.set_bytes, part->figures.set_bytes);
    }
    return sum;
}
