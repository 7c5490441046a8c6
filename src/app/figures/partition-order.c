/* Values sort as the user's language has it, with numbers in order of size. */
#include "app/figures/partition-order.h"

#include "input/error.h"

#include <unicode/ucol.h>

typedef struct {
    const DupPartition *partitions;
    DupPartitionField field;
    int direction;
    UCollator *collator;
    GCancellable *cancellable;
} Sorting;

static double figure_of(const DupPartition *partition, DupPartitionField field)
{
    return field == DUP_BY_ROWS            ? (double)partition->rows
           : field == DUP_BY_DISTINCT_KEYS ? (double)(partition->rows - partition->repeats)
           : field == DUP_BY_REPEATS       ? (double)partition->repeats
                                           : dup_partition_rate(partition);
}

static int compare(gconstpointer a, gconstpointer b, gpointer data)
{
    const Sorting *sorting = data;
    const DupPartition *left = &sorting->partitions[*(const guint32 *)a];
    const DupPartition *right = &sorting->partitions[*(const guint32 *)b];
    if (g_cancellable_is_cancelled(sorting->cancellable))
        return 0;
    if (sorting->field == DUP_BY_VALUE) {
        UErrorCode status = U_ZERO_ERROR;
        return sorting->direction *
               ucol_strcollUTF8(sorting->collator, left->value, -1, right->value, -1, &status);
    }
    double difference = figure_of(left, sorting->field) - figure_of(right, sorting->field);
    return sorting->direction * ((difference > 0) - (difference < 0));
}

DupPartitionOrder *dup_partition_order_new(DupSummary *summary, DupPartitionField field,
                                           gboolean descending, GCancellable *cancellable,
                                           GError **error)
{
    UErrorCode status = U_ZERO_ERROR;
    UCollator *collator = ucol_open(NULL, &status);
    ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
    DupPartitionOrder order = {.indexes = g_try_new(guint32, summary->partition_count + 1)};
    if (!order.indexes || U_FAILURE(status)) {
        g_free(order.indexes);
        ucol_close(collator);
        dup_fail_memory(error);
        return NULL;
    }

    order.summary = dup_summary_ref(summary);
    for (guint32 i = 0; i < summary->partition_count; i++) {
        const DupPartition *partition = &summary->partitions[i];
        order.indexes[i] = i;
        order.most_repeats = MAX(order.most_repeats, partition->repeats);
        order.highest_rate = MAX(order.highest_rate, dup_partition_rate(partition));
        order.with_repeats += partition->repeats > 0;
    }
    Sorting sorting = {summary->partitions, field, descending ? -1 : 1, collator, cancellable};
    g_qsort_with_data(order.indexes, (int)summary->partition_count, sizeof *order.indexes, compare,
                      &sorting);
    ucol_close(collator);
    return g_atomic_rc_box_dup(sizeof order, &order);
}

DupPartitionOrder *dup_partition_order_ref(DupPartitionOrder *order)
{
    return g_atomic_rc_box_acquire(order);
}

static void clear_order(gpointer data)
{
    DupPartitionOrder *order = data;
    dup_summary_unref(order->summary);
    g_free(order->indexes);
}

void dup_partition_order_unref(DupPartitionOrder *order)
{
    g_atomic_rc_box_release_full(order, clear_order);
}
