#include "config.h"

#include "check/judge.h"

#include "check/spill.h"
#include "check/turn.h"
#include "core/bloom.h"
#include "input/error.h"

#include <glib/gi18n-lib.h>

/* On a row whose key the screen has shown to occur once. It is cleared before anyone sees it. */
#define MARK_CLEARED (1 << 7)

/* A wrong suspect costs only its place in the ledger. */
#define SUSPECT_RATE 0.01
#define SUSPECT_SHARE 8

/* Measuring the process takes as long as a small chunk does. */
#define MEASURE_EVERY 32

struct DupJudge {
    DupShardTurns turns;
    DupJudgeOptions options;
    DupBudget *budget;
    DupStage stage;
    guint64 seed;

    DupBloom *bloom;
    DupBloom *suspects; /* the keys that Bloom flagged */
    DupLedger *ledger;
    DupSpill *spill; /* once there is one, it stands for the ledger */
    gboolean resolved;
    gboolean restart;

    guint admitted;
    atomic_uint_fast64_t bytes;
    guint64 most_bytes;
    atomic_uint_fast64_t bloom_flags;
    DupBloomFigures bloom_figures;
    guint64 bloom_bytes;
};

void dup_hearing_clear(DupHearing *hearing)
{
    dup_batch_clear(&hearing->batch);
    dup_buffer_clear(&hearing->numbers);
    dup_buffer_clear(&hearing->group_sizes);
}

static gboolean fail_filter(const DupJudge *judge, GError **error)
{
    g_autofree char *limit = g_format_size_full(judge->budget->limit, G_FORMAT_SIZE_IEC_UNITS);
    return dup_fail(error, DUP_ERROR_MEMORY,
                    _("The Bloom filter needs more memory than the limit of %s leaves. Raise "
                      "--memory-limit or --fp-rate, or use exact mode, which goes on with "
                      "temporary files."),
                    limit);
}

static DupLedgerOptions ledger_options(const DupJudge *judge)
{
    return (DupLedgerOptions){judge->options.detail, judge->options.keep_last,
                              judge->budget->frugal};
}

static gboolean make_filters(DupJudge *judge)
{
    const DupJudgeOptions *options = &judge->options;
    guint64 room = dup_budget_room(judge->budget);
    guint64 for_suspects = options->uses_ledger ? room / 3 : 0;
    judge->bloom = dup_bloom_new(options->fp_rate, options->expected_keys, room - for_suspects);
    if (options->uses_ledger)
        judge->suspects =
            dup_bloom_new(SUSPECT_RATE, options->expected_keys / SUSPECT_SHARE + 1, for_suspects);
    return judge->bloom && (judge->suspects || !options->uses_ledger);
}

DupJudge *dup_judge_new(const DupJudgeOptions *options, DupBudget *budget, GError **error)
{
    DupJudge *judge = g_aligned_alloc0(1, sizeof *judge, _Alignof(DupJudge));
    judge->options = *options;
    judge->budget = budget;
    judge->seed = dup_random_seed();
    if (options->uses_ledger)
        judge->ledger = dup_ledger_new(ledger_options(judge));
    if (options->uses_ledger && !judge->ledger)
        dup_fail_memory(error);
    else if (options->uses_bloom && !make_filters(judge))
        fail_filter(judge, error);
    else
        return judge;
    dup_judge_free(judge);
    return NULL;
}

void dup_judge_free(DupJudge *judge)
{
    dup_bloom_free(judge->bloom);
    dup_bloom_free(judge->suspects);
    dup_ledger_free(judge->ledger);
    g_clear_pointer(&judge->spill, dup_spill_free);
    g_aligned_free(judge);
}

void dup_judge_begin(DupJudge *judge, DupStage stage)
{
    judge->turns = (DupShardTurns){0};
    judge->stage = stage;
}

static guint64 filter_bytes(const DupJudge *judge)
{
    return (judge->bloom ? dup_bloom_bytes(judge->bloom) : 0) +
           (judge->suspects ? dup_bloom_bytes(judge->suspects) : 0);
}

static gboolean is_recalling(const DupJudge *judge)
{
    return judge->stage == DUP_STAGE_DECIDE && judge->options.detail == DUP_DETAIL_GROUPS;
}

/* Takes the measure of everything, and says whether the ledger can go on growing. */
static gboolean measure(DupJudge *judge, double fraction)
{
    guint64 filters = filter_bytes(judge);
    guint64 room = dup_budget_room(judge->budget);
    guint64 ledger_bytes = 0;
    gboolean fits = TRUE;
    if (!judge->spill && judge->ledger)
        fits = dup_budget_steer_set(dup_ledger_set(judge->ledger), room - MIN(filters, room),
                                    fraction, &ledger_bytes);
    guint64 bytes = filters + ledger_bytes;
    if (!judge->spill && (judge->admitted++ % MEASURE_EVERY == 0 || bytes > room / 2))
        dup_budget_measure(judge->budget, bytes);
    judge->bytes = bytes;
    judge->most_bytes = MAX(judge->most_bytes, bytes);
    return fits || judge->bloom || is_recalling(judge);
}

gboolean dup_judge_admit(DupJudge *judge, DupHearing *hearing, double fraction, GError **error)
{
    hearing->starts_spill = !measure(judge, fraction);
    /* Every row of a group needs an answer, and the rows so far have had none: start again. */
    if (hearing->starts_spill && judge->stage == DUP_STAGE_GATHER) {
        judge->restart = TRUE;
        return dup_fail_memory(error);
    }
    if (hearing->starts_spill)
        judge->spill = dup_spill_new(ledger_options(judge));
    hearing->deferred = judge->spill && !judge->resolved;
    return TRUE;
}

gboolean dup_judge_take_restart(DupJudge *judge)
{
    if (!judge->restart)
        return FALSE;
    judge->restart = FALSE;
    g_clear_pointer(&judge->ledger, dup_ledger_free);
    judge->spill = dup_spill_new(ledger_options(judge));
    return TRUE;
}

static gboolean hear_by_bloom(gpointer data, DupShard shard, GError **error)
{
    DupHearing *hearing = data;
    DupJudge *judge = hearing->judge;
    uint8_t *marks = hearing->answers.marks;
    if (!dup_bloom_add(judge->bloom, shard, marks, DUP_MARK_REPEAT))
        return fail_filter(judge, error);
    if (!judge->suspects || hearing->earlier)
        return TRUE;
    DupShard flagged = {shard.keys, 0, shard.index};
    for (gsize i = 0; i < shard.count; i++) {
        flagged.keys[flagged.count] = shard.keys[i];
        flagged.count += (marks[shard.keys[i].row] & DUP_MARK_REPEAT) != 0;
    }
    judge->bloom_flags += flagged.count;
    return dup_bloom_add(judge->suspects, flagged, marks, 0) || fail_filter(judge, error);
}

static gboolean hear_exactly(gpointer data, DupShard shard, GError **error)
{
    DupHearing *hearing = data;
    DupJudge *judge = hearing->judge;
    const DupAnswers *answers = &hearing->answers;
    if (hearing->starts_spill &&
        !dup_spill_take_over(judge->spill, judge->ledger, shard.index, error))
        return FALSE;
    if (hearing->deferred)
        return dup_spill_write(judge->spill, shard, answers->numbers, !hearing->earlier, error);
    if (judge->resolved)
        return dup_spill_answer(judge->spill, shard, answers, error);
    return (is_recalling(judge) ? dup_ledger_recall : dup_ledger_enter)(judge->ledger, shard,
                                                                        answers) ||
           dup_fail_memory(error);
}

/* Until it is answered, each row is the first and only one of its group. */
static gboolean start_answers(DupHearing *hearing, const DupKeys *keys, guint64 first_number)
{
    DupDetail detail = hearing->judge->options.detail;
    DupAnswers *answers = &hearing->answers;
    *answers = (DupAnswers){.marks = keys->marks};
    if (detail >= DUP_DETAIL_FIRST_ROWS || hearing->earlier) {
        answers->numbers = dup_buffer_array(&hearing->numbers, keys->count, sizeof(uint64_t));
        if (!answers->numbers)
            return FALSE;
        for (gsize i = 0; i < keys->count; i++)
            answers->numbers[i] = first_number ? first_number + i : 0;
    }
    if (detail == DUP_DETAIL_GROUPS) {
        answers->group_sizes =
            dup_buffer_array(&hearing->group_sizes, keys->count, sizeof(uint64_t));
        if (!answers->group_sizes)
            return FALSE;
        for (gsize i = 0; i < keys->count; i++)
            answers->group_sizes[i] = 1;
    }
    return TRUE;
}

static gboolean fill_batch(DupHearing *hearing, const DupKeys *keys)
{
    const DupJudge *judge = hearing->judge;
    DupBatch *batch = &hearing->batch;
    uint8_t skip = judge->options.skips_blanks ? DUP_MARK_BLANK : 0;
    if (!judge->options.uses_bloom)
        return dup_batch_fill(batch, keys->keys, keys->count, keys->marks, skip, judge->seed);
    if (!dup_batch_fill(batch, keys->keys, keys->count, keys->marks, skip, DUP_BLOOM_SEED))
        return FALSE;
    if (judge->bloom)
        return TRUE;

    for (unsigned i = 0; i < DUP_SHARDS; i++)
        dup_bloom_mark_absent(judge->suspects, batch->shards[i], keys->marks, MARK_CLEARED);
    gboolean filled = dup_batch_fill(batch, keys->keys, keys->count, keys->marks,
                                     skip | MARK_CLEARED, judge->seed);
    for (gsize i = 0; i < keys->count; i++)
        keys->marks[i] &= ~MARK_CLEARED;
    return filled;
}

gboolean dup_judge_hear(DupJudge *judge, DupHearing *hearing, guint64 chunk_index,
                        const DupKeys *keys, guint64 first_number, GError **error)
{
    hearing->judge = judge;
    hearing->earlier = first_number == 0;
    DupShardStep step = NULL;
    if (keys && start_answers(hearing, keys, first_number) && fill_batch(hearing, keys))
        step = judge->bloom ? hear_by_bloom : hear_exactly;
    else if (keys)
        dup_fail_memory(error);
    gboolean well =
        dup_shard_turns_take(&judge->turns, chunk_index, &hearing->batch, step, hearing, error);
    /* Earlier chunks have left every shard by now, and later ones go to the spill. */
    if (hearing->starts_spill)
        g_clear_pointer(&judge->ledger, dup_ledger_free);
    return well;
}

gboolean dup_judge_settle(DupJudge *judge, GCancellable *cancellable, GError **error)
{
    measure(judge, 0);
    dup_budget_measure(judge->budget, judge->bytes);
    if (judge->bloom) {
        judge->bloom_figures = dup_bloom_figures(judge->bloom);
        judge->bloom_bytes = dup_bloom_bytes(judge->bloom);
        g_clear_pointer(&judge->bloom, dup_bloom_free);
    }
    if (!judge->spill || judge->resolved)
        return TRUE;
    judge->resolved = TRUE;
    guint64 room = dup_budget_room(judge->budget);
    return dup_spill_resolve(judge->spill, room - MIN(filter_bytes(judge), room),
                             judge->budget->threads, cancellable, error);
}

guint64 dup_judge_bytes(const DupJudge *judge)
{
    return judge->bytes;
}

void dup_judge_report(DupJudge *judge, DupSummary *summary)
{
    DupSpillFigures spilled = judge->spill ? dup_spill_figures(judge->spill) : (DupSpillFigures){0};
    summary->proven = judge->options.uses_ledger;
    summary->groups = judge->ledger ? dup_ledger_groups(judge->ledger) : spilled.groups;
    summary->memory.set_bytes = MAX(judge->most_bytes, spilled.set_bytes);
    summary->memory.spilled_bytes += spilled.written_bytes;
    if (!judge->options.uses_bloom)
        return;
    summary->bloom.target_rate = judge->options.fp_rate;
    summary->bloom.reached_rate = judge->bloom_figures.rate;
    summary->bloom.expected_false_flags = judge->bloom_figures.false_flags;
    summary->bloom.fill = judge->bloom_figures.fill;
    summary->bloom.filter_bytes = judge->bloom_bytes;
    if (summary->proven)
        summary->bloom.false_flags =
            judge->bloom_flags - MIN(summary->repeats, (guint64)judge->bloom_flags);
}
