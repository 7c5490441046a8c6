/* Holds one scanned block, since rows are mostly wanted next to the one before. */
#include "config.h"

#include "review/row-reader.h"

#include "core/cell.h"

#include <glib/gi18n-lib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Longer values are compared by their bytes alone, which keeps a huge cell cheap to show. */
#define MOST_BYTES_NORMALISED 4096

struct DupRowReader {
    DupRowIndex *index;
    gboolean verbatim;
    DupMatcher *matcher;

    /* Quoting is undone apart from converting, so that a value can be cut between the two. */
    DupCellReader *unquoter;
    DupCellReader *converter;
    const char *encoding;

    DupBlock block;
    DupBuffer bytes;
    DupScan scan;
    DupBuffer values;
};

const DupCell *dup_record_cell(const DupRecord *record, guint column)
{
    static const DupCell empty = {.value = {"", 0}};
    return column < record->count ? &record->cells[column] : &empty;
}

gboolean dup_records_differ(const DupRecord *one, const DupRecord *other, guint column)
{
    return dup_record_cell(one, column)->digest != dup_record_cell(other, column)->digest;
}

DupRowReader *dup_row_reader_new(DupRowIndex *index, gboolean verbatim)
{
    DupRowReader *reader = g_new0(DupRowReader, 1);
    reader->index = dup_row_index_ref(index);
    reader->verbatim = verbatim;
    reader->matcher = dup_matcher_new((DupMatching){.verbatim = verbatim});
    return reader;
}

void dup_row_reader_free(DupRowReader *reader)
{
    dup_row_index_unref(reader->index);
    dup_matcher_free(reader->matcher);
    dup_cell_reader_free(reader->unquoter);
    dup_cell_reader_free(reader->converter);
    dup_buffer_clear(&reader->bytes);
    dup_scan_clear(&reader->scan);
    dup_buffer_clear(&reader->values);
    g_free(reader);
}

static gboolean load_block(DupRowReader *reader, DupBlock block, GError **error)
{
    DupInput *input = dup_row_index_input(reader->index);
    reader->block = (DupBlock){0};
    char *bytes = dup_buffer_array(&reader->bytes, block.size, 1);
    if (!bytes)
        return dup_fail_memory(error);
    gssize size = dup_input_read(input, block.offset, bytes, block.size, NULL, error);
    if (size < 0 || !dup_input_check_unchanged(input, error))
        return FALSE;

    DupDialect dialect = dup_input_layout(input)->dialect;
    DupScanStatus status = dup_scan(&reader->scan, dialect, (DupText){bytes, size}, true);
    if (status == DUP_SCAN_NO_MEMORY)
        return dup_fail_memory(error);
    if (status != DUP_SCAN_OK || (guint64)size != block.size ||
        reader->scan.row_count != block.row_count)
        return dup_fail(error, DUP_ERROR_CHANGED, _("The file has changed. Open it again."));
    reader->block = block;
    return TRUE;
}

const DupScan *dup_row_reader_scan(DupRowReader *reader, guint64 row, gsize *place, GError **error)
{
    gboolean loaded = row - reader->block.first_row < reader->block.row_count;
    if (!loaded && !load_block(reader, dup_row_index_find(reader->index, row), error))
        return NULL;
    *place = row - reader->block.first_row;
    return &reader->scan;
}

/* The encoding of a file that starts as ASCII may be settled after the reader is made. */
static gboolean prepare_cell_readers(DupRowReader *reader)
{
    DupInput *input = dup_row_index_input(reader->index);
    const char *encoding = dup_input_text_encoding(input);
    if (encoding != reader->encoding) {
        DupDialect dialect = dup_input_layout(input)->dialect;
        dup_cell_reader_free(reader->unquoter);
        dup_cell_reader_free(reader->converter);
        reader->unquoter = dup_cell_reader_new(dialect, encoding);
        reader->converter = dup_cell_reader_new((DupDialect){dialect.delimiter}, encoding);
        reader->encoding = encoding;
    }
    return reader->matcher && reader->unquoter && reader->converter;
}

static gboolean digest_value(DupRowReader *reader, DupText value, guint64 *digest)
{
    if (value.size <= MOST_BYTES_NORMALISED) {
        bool tidied = false;
        value = dup_cell_read_lossless(reader->converter, value);
        if (value.data)
            value = dup_matcher_apply(reader->matcher, value, &tidied);
    }
    *digest = value.size > 0 ? XXH3_64bits(value.data, value.size) : 0;
    return value.data != NULL;
}

/* The value goes after the others, which may yet move, so the cell does not point to it. */
static gboolean read_cell(DupRowReader *reader, DupText written, gsize limit, DupCell *cell)
{
    DupText value = dup_cell_unquote(reader->unquoter, written);
    if (!value.data)
        return FALSE;
    if (!reader->verbatim)
        value = dup_text_trim(value);
    if (!digest_value(reader, value, &cell->digest))
        return FALSE;
    cell->cut = value.size > limit;
    value = dup_cell_read(reader->converter, (DupText){value.data, MIN(value.size, limit)});
    cell->value.size = value.size;
    return value.data && dup_buffer_append(&reader->values, value.data, value.size);
}

static DupRecord *read_record(DupRowReader *reader, const DupRow *row, gsize cell_limit)
{
    guint columns = dup_input_layout(dup_row_index_input(reader->index))->column_count;
    guint count = dup_scan_row_width(&reader->scan, row, columns);
    gsize head_size = sizeof(DupRecord) + count * sizeof(DupCell);
    g_autofree DupRecord *head = g_malloc(head_size);
    *head = (DupRecord){.text_after_quote = row->text_after_quote, .count = count};

    reader->values.size = 0;
    for (guint i = 0; i < count; i++)
        if (!read_cell(reader, dup_scan_cell(&reader->scan, row, i), cell_limit, &head->cells[i]))
            return NULL;

    DupRecord *record = g_try_realloc(head, head_size + reader->values.size);
    if (!record)
        return NULL;
    head = NULL;
    const char *value =
        memcpy((char *)record + head_size, reader->values.data, reader->values.size);
    for (guint i = 0; i < count; value += record->cells[i++].value.size)
        record->cells[i].value.data = value;
    return record;
}

DupRecord *dup_row_reader_read(DupRowReader *reader, guint64 row, gsize cell_limit, GError **error)
{
    gsize place;
    const DupScan *scan = dup_row_reader_scan(reader, row, &place, error);
    if (!scan)
        return NULL;
    DupRecord *record =
        prepare_cell_readers(reader) ? read_record(reader, &scan->rows[place], cell_limit) : NULL;
    if (!record)
        dup_fail_memory(error);
    return record;
}
