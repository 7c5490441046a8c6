/* Takes the partition column as a key, and picks the rows whose key is that of the partition's
 * first row. So rows belong together here just when they did in the check. */
#include "review/partition-rows.h"

#include "input/columns.h"
#include "review/row-reader.h"
#include "review/sieve.h"

typedef struct {
    DupKeyRecipe recipe;
    DupBuffer key;
} Target;

typedef struct {
    const Target *target;
    DupKeyMaker *maker;
} Worker;

static gpointer new_worker(gpointer data)
{
    const Target *target = data;
    Worker worker = {target, dup_key_maker_new(&target->recipe)};
    return worker.maker ? g_memdup2(&worker, sizeof worker) : NULL;
}

static void free_worker(gpointer data)
{
    g_autofree Worker *worker = data;
    dup_key_maker_free(worker->maker);
}

static gboolean pick(gpointer data, const DupChunk *chunk, guint64 *words)
{
    Worker *worker = data;
    const DupBuffer *wanted = &worker->target->key;
    DupKeys keys;
    if (!dup_key_maker_from_scan(worker->maker, &chunk->scan, chunk->encoding, &keys))
        return FALSE;
    for (gsize i = 0; i < keys.count; i++)
        if (keys.keys[i].size == wanted->size &&
            memcmp(keys.keys[i].data, wanted->data, wanted->size) == 0)
            dup_sieve_pick(words, i);
    return TRUE;
}

static gboolean read_key(DupResult *result, guint64 row, Target *target, GError **error)
{
    g_autoptr(DupRowReader) reader = dup_row_reader_new(dup_result_index(result), FALSE);
    gsize place;
    const DupScan *scan = dup_row_reader_scan(reader, row, &place, error);
    if (!scan)
        return FALSE;

    const char *encoding = dup_input_text_encoding(dup_result_input(result));
    DupKeyMaker *maker = dup_key_maker_new(&target->recipe);
    DupKeys keys;
    gboolean ok = maker && dup_key_maker_from_scan(maker, scan, encoding, &keys) &&
                  dup_buffer_append(&target->key, keys.keys[place].data, keys.keys[place].size);
    dup_key_maker_free(maker);
    return ok || dup_fail_memory(error);
}

DupRowSet *dup_partition_rows_run(DupResult *result, gsize number, GCancellable *cancellable,
                                  GError **error)
{
    DupInput *input = dup_result_input(result);
    const DupLayout *layout = dup_input_layout(input);
    const DupSettings *settings = dup_result_settings(result);
    guint column;
    if (!dup_columns_find(layout, settings->partition, &column, error))
        return NULL;

    Target target = {.recipe = {
                         .columns = &column,
                         .column_count = 1,
                         .partition = DUP_NO_COLUMN,
                         .width = layout->column_count,
                         .matching = settings->matching,
                         .joiner = layout->dialect.delimiter,
                     }};
    DupSieve sieve = {new_worker, free_worker, pick, &target};
    DupRowSet *rows = NULL;
    if (read_key(result, dup_result_summary(result)->partitions[number].first_row, &target, error))
        rows = dup_sieve_run(&sieve, input, cancellable, error);
    dup_buffer_clear(&target.key);
    return rows;
}
