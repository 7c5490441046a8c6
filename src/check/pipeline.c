#include "check/pipeline.h"

#include "check/gauge.h"
#include "check/look-alikes.h"
#include "check/partitions.h"
#include "check/tables.h"
#include "check/tally.h"
#include "input/temporary.h"

#include <unistd.h>

/* One thread's chunk on its way. */
typedef struct {
    _Alignas(64) DupKeyMaker *maker;
    DupKeys keys;
    DupHearing hearing;
    DupCounts counts;
    DupVerdicts verdicts;
    DupBuffer scratch[DUP_MAX_SINKS];
    double fraction;
    const char *encoding;
} Lane;

/* The rows whose keys were spilled, and that must be read again. */
typedef struct {
    DupPosition start; /* all zeros while there are none */
    int fd;            /* a copy of them if the input cannot give them again, or -1 */
    guint64 size;
} Deferred;

typedef struct {
    const DupCheck *check;
    GPtrArray *tables;
    DupSummary *summary;
    DupBudget budget;
    Lane *lanes;
    DupJudge *judge;
    DupPartitions *partitions;
    DupLookAlikes *look_alikes;
    DupTally tally;
    DupGauge gauge;
    Deferred deferred;
    const char *legacy_encoding;

    /* The pass under way. */
    DupStage stage;
    const DupTable *table;
    DupInput *input;
    guint64 bytes_before; /* of the stage's other tables */
    guint64 bytes_after;
} Pipeline;

static gboolean is_deciding(const Pipeline *pipeline)
{
    return pipeline->stage == DUP_STAGE_DECIDE && !pipeline->table->earlier;
}

/* Once the groups have filled memory it is too late to spill them for the partitions' sake. */
static gboolean foresees_partitions(const Pipeline *pipeline)
{
    return pipeline->partitions && pipeline->budget.frugal && pipeline->stage == DUP_STAGE_GATHER &&
           !pipeline->table->earlier;
}

/* Legacy encodings are told apart on little evidence. If one file's bytes were read differently
 * from the same bytes in another, their keys would not match, so all such files share one encoding.
 */
static const char *encoding_for_keys(Pipeline *pipeline, const DupChunk *chunk)
{
    const char *own = dup_input_text_encoding(pipeline->check->input);
    if (g_str_equal(chunk->encoding, "UTF-8"))
        return chunk->encoding;
    if (!pipeline->legacy_encoding)
        pipeline->legacy_encoding = g_str_equal(own, "UTF-8") ? chunk->encoding : own;
    return pipeline->legacy_encoding;
}

static gboolean admit(gpointer data, const DupChunk *chunk, GError **error)
{
    Pipeline *pipeline = data;
    Lane *lane = &pipeline->lanes[chunk->worker];
    lane->encoding = encoding_for_keys(pipeline, chunk);
    guint64 size = dup_input_estimate_size(pipeline->input);
    double done = (double)(pipeline->bytes_before + chunk->offset);
    double all = (double)(pipeline->bytes_before + size + pipeline->bytes_after);
    lane->fraction = size ? MIN((done + (double)chunk->scan.consumed) / all, 1) : 0;
    return dup_judge_admit(pipeline->judge, &lane->hearing, size ? MIN(done / all, 1) : 0, error);
}

static gboolean make_keys(Pipeline *pipeline, Lane *lane, const DupChunk *chunk, GError **error)
{
    if (!lane->maker)
        lane->maker = dup_key_maker_new(&pipeline->table->recipe);
    return (lane->maker &&
            dup_key_maker_from_scan(lane->maker, &chunk->scan, lane->encoding, &lane->keys)) ||
           dup_fail_memory(error);
}

static gboolean prepare_sinks(const Pipeline *pipeline, Lane *lane, const DupChunk *chunk,
                              GError **error)
{
    const DupAnswers *answers = &lane->hearing.answers;
    lane->verdicts = (DupVerdicts){chunk, answers->marks, answers->numbers, answers->group_sizes};
    for (int i = 0; i < DUP_MAX_SINKS; i++) {
        DupSink *sink = pipeline->check->sinks[i];
        lane->scratch[i].size = 0;
        if (sink && sink->prepare &&
            !sink->prepare(sink, &lane->verdicts, &lane->scratch[i], error))
            return FALSE;
    }
    return TRUE;
}

/* The judge and the partitions get every chunk, if only to pass its turns on. */
static gboolean work(gpointer data, const DupChunk *chunk, GError **error)
{
    Pipeline *pipeline = data;
    Lane *lane = &pipeline->lanes[chunk->worker];
    const DupKeys *keys = make_keys(pipeline, lane, chunk, error) ? &lane->keys : NULL;
    guint64 first_number = pipeline->table->earlier ? 0 : chunk->first_row + 1;
    if (!dup_judge_hear(pipeline->judge, &lane->hearing, chunk->index, keys, first_number, error))
        keys = NULL;
    if (foresees_partitions(pipeline))
        return dup_partitions_foresee(pipeline->partitions, chunk, keys, &lane->hearing.batch,
                                      error);
    if (!is_deciding(pipeline) || lane->hearing.deferred)
        return keys != NULL;

    if (keys)
        dup_tally_mark(&pipeline->tally, chunk, keys, &lane->counts);
    if (pipeline->partitions &&
        !dup_partitions_count(pipeline->partitions, chunk, keys, &lane->hearing.batch, error))
        return FALSE;
    return keys && dup_look_alikes_add(pipeline->look_alikes, chunk, keys, error) &&
           prepare_sinks(pipeline, lane, chunk, error);
}

static gboolean defer(Pipeline *pipeline, const DupChunk *chunk, GError **error)
{
    Deferred *deferred = &pipeline->deferred;
    if (!deferred->start.line)
        deferred->start = (DupPosition){chunk->offset, chunk->first_row, chunk->first_line};
    if (dup_input_is_rereadable(pipeline->input))
        return TRUE;
    if (deferred->fd < 0)
        deferred->fd = dup_temporary_open(error);
    guint64 offset = deferred->size;
    deferred->size += chunk->scan.consumed;
    return deferred->fd >= 0 &&
           dup_temporary_write(deferred->fd, offset, chunk->scan.text, chunk->scan.consumed, error);
}

static gboolean commit_sinks(const Pipeline *pipeline, Lane *lane, GError **error)
{
    for (int i = 0; i < DUP_MAX_SINKS; i++) {
        DupSink *sink = pipeline->check->sinks[i];
        if (sink && sink->commit && !sink->commit(sink, &lane->verdicts, &lane->scratch[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean commit(gpointer data, const DupChunk *chunk, GError **error)
{
    Pipeline *pipeline = data;
    Lane *lane = &pipeline->lanes[chunk->worker];
    gboolean earlier = pipeline->table->earlier;
    if (earlier)
        pipeline->summary->earlier_rows += chunk->scan.row_count;
    if (is_deciding(pipeline) && !lane->hearing.deferred)
        dup_tally_add(&pipeline->tally, chunk, lane->keys.marks, &lane->counts);
    dup_gauge_advance(&pipeline->gauge, lane->fraction,
                      earlier ? 0 : chunk->first_row + chunk->scan.row_count,
                      dup_counts_with(&pipeline->tally.counts, DUP_MARK_REPEAT),
                      dup_judge_bytes(pipeline->judge));
    if (!is_deciding(pipeline))
        return TRUE;
    return lane->hearing.deferred ? defer(pipeline, chunk, error)
                                  : commit_sinks(pipeline, lane, error);
}

static gboolean run_pass(Pipeline *pipeline, DupInput *input, DupPosition start, GError **error)
{
    const DupBudget *budget = &pipeline->budget;
    DupPass pass = {.threads = budget->threads,
                    .start = start,
                    .chunk_size = budget->chunk_size,
                    .row_budget = budget->row_budget,
                    .admit = admit,
                    .work = work,
                    .commit = commit,
                    .data = pipeline};
    pipeline->input = input;
    dup_judge_begin(pipeline->judge, pipeline->stage);
    if (pipeline->partitions)
        dup_partitions_begin(pipeline->partitions);
    gboolean well = dup_pass_run(&pass, input, pipeline->check->cancellable, error);
    for (guint i = 0; i < budget->threads; i++)
        g_clear_pointer(&pipeline->lanes[i].maker, dup_key_maker_free);
    if (!well)
        dup_table_explain_error(pipeline->table, error);
    return well;
}

static gboolean read_tables(Pipeline *pipeline, guint first, GError **error)
{
    DupTable **tables = (DupTable **)pipeline->tables->pdata;
    dup_gauge_begin_pass(&pipeline->gauge);
    pipeline->bytes_before = 0;
    if (first == 0)
        pipeline->summary->earlier_rows = 0;
    for (guint i = first; i < pipeline->tables->len; i++) {
        pipeline->table = tables[i];
        pipeline->bytes_after = 0;
        for (guint later = i + 1; later < pipeline->tables->len; later++)
            pipeline->bytes_after += dup_input_estimate_size(tables[later]->input);
        if (!run_pass(pipeline, tables[i]->input, (DupPosition){0}, error))
            return FALSE;
        pipeline->bytes_before += dup_input_estimate_size(tables[i]->input);
    }
    return TRUE;
}

static gboolean run_stage(Pipeline *pipeline, DupStage stage, guint first_table, GError **error)
{
    pipeline->stage = stage;
    GError *failure = NULL;
    if (!read_tables(pipeline, first_table, &failure) && dup_judge_take_restart(pipeline->judge)) {
        g_clear_error(&failure);
        pipeline->gauge.passes++;
        read_tables(pipeline, first_table, &failure);
    }
    if (failure) {
        g_propagate_error(error, failure);
        return FALSE;
    }
    if (!dup_judge_settle(pipeline->judge, pipeline->check->cancellable, error))
        return FALSE;
    dup_gauge_sample(&pipeline->gauge, dup_judge_bytes(pipeline->judge));
    return TRUE;
}

static gboolean read_deferred(Pipeline *pipeline, GError **error)
{
    Deferred *deferred = &pipeline->deferred;
    if (!deferred->start.line)
        return TRUE;
    dup_gauge_begin_pass(&pipeline->gauge);
    pipeline->bytes_before = 0;
    if (deferred->fd < 0)
        return run_pass(pipeline, pipeline->table->input, deferred->start, error);
    pipeline->summary->memory.spilled_bytes = deferred->size;
    deferred->start.offset = 0;
    g_autoptr(DupInput) copy =
        dup_input_new_excerpt(pipeline->table->input, g_steal_fd(&deferred->fd), deferred->size);
    return run_pass(pipeline, copy, deferred->start, error);
}

static gboolean run_stages(Pipeline *pipeline, const DupJudgeOptions *options, GError **error)
{
    gboolean screens = options->uses_bloom && options->uses_ledger;
    gboolean gathers = options->detail == DUP_DETAIL_GROUPS;
    GPtrArray *tables = pipeline->tables;
    for (guint i = 0; i < tables->len && (screens || gathers); i++)
        if (!dup_input_keep(((DupTable *)tables->pdata[i])->input, error))
            return FALSE;
    dup_gauge_init(&pipeline->gauge, pipeline->check, 1 + screens + gathers, pipeline->summary);
    return (!screens || run_stage(pipeline, DUP_STAGE_SCREEN, 0, error)) &&
           (!gathers || run_stage(pipeline, DUP_STAGE_GATHER, 0, error)) &&
           run_stage(pipeline, DUP_STAGE_DECIDE, gathers ? tables->len - 1 : 0, error) &&
           read_deferred(pipeline, error);
}

static gboolean start(Pipeline *pipeline, const DupJudgeOptions *options, GError **error)
{
    const DupCheck *check = pipeline->check;
    const DupTable *table = pipeline->tables->pdata[pipeline->tables->len - 1];
    if (!dup_budget_init(&pipeline->budget, check, error))
        return FALSE;
    pipeline->lanes = g_aligned_alloc0(pipeline->budget.threads, sizeof(Lane), _Alignof(Lane));
    pipeline->look_alikes = dup_look_alikes_new(&table->recipe, options->skips_blanks);
    dup_tally_init(&pipeline->tally, check);
    if (table->recipe.partition != DUP_NO_COLUMN) {
        pipeline->partitions =
            dup_partitions_new(table->recipe.partition, &pipeline->budget, pipeline->summary);
        if (!pipeline->partitions)
            return dup_fail_memory(error);
    }
    pipeline->judge = dup_judge_new(options, &pipeline->budget, error);
    return pipeline->judge != NULL;
}

static gboolean report(Pipeline *pipeline, GError **error)
{
    DupSummary *summary = pipeline->summary;
    dup_tally_report(&pipeline->tally, summary);
    dup_look_alikes_report(pipeline->look_alikes, summary);
    dup_judge_report(pipeline->judge, summary);
    g_clear_pointer(&pipeline->judge, dup_judge_free);
    if (!pipeline->partitions) {
        DupPartition whole = {"", 0, summary->rows, summary->repeats};
        summary->partitions = g_memdup2(&whole, sizeof whole);
        summary->partition_count = 1;
    } else if (!dup_partitions_finish(pipeline->partitions, error)) {
        return FALSE;
    }
    summary->memory.limit_bytes = pipeline->budget.limit;
    summary->memory.peak_bytes = dup_budget_peak(&pipeline->budget);
    return TRUE;
}

static void clear(Pipeline *pipeline)
{
    for (guint i = 0; pipeline->lanes && i < pipeline->budget.threads; i++) {
        dup_hearing_clear(&pipeline->lanes[i].hearing);
        for (int sink = 0; sink < DUP_MAX_SINKS; sink++)
            dup_buffer_clear(&pipeline->lanes[i].scratch[sink]);
    }
    g_aligned_free(pipeline->lanes);
    g_clear_pointer(&pipeline->judge, dup_judge_free);
    g_clear_pointer(&pipeline->partitions, dup_partitions_free);
    g_clear_pointer(&pipeline->look_alikes, dup_look_alikes_free);
    if (pipeline->deferred.fd >= 0)
        close(pipeline->deferred.fd);
}

gboolean dup_pipeline_run(const DupCheck *check, GPtrArray *tables, const DupJudgeOptions *options,
                          DupSummary *summary, GError **error)
{
    Pipeline pipeline = {.check = check, .tables = tables, .summary = summary, .deferred.fd = -1};
    gboolean well = start(&pipeline, options, error) && run_stages(&pipeline, options, error) &&
                    report(&pipeline, error);
    clear(&pipeline);
    return well;
}
