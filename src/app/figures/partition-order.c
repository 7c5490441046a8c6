/* Values sort as the user's language has it, with numbers in order of size. */
#include "app/figures/partition-order.h"

#include "input/error.h"

#include <unicode/ucol.h>

/* The start of a value's sort key, which settles most comparisons far faster than the collator. */
typedef guint8 Prefix[16];

typedef struct {
    const DupPartition *partitions;
    DupPartitionField field;
    int direction;
    UCollator *collator;
    Prefix *prefixes;
    GCancellable *cancellable;
} Sorting;

static double figure_of(const DupPartition *partition, DupPartitionField field)
{
    return field == DUP_BY_ROWS            ? (double)partition->rows
           : field == DUP_BY_DISTINCT_KEYS ? (double)(partition->rows - partition->repeats)
           : field == DUP_BY_REPEATS       ? (double)partition->repeats
                                           : dup_partition_rate(partition);
}

static int compare_figures(gconstpointer a, gconstpointer b, gpointer data)
{
    const Sorting *sorting = data;
    double difference = figure_of(&sorting->partitions[*(const guint32 *)a], sorting->field) -
                        figure_of(&sorting->partitions[*(const guint32 *)b], sorting->field);
    return sorting->direction * ((difference > 0) - (difference < 0));
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer data)
{
    const Sorting *sorting = data;
    guint32 left = *(const guint32 *)a, right = *(const guint32 *)b;
    UErrorCode status = U_ZERO_ERROR;
    int order = memcmp(sorting->prefixes[left], sorting->prefixes[right], sizeof(Prefix));
    if (order == 0 && !g_cancellable_is_cancelled(sorting->cancellable))
        order = ucol_strcollUTF8(sorting->collator, sorting->partitions[left].value, -1,
                                 sorting->partitions[right].value, -1, &status);
    return sorting->direction * order;
}

static gboolean sort_by_value(Sorting *sorting, guint32 *indexes, gsize count)
{
    UErrorCode status = U_ZERO_ERROR;
    g_autofree Prefix *prefixes = sorting->prefixes = g_try_new0(Prefix, count + 1);
    sorting->collator = ucol_open(NULL, &status);
    ucol_setAttribute(sorting->collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
    for (gsize i = 0; prefixes && i < count && !g_cancellable_is_cancelled(sorting->cancellable);
         i++) {
        UCharIterator characters;
        uiter_setUTF8(&characters, sorting->partitions[i].value, -1);
        ucol_nextSortKeyPart(sorting->collator, &characters, (uint32_t[2]){0}, prefixes[i],
                             sizeof(Prefix), &status);
    }
    gboolean ready = prefixes && U_SUCCESS(status);
    if (ready)
        g_qsort_with_data(indexes, (int)count, sizeof *indexes, compare_values, sorting);
    ucol_close(sorting->collator);
    return ready;
}

DupPartitionOrder *dup_partition_order_new(DupSummary *summary, DupPartitionField field,
                                           gboolean descending, GCancellable *cancellable,
                                           GError **error)
{
    gsize count = summary->partition_count;
    g_autofree guint32 *indexes = g_try_new(guint32, count + 1);
    DupPartitionOrder order = {0};
    for (guint32 i = 0; indexes && i < count; i++) {
        const DupPartition *partition = &summary->partitions[i];
        indexes[i] = i;
        order.most_repeats = MAX(order.most_repeats, partition->repeats);
        order.highest_rate = MAX(order.highest_rate, dup_partition_rate(partition));
        order.with_repeats += partition->repeats > 0;
    }

    Sorting sorting = {summary->partitions, field, descending ? -1 : 1, .cancellable = cancellable};
    if (!indexes || (field == DUP_BY_VALUE && !sort_by_value(&sorting, indexes, count))) {
        dup_fail_memory(error);
        return NULL;
    }
    if (field != DUP_BY_VALUE)
        g_qsort_with_data(indexes, (int)count, sizeof *indexes, compare_figures, &sorting);
    order.summary = dup_summary_ref(summary);
    order.indexes = g_steal_pointer(&indexes);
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
