/* Counts the new keys in the first and second halves of the table's head, and supposes that they go
 * on thinning out at that pace. That holds for keys drawn from a fixed stock, and for a steady
 * share of repeats. */
#include "profile/forecast.h"

#include "input/columns.h"
#include "profile/short-pass.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAX_ROWS ((gsize)1 << 19)
#define MAX_BYTES ((guint64)64 << 20)
#define SLOTS (2 * MAX_ROWS)

typedef struct {
    DupKeyMaker *maker;
    guint64 *slots;
    guint8 *is_new; /* for each row */
    DupForecast seen;
} Head;

static gboolean insert(guint64 *slots, guint64 hash)
{
    gsize at = (hash >> 1) % SLOTS;
    while (slots[at] && slots[at] != hash)
        at = (at + 1) % SLOTS;
    gboolean is_new = slots[at] == 0;
    slots[at] = hash;
    return is_new;
}

static gboolean count_keys(gpointer data, const DupChunk *chunk, GError **error)
{
    Head *head = data;
    DupKeys keys;
    if (!dup_key_maker_from_scan(head->maker, &chunk->scan, chunk->encoding, &keys))
        return dup_fail_memory(error);
    for (gsize i = 0; i < keys.count; i++) {
        if (head->seen.rows == MAX_ROWS || chunk->offset > MAX_BYTES) {
            head->seen.exact = FALSE;
            return dup_short_pass_stop(error);
        }
        DupText key = keys.keys[i];
        gboolean is_new = insert(head->slots, XXH3_64bits(key.data, key.size) | 1);
        head->is_new[head->seen.rows++] = (guint8)is_new;
        head->seen.distinct_keys += is_new;
        head->seen.key_bytes += is_new ? key.size : 0;
    }
    return TRUE;
}

static double count_new(const Head *head, guint64 from, guint64 to)
{
    guint64 count = 0;
    for (guint64 row = from; row < to; row++)
        count += head->is_new[row];
    return (double)count;
}

/* The first rows are left out, since they have had no earlier rows to repeat. */
static double count_keys_to_come(const Head *head, guint64 rows)
{
    guint64 end = head->seen.rows, span = end * 7 / 16;
    double early = count_new(head, end - 2 * span, end - span);
    double late = count_new(head, end - span, end);
    if (late == 0)
        return 0;

    /* Chance alone makes the halves differ by about this much, and that is no trend. */
    double noise = 2 * sqrt(2 * late * (1 - late / (double)span));
    double spans_left = (double)(rows - end) / (double)span;
    if (early - late <= noise)
        return late * spans_left;
    double ratio = late / early;
    return late * ratio * (1 - pow(ratio, spans_left)) / (1 - ratio);
}

static DupKeyMaker *new_key_maker(const DupLayout *layout, const DupSettings *settings,
                                  GError **error)
{
    guint partition = DUP_NO_COLUMN;
    g_autoptr(GArray) columns = dup_columns_find_all(layout, (const char **)settings->keys, error);
    if (!columns ||
        (settings->partition && !dup_columns_find(layout, settings->partition, &partition, error)))
        return NULL;
    DupKeyMaker *maker = dup_key_maker_new(&(DupKeyRecipe){
        .columns = (const guint32 *)(void *)columns->data,
        .column_count = columns->len,
        .partition = partition,
        .width = layout->column_count,
        .with_surplus = columns->len == layout->column_count,
        .matching = settings->matching,
        .joiner = layout->dialect.delimiter,
    });
    if (!maker)
        dup_fail_memory(error);
    return maker;
}

gboolean dup_forecast_run(DupInput *input, const DupSettings *settings, GCancellable *cancellable,
                          DupForecast *forecast, GError **error)
{
    DupKeyMaker *maker = new_key_maker(dup_input_layout(input), settings, error);
    if (!maker)
        return FALSE;
    g_autofree guint64 *slots = g_new0(guint64, SLOTS);
    g_autofree guint8 *is_new = g_new(guint8, MAX_ROWS);
    Head head = {maker, slots, is_new, {.exact = TRUE}};
    DupPass pass = {.threads = 1, .commit = count_keys, .data = &head};
    gboolean done = dup_short_pass_run(&pass, input, cancellable, error);
    dup_key_maker_free(maker);

    *forecast = head.seen;
    if (done && !head.seen.exact && head.seen.rows > 0) {
        guint64 rows = dup_input_estimate_rows(input);
        forecast->rows = MAX(rows, head.seen.rows);
        forecast->distinct_keys += (guint64)count_keys_to_come(&head, forecast->rows);
        forecast->key_bytes =
            (guint64)((double)head.seen.key_bytes / (double)head.seen.distinct_keys *
                      (double)forecast->distinct_keys);
    }
    return done;
}
