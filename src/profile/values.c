/* Leaves plain cells where they lie, and copies the others once they are decoded. */
#include "profile/values.h"

#include "core/cell.h"
#include "core/matching.h"

struct DupValueReader {
    const char *encoding; /* what `cells` was made for; a pass may settle it late */
    DupCellReader *cells;
    DupMatcher *matcher;
    DupBuffer decoded;
};

DupValueReader *dup_value_reader_new(void)
{
    return g_new0(DupValueReader, 1);
}

void dup_value_reader_free(DupValueReader *reader)
{
    g_clear_pointer(&reader->cells, dup_cell_reader_free);
    g_clear_pointer(&reader->matcher, dup_matcher_free);
    dup_buffer_clear(&reader->decoded);
    g_free(reader);
}

/* Appends the value to the decoded bytes, and leaves only its size in `cell`. */
static gboolean decode(DupValueReader *reader, const DupChunk *chunk, DupText *cell)
{
    if (reader->encoding != chunk->encoding) {
        g_clear_pointer(&reader->cells, dup_cell_reader_free);
        reader->cells = dup_cell_reader_new(chunk->scan.dialect, chunk->encoding);
        reader->encoding = chunk->encoding;
    }
    if (!reader->matcher)
        reader->matcher = dup_matcher_new((DupMatching){0});
    if (!reader->cells || !reader->matcher)
        return FALSE;

    bool tidied = false;
    gboolean ascii = !chunk->scan.has_non_ascii;
    DupText value = dup_cell_read_lossless(reader->cells, *cell);
    if (value.data)
        value = ascii ? dup_text_trim(value) : dup_matcher_apply(reader->matcher, value, &tidied);
    *cell = (DupText){NULL, value.size};
    return value.data && dup_buffer_append(&reader->decoded, value.data, value.size);
}

static inline gboolean strip_plain_quotes(const DupScan *scan, DupText *cell)
{
    if (!scan->dialect.quotes || cell->size < 2 || cell->data[0] != '"' ||
        cell->data[cell->size - 1] != '"')
        return FALSE;
    DupText inside = {cell->data + 1, cell->size - 2};
    if (!dup_scan_is_plain(scan, inside))
        return FALSE;
    *cell = dup_text_trim(inside);
    return TRUE;
}

gboolean dup_value_reader_read(DupValueReader *reader, const DupChunk *chunk, const DupRow *rows,
                               gsize count, guint column, DupText *values, gboolean *ascii)
{
    const DupScan *scan = &chunk->scan;
    gboolean any_decoded = FALSE;
    reader->decoded.size = 0;
    for (gsize i = 0; i < count; i++) {
        values[i] = dup_scan_cell(scan, &rows[i], column);
        if (G_LIKELY(dup_scan_is_plain(scan, values[i])) || strip_plain_quotes(scan, &values[i]))
            continue;
        if (!decode(reader, chunk, &values[i]))
            return FALSE;
        any_decoded = TRUE;
    }

    /* Only now has the buffer stopped moving. */
    const char *next = reader->decoded.data;
    for (gsize i = 0; any_decoded && i < count; i++) {
        if (!values[i].data) {
            values[i].data = next;
            next += values[i].size;
        }
    }
    *ascii = !any_decoded || !scan->has_non_ascii;
    return TRUE;
}
