/* The partitions are the keys of an exact set, and their counts are its payloads. */
#include "config.h"

#include "check/partitions.h"

#include "check/turn.h"
#include "core/cell.h"

#include <glib/gi18n-lib.h>

#define STRIDE 1024

G_STATIC_ASSERT(sizeof(DupPartition) <= DUP_MAX_PAYLOAD);

struct DupPartitions {
    DupShardTurns turns;
    DupExactSet *set;
    guint64 seed;
    guint column;
    guint64 limit;
    DupSummary *summary;
    GMutex values_lock;
};

/* One chunk being counted. */
typedef struct {
    DupPartitions *partitions;
    const DupChunk *chunk;
    const uint8_t *marks;  /* NULL when nothing is counted yet */
    DupCellReader *reader; /* made when a new partition needs naming */
} Visit;

DupPartitions *dup_partitions_new(guint column, const DupBudget *budget, DupSummary *summary)
{
    DupExactSet *set = dup_exact_set_new(sizeof(DupPartition), budget->frugal);
    if (!set)
        return NULL;
    DupPartitions *partitions = g_aligned_alloc(1, sizeof *partitions, _Alignof(DupPartitions));
    *partitions = (DupPartitions){.set = set,
                                  .seed = dup_random_seed(),
                                  .column = column,
                                  .limit = dup_budget_room(budget),
                                  .summary = summary};
    g_mutex_init(&partitions->values_lock);
    return partitions;
}

void dup_partitions_free(DupPartitions *partitions)
{
    dup_exact_set_free(partitions->set);
    g_mutex_clear(&partitions->values_lock);
    g_aligned_free(partitions);
}

void dup_partitions_begin(DupPartitions *partitions)
{
    partitions->turns = (DupShardTurns){0};
}

static const char *keep_value(Visit *visit, guint32 row)
{
    DupPartitions *partitions = visit->partitions;
    const DupScan *scan = &visit->chunk->scan;
    if (!visit->reader)
        visit->reader = dup_cell_reader_new(scan->dialect, visit->chunk->encoding);
    if (!visit->reader)
        return NULL;
    DupText value =
        dup_cell_read(visit->reader, dup_scan_cell(scan, &scan->rows[row], partitions->column));
    if (!value.data)
        return NULL;
    value = dup_text_trim(value);
    g_autofree char *without_nuls = memchr(value.data, '\0', value.size)
                                        ? g_utf8_make_valid(value.data, (gssize)value.size)
                                        : NULL;
    if (without_nuls)
        value = (DupText){without_nuls, strlen(without_nuls)};
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&partitions->values_lock);
    return g_string_chunk_insert_len(partitions->summary->partition_values, value.data,
                                     (gssize)value.size);
}

static gboolean count_rows(Visit *visit, DupShard shard, void **payloads)
{
    for (gsize i = 0; i < shard.count; i++) {
        guint32 row = shard.keys[i].row;
        DupPartition partition;
        memcpy(&partition, payloads[i], sizeof partition);
        if (!partition.value) {
            partition.first_row = visit->chunk->first_row + row;
            partition.value = keep_value(visit, row);
            if (!partition.value)
                return FALSE;
        }
        if (visit->marks) {
            partition.rows++;
            partition.repeats += (visit->marks[row] & DUP_MARK_REPEAT) != 0;
        }
        memcpy(payloads[i], &partition, sizeof partition);
    }
    return TRUE;
}

static gboolean count_shard(gpointer data, DupShard shard, GError **error)
{
    Visit *visit = data;
    void *payloads[STRIDE];
    for (gsize done = 0; done < shard.count; done += STRIDE) {
        DupShard part = dup_shard_slice(shard, done, done + STRIDE);
        if (!dup_exact_set_add(visit->partitions->set, part, payloads) ||
            !count_rows(visit, part, payloads))
            return dup_fail_memory(error);
    }
    return TRUE;
}

static gboolean check_limits(const DupPartitions *partitions, GError **error)
{
    DupExactSize size = dup_exact_set_size(partitions->set);
    if (size.keys > DUP_MAX_PARTITIONS)
        return dup_fail(error, DUP_ERROR_LIMIT,
                        _("The partition column has more than 10 million values, which is the "
                          "limit. Make it a key column instead: the flags are the same."));
    /* The values and the final list take as much again as the records do. */
    if (size.bytes + size.coming_bytes + size.record_bytes > partitions->limit || size.exhausted)
        return dup_fail(error, DUP_ERROR_MEMORY,
                        _("The partitions are too many to count within the memory limit. Raise "
                          "--memory-limit, or make the partition column a key column instead: "
                          "the flags are the same."));
    return TRUE;
}

static gboolean visit_chunk(Visit visit, const DupKeys *keys, DupBatch *batch, GError **error)
{
    DupPartitions *partitions = visit.partitions;
    gboolean ready =
        keys && (dup_batch_fill(batch, keys->partitions, keys->count, NULL, 0, partitions->seed) ||
                 dup_fail_memory(error));
    gboolean well = dup_shard_turns_take(&partitions->turns, visit.chunk->index, batch,
                                         ready ? count_shard : NULL, &visit, error);
    gboolean found_new = visit.reader != NULL;
    dup_cell_reader_free(visit.reader);
    return well && (!found_new || check_limits(partitions, error));
}

gboolean dup_partitions_count(DupPartitions *partitions, const DupChunk *chunk, const DupKeys *keys,
                              DupBatch *batch, GError **error)
{
    return visit_chunk((Visit){partitions, chunk, keys ? keys->marks : NULL}, keys, batch, error);
}

gboolean dup_partitions_foresee(DupPartitions *partitions, const DupChunk *chunk,
                                const DupKeys *keys, DupBatch *batch, GError **error)
{
    return visit_chunk((Visit){partitions, chunk}, keys, batch, error);
}

static DupPartition next_in_shard(const DupPartitions *partitions, unsigned shard, size_t *cursor)
{
    DupText key;
    DupPartition partition = {.first_row = G_MAXUINT64};
    const void *payload = dup_exact_set_next(partitions->set, shard, cursor, &key);
    if (payload)
        memcpy(&partition, payload, sizeof partition);
    return partition;
}

gboolean dup_partitions_finish(DupPartitions *partitions, GError **error)
{
    DupSummary *summary = partitions->summary;
    gsize count = dup_exact_set_size(partitions->set).keys;
    summary->partitions = g_try_new(DupPartition, count);
    if (count > 0 && !summary->partitions)
        return dup_fail_memory(error);

    /* Each shard is in order of first appearance already, so this is a merge. */
    size_t cursors[DUP_SHARDS] = {0};
    DupPartition heads[DUP_SHARDS];
    for (unsigned shard = 0; shard < DUP_SHARDS; shard++)
        heads[shard] = next_in_shard(partitions, shard, &cursors[shard]);
    while (summary->partition_count < count) {
        unsigned first = 0;
        for (unsigned shard = 1; shard < DUP_SHARDS; shard++)
            first = heads[shard].first_row < heads[first].first_row ? shard : first;
        summary->partitions[summary->partition_count++] = heads[first];
        heads[first] = next_in_shard(partitions, first, &cursors[first]);
    }
    return TRUE;
}
