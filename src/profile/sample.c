/* Each row draws a lot from its number. When a spread sample outgrows its budget, it halves the
 * highest lot that it accepts, and drops the rows above that. */
#include "profile/sample.h"

#include "profile/sketch.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define SHOWN_CHARACTERS 80

/* A row's bytes are a guint32 for each column, which is where its value ends, and then the values.
 */
typedef struct {
    guint64 lot;
    guint32 start;
    guint32 size;
} Row;

struct DupSample {
    DupSampleKind kind;
    guint column_count;
    gsize budget;
    gboolean complete;
    guint64 highest_lot;
    DupBuffer rows;
    DupBuffer bytes;
    DupValueReader *reader;
};

DupSample *dup_sample_new(DupSampleKind kind, guint column_count, gsize budget)
{
    DupSample sample = {kind, column_count, budget, TRUE, G_MAXUINT64};
    sample.reader = dup_value_reader_new();
    return g_memdup2(&sample, sizeof sample);
}

void dup_sample_free(DupSample *sample)
{
    dup_buffer_clear(&sample->rows);
    dup_buffer_clear(&sample->bytes);
    dup_value_reader_free(sample->reader);
    g_free(sample);
}

static Row *rows_of(const DupSample *sample)
{
    return (Row *)(void *)sample->rows.data;
}

gsize dup_sample_rows(const DupSample *sample)
{
    return sample->rows.size / sizeof(Row);
}

gboolean dup_sample_is_complete(const DupSample *sample)
{
    return sample->complete;
}

static gboolean add_row(DupSample *sample, const DupChunk *chunk, const DupRow *cells, guint64 lot)
{
    DupBuffer *bytes = &sample->bytes;
    gsize start = bytes->size, ends_size = sample->column_count * sizeof(guint32);
    if (!dup_buffer_reserve(bytes, ends_size))
        return FALSE;
    bytes->size += ends_size;
    for (guint column = 0; column < sample->column_count; column++) {
        DupText value;
        gboolean ascii;
        if (!dup_value_reader_read(sample->reader, chunk, cells, 1, column, &value, &ascii) ||
            !dup_buffer_append(bytes, value.data, value.size))
            return FALSE;
        guint32 end = (guint32)(bytes->size - start);
        memcpy(bytes->data + start + column * sizeof end, &end, sizeof end);
    }
    Row row = {lot, (guint32)start, (guint32)(bytes->size - start)};
    return dup_buffer_append(&sample->rows, &row, sizeof row);
}

static void thin(DupSample *sample)
{
    Row *rows = rows_of(sample);
    gsize kept = 0;
    guint32 size = 0;
    sample->highest_lot /= 2;
    for (gsize i = 0; i < dup_sample_rows(sample); i++) {
        Row row = rows[i];
        if (row.lot > sample->highest_lot)
            continue;
        memmove(sample->bytes.data + size, sample->bytes.data + row.start, row.size);
        rows[kept++] = (Row){row.lot, size, row.size};
        size += row.size;
    }
    sample->rows.size = kept * sizeof(Row);
    sample->bytes.size = size;
}

static gboolean is_over_budget(const DupSample *sample)
{
    return sample->rows.size + sample->bytes.size > sample->budget;
}

gboolean dup_sample_add(DupSample *sample, const DupChunk *chunk)
{
    for (gsize i = 0; i < chunk->scan.row_count; i++) {
        guint64 lot = dup_sketch_mix(chunk->first_row + i + 1) | 1;
        if (lot > sample->highest_lot)
            continue;
        if (sample->kind == DUP_SAMPLE_HEAD && is_over_budget(sample)) {
            sample->complete = FALSE;
            break;
        }
        if (!add_row(sample, chunk, &chunk->scan.rows[i], lot))
            return FALSE;
        while (sample->kind == DUP_SAMPLE_SPREAD && is_over_budget(sample)) {
            sample->complete = FALSE;
            thin(sample);
        }
    }
    return TRUE;
}

DupText dup_sample_value(const DupSample *sample, gsize row, guint column)
{
    const char *bytes = sample->bytes.data + rows_of(sample)[row].start;
    if (column == DUP_WHOLE_ROW)
        return (DupText){bytes, rows_of(sample)[row].size};
    guint32 start = sample->column_count * sizeof start, end;
    if (column > 0)
        memcpy(&start, bytes + (column - 1) * sizeof start, sizeof start);
    memcpy(&end, bytes + column * sizeof end, sizeof end);
    return (DupText){bytes + start, end - start};
}

typedef struct {
    guint32 tag;
    guint32 code;
} Slot;

static gboolean holds(const DupSample *sample, gsize row, guint column, DupText value)
{
    DupText held = dup_sample_value(sample, row, column);
    return held.size == value.size && memcmp(held.data, value.data, value.size) == 0;
}

DupCodes *dup_sample_encode(const DupSample *sample, guint column)
{
    gsize rows = dup_sample_rows(sample);
    gsize mask = ((gsize)1 << g_bit_storage(rows + rows / 2)) - 1;
    g_autofree Slot *slots = g_try_new0(Slot, mask + 1);
    g_autoptr(DupCodes) codes = g_new0(DupCodes, 1);
    codes->codes = g_try_new0(guint32, rows + 1);
    codes->counts = g_try_new0(guint32, rows + 1);
    codes->first_rows = g_try_new0(guint32, rows + 1);
    if (!slots || !codes->codes || !codes->counts || !codes->first_rows)
        return NULL;

    /* The codes do not depend on the seed, and no file can be made to collide under it. */
    guint64 seed = g_random_int();
    for (gsize row = 0; row < rows; row++) {
        DupText value = dup_sample_value(sample, row, column);
        if (value.size == 0) {
            codes->counts[0]++;
            continue;
        }
        guint64 hash = XXH3_64bits_withSeed(value.data, value.size, seed);
        guint32 tag = (guint32)(hash >> 32);
        gsize at = hash & mask;
        while (slots[at].code && (slots[at].tag != tag ||
                                  !holds(sample, codes->first_rows[slots[at].code], column, value)))
            at = (at + 1) & mask;
        if (!slots[at].code) {
            slots[at] = (Slot){tag, ++codes->distinct};
            codes->first_rows[codes->distinct] = (guint32)row;
        }
        codes->codes[row] = slots[at].code;
        codes->counts[slots[at].code]++;
    }
    return g_steal_pointer(&codes);
}

void dup_codes_free(DupCodes *codes)
{
    g_free(codes->codes);
    g_free(codes->counts);
    g_free(codes->first_rows);
    g_free(codes);
}

static void clear_value_count(gpointer data)
{
    g_free(((DupValueCount *)data)->value);
}

GArray *dup_value_counts_new(void)
{
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(DupValueCount));
    g_array_set_clear_func(counts, clear_value_count);
    return counts;
}

void dup_value_counts_add(GArray *counts, DupText value, guint64 count)
{
    g_autofree char *valid = g_utf8_make_valid(value.data, MIN(value.size, SHOWN_CHARACTERS * 5));
    gboolean cut = g_utf8_strlen(valid, -1) > SHOWN_CHARACTERS;
    if (cut)
        *g_utf8_offset_to_pointer(valid, SHOWN_CHARACTERS - 1) = 0;
    DupValueCount entry = {g_strconcat(valid, cut ? "…" : "", NULL), count};
    g_array_append_val(counts, entry);
}
