/* Sorts a summary's partitions. It takes a second or so for millions, so call it on a worker. */
#pragma once

#include "check/summary.h"

#include <gio/gio.h>

typedef enum {
    DUP_BY_VALUE,
    DUP_BY_ROWS,
    DUP_BY_DISTINCT_KEYS,
    DUP_BY_REPEATS,
    DUP_BY_RATE,
} DupPartitionField;

typedef struct {
    DupSummary *summary;
    guint32 *indexes; /* of its partitions; those that tie stay in order of appearance */
    guint64 most_repeats;
    double highest_rate;
    guint64 with_repeats; /* how many partitions have any */
} DupPartitionOrder;

DupPartitionOrder *dup_partition_order_new(DupSummary *summary, DupPartitionField field,
                                           gboolean descending, GCancellable *cancellable,
                                           GError **error);
DupPartitionOrder *dup_partition_order_ref(DupPartitionOrder *order);
void dup_partition_order_unref(DupPartitionOrder *order);

static inline double dup_partition_rate(const DupPartition *partition)
{
    return partition->rows > 0 ? (double)partition->repeats / (double)partition->rows : 0;
}
