/* Threads count into figures of their own, which are added up at the end, and share the sketches.
 * Sums, extremes and sketches do not depend on order, so neither does the answer. Rows are taken in
 * batches, a column at a time: its cells are alike, which keeps branches predictable. */
#include "profile/tally.h"

#include "profile/census.h"
#include "profile/short-pass.h"
#include "profile/sketch.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define BATCH 256
#define MAX_SKETCH_WORDS ((gsize)64 << 20)
#define MAX_COLUMN_TALLIES 65536 /* of all the threads together */
#define MAX_SUMS (DUP_MAX_COMBINATIONS + 1)

typedef struct {
    guint64 filled;
    guint64 shortest;
    guint64 longest;
    DupCensus census;
} Column;

typedef struct {
    DupValueReader *reader;
    Column *columns;
    DupText values[BATCH];
    DupSpelling spellings[BATCH];
    guint64 hashes[BATCH];
    guint64 sums[MAX_SUMS]
                [BATCH]; /* of the hashes of each followed key's cells, and of all cells */
} Worker;

typedef struct {
    DupTally *tally;
    guint column_count;
    guint thread_count;
    Worker **workers;
    guint64 rows;

    /* The sketches of the columns and then of the sums; NULL if nothing is estimated. */
    guint16 *registers;
    guint sketch_bits;
    guint sum_count;
    guint16 *sums_of_column; /* a bit for each sum that it is part of */
} Run;

static DupSketch sketch_at(const Run *run, gsize index)
{
    return (DupSketch){run->registers + (index << run->sketch_bits), run->sketch_bits};
}

static gsize count_characters(DupText text)
{
    gsize count = 0;
    for (gsize i = 0; i < text.size; i++)
        count += (text.data[i] & 0xc0) != 0x80;
    return count;
}

static void measure(Column *column, const DupText *values, gsize count, gboolean ascii)
{
    /* Taking one away wraps an empty cell round to the longest, so that it is never the shortest.
     */
    guint64 filled = 0, below_shortest = column->shortest - 1, longest = column->longest;
    for (gsize i = 0; i < count; i++) {
        guint64 length = ascii ? values[i].size : count_characters(values[i]);
        filled += values[i].size > 0;
        below_shortest = MIN(below_shortest, length - 1);
        longest = MAX(longest, length);
    }
    column->filled += filled;
    column->shortest = below_shortest + 1;
    column->longest = longest;
}

static void sketch_column(const Run *run, Worker *worker, guint column, gsize count)
{
    /* The seed makes it matter to a sum which column a value is in. */
    guint64 seed = dup_sketch_mix(column + 1);
    for (gsize i = 0; i < count; i++) {
        DupText value = worker->values[i];
        worker->hashes[i] = value.size > 0 ? XXH3_64bits_withSeed(value.data, value.size, seed) : 0;
    }
    dup_sketch_add(sketch_at(run, column), worker->hashes, count);

    /* An even count lets the compiler add in pairs; a spare entry is never read. */
    for (guint sums = run->sums_of_column[column]; sums; sums &= sums - 1) {
        guint sum = (guint)__builtin_ctz(sums);
        for (gsize i = 0; i < (count + 1) / 2 * 2; i++)
            worker->sums[sum][i] += worker->hashes[i];
    }
}

static gboolean count_batch(const Run *run, Worker *worker, const DupChunk *chunk, gsize first,
                            gsize count)
{
    const DupRow *rows = chunk->scan.rows + first;
    guint width = 0;
    for (gsize i = 0; i < count; i++)
        width = MAX(width, (guint)rows[i].cell_count);
    memset(worker->sums, 0, run->sum_count * sizeof worker->sums[0]);

    for (guint index = 0; index < MIN(width, run->column_count); index++) {
        Column *column = &worker->columns[index];
        gboolean ascii;
        if (!dup_value_reader_read(worker->reader, chunk, rows, count, index, worker->values,
                                   &ascii))
            return FALSE;
        dup_spellings_read(worker->values, count, worker->spellings);
        if (!dup_census_add(&column->census, worker->values, worker->spellings, count,
                            chunk->first_row + first))
            return FALSE;
        measure(column, worker->values, count, ascii);
        if (run->registers)
            sketch_column(run, worker, index, count);
    }

    for (guint sum = 0; sum < run->sum_count; sum++)
        dup_sketch_add(sketch_at(run, run->column_count + sum), worker->sums[sum], count);
    return TRUE;
}

static gboolean count_chunk(gpointer data, const DupChunk *chunk, GError **error)
{
    const Run *run = data;
    for (gsize first = 0; first < chunk->scan.row_count; first += BATCH) {
        gsize count = MIN(BATCH, chunk->scan.row_count - first);
        if (!count_batch(run, run->workers[chunk->worker], chunk, first, count))
            return dup_fail_memory(error);
    }
    return TRUE;
}

static gboolean sample_chunk(gpointer data, const DupChunk *chunk, GError **error)
{
    Run *run = data;
    const DupProfileJob *job = run->tally->job;
    if (!dup_sample_add(run->tally->sample, chunk))
        return dup_fail_memory(error);
    run->rows += chunk->scan.row_count;
    if (run->tally->kind == DUP_SAMPLE_HEAD)
        return dup_sample_is_complete(run->tally->sample) || dup_short_pass_stop(error);

    if (job->progress) {
        double size = (double)dup_input_estimate_size(job->input);
        double fraction = size > 0 ? MIN((double)chunk->offset / size, 0.99) : -1;
        job->progress(&(DupProgress){.fraction = fraction, .rows = run->rows}, job->progress_data);
    }
    return TRUE;
}

static gboolean prepare_sketches(Run *run)
{
    const GArray *keys = run->tally->keys;
    run->sum_count = keys->len + 1;
    run->sketch_bits = DUP_SKETCH_BITS;
    while ((gsize)run->column_count << run->sketch_bits > MAX_SKETCH_WORDS)
        run->sketch_bits--;
    run->registers =
        g_try_new0(guint16, (gsize)(run->column_count + run->sum_count) << run->sketch_bits);

    run->sums_of_column = g_new(guint16, run->column_count);
    for (guint column = 0; column < run->column_count; column++)
        run->sums_of_column[column] = 1 << keys->len;
    for (guint i = 0; i < keys->len; i++) {
        const DupSuggestedKey *key = &g_array_index(keys, DupSuggestedKey, i);
        for (guint part = 0; part < key->column_count; part++)
            run->sums_of_column[key->columns[part]] |= 1 << i;
    }
    return run->registers != NULL;
}

static void clear_run(Run *run)
{
    for (guint i = 0; i < run->thread_count; i++) {
        for (guint column = 0; column < run->column_count; column++)
            dup_census_clear(&run->workers[i]->columns[column].census);
        dup_value_reader_free(run->workers[i]->reader);
        g_free(run->workers[i]->columns);
        g_free(run->workers[i]);
    }
    g_free(run->workers);
    g_free(run->registers);
    g_free(run->sums_of_column);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static gboolean add_up_column(const Run *run, guint index, DupColumnProfile *column)
{
    DupCensus *census = &run->workers[0]->columns[index].census;
    for (guint i = 0; i < run->thread_count; i++) {
        const Column *part = &run->workers[i]->columns[index];
        column->filled += part->filled;
        column->shortest = MIN(column->shortest - 1, part->shortest - 1) + 1;
        column->longest = MAX(column->longest, part->longest);
        if (i > 0 && !dup_census_merge(census, &part->census))
            return FALSE;
    }
    dup_census_judge(census, column);
    if (run->registers && column->filled > 0) {
        guint64 estimate = dup_sketch_estimate(sketch_at(run, index));
        column->distinct = MIN(estimate, column->filled);
    }
    return TRUE;
}

static guint64 estimate_repeats(const Run *run, guint sum)
{
    guint64 distinct = dup_sketch_estimate(sketch_at(run, run->column_count + sum));
    return run->rows - MIN(distinct, run->rows);
}

gboolean dup_tally_run(DupTally *tally, DupProfile *profile, GError **error)
{
    const DupProfileJob *job = tally->job;
    guint threads = job->threads ? job->threads : dup_pass_default_threads();
    g_auto(Run) run = {
        .tally = tally,
        .column_count = profile->column_count,
        .thread_count = CLAMP(MAX_COLUMN_TALLIES / profile->column_count, 1, threads),
    };
    run.workers = g_new(Worker *, run.thread_count);
    for (guint i = 0; i < run.thread_count; i++) {
        run.workers[i] = g_new0(Worker, 1);
        run.workers[i]->reader = dup_value_reader_new();
        run.workers[i]->columns = g_new0(Column, run.column_count);
    }
    if (tally->kind == DUP_SAMPLE_SPREAD && !prepare_sketches(&run))
        return dup_fail_memory(error);

    DupPass pass = {.threads = run.thread_count,
                    .chunk_size = job->chunk_size,
                    .work = count_chunk,
                    .commit = sample_chunk,
                    .data = &run};
    if (!dup_short_pass_run(&pass, job->input, job->cancellable, error))
        return FALSE;

    profile->rows = run.rows;
    for (guint i = 0; i < run.column_count; i++) {
        if (!add_up_column(&run, i, &profile->columns[i]))
            return dup_fail_memory(error);
    }
    for (guint sum = 0; sum < run.sum_count; sum++) {
        if (sum < tally->keys->len)
            g_array_index(tally->keys, DupSuggestedKey, sum).repeats = estimate_repeats(&run, sum);
        else
            tally->row_repeats = estimate_repeats(&run, sum);
    }
    return TRUE;
}
