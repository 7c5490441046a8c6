/* Delimited text. A row keeps its bytes unless the delimiter changes or a formula needs a guard,
 * and the file keeps its encoding and byte-order mark. Functions that return bool fail only when
 * memory runs out. */
#include "output/delimited.h"

#include "output/formula.h"

#include <unicode/ucnv.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    DupWriter writer;
    char delimiter;
    gboolean converts;
    gboolean guards_formulas;
    DupText line_end; /* for a last row that has none */
    DupCompression compression;
    DupCompressor compressors[DUP_MAX_THREADS];
    gboolean has_begun;
} Delimited;

static DupText line_end_of(const Delimited *self, const DupScan *scan, const DupRow *row)
{
    DupText own = dup_scan_line_end(scan, row);
    return own.size > 0 ? own : self->line_end;
}

/* The added cells come after the table's own, so a short row is padded and surplus cells follow. */
static bool copy_row(const Delimited *self, DupSlice *slice, DupText added)
{
    const DupScan *scan = slice->scan;
    const DupRow *row = &scan->rows[slice->row];
    size_t columns = self->writer.layout->column_count;
    size_t padding = added.size > 0 && row->cell_count < columns ? columns - row->cell_count : 0;
    size_t cut =
        row->cell_count > columns ? scan->cell_ends[row->first_cell + columns - 1] : row->end;
    if (!dup_buffer_reserve(slice->out, row->end - row->start + padding + added.size + 2))
        return false;
    char *to = slice->out->data + slice->out->size;
    to = dup_copy_padded(to, scan->text + row->start, cut - row->start);
    if (padding > 0)
        to = (char *)memset(to, scan->dialect.delimiter, padding) + padding;
    to = dup_copy_padded(to, added.data, added.size);
    to = dup_copy_padded(to, scan->text + cut, row->end - cut);
    DupText end = line_end_of(self, scan, row);
    to[0] = end.data[0];
    to[1] = '\n';
    slice->out->size = (size_t)(to + end.size - slice->out->data);
    return true;
}

/* Whether a cell is well quoted and would come out the same, because of a quote or a line end. */
static bool keeps_its_quotes(const DupSlice *slice, DupText cell)
{
    return slice->scan->dialect.quotes && !slice->scan->rows[slice->row].text_after_quote &&
           cell.size > 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"' &&
           (memchr(cell.data + 1, '"', cell.size - 2) || memchr(cell.data, '\n', cell.size));
}

static bool compose_cell(const Delimited *self, DupSlice *slice, DupText cell)
{
    if (keeps_its_quotes(slice, cell) &&
        !(self->guards_formulas && dup_may_start_formula(cell.data[1])))
        return dup_buffer_append(slice->out, cell.data, cell.size);
    DupText value = dup_cell_unquote(slice->reader, cell);
    return value.data &&
           (self->guards_formulas ? dup_write_inert_cell(slice->out, value, self->delimiter)
                                  : dup_cell_write(slice->out, value, self->delimiter));
}

static bool compose_row(const Delimited *self, DupSlice *slice, DupText added)
{
    const DupRow *row = &slice->scan->rows[slice->row];
    size_t columns = self->writer.layout->column_count;
    size_t count = MAX(row->cell_count, added.size > 0 ? columns : 0);
    for (size_t column = 0; column < count; column++) {
        if ((column > 0 && !dup_buffer_append(slice->out, &self->delimiter, 1)) ||
            !compose_cell(self, slice, dup_scan_cell(slice->scan, row, column)))
            return false;
        if (column + 1 == columns && !dup_buffer_append(slice->out, added.data, added.size))
            return false;
    }
    DupText end = line_end_of(self, slice->scan, row);
    return dup_buffer_append(slice->out, end.data, end.size);
}

static bool may_hold_formula(const DupScan *scan, const DupRow *row)
{
    for (size_t column = 0; column < row->cell_count; column++) {
        DupText cell = dup_scan_cell(scan, row, column);
        bool is_quoted = cell.data[0] == '"';
        if (cell.size > 0 && dup_may_start_formula(cell.data[is_quoted]) &&
            (!dup_scan_is_plain(scan, cell) || dup_is_formula(cell)))
            return true;
    }
    return false;
}

/* Whether the row can be converted by changing its delimiters and nothing else. */
static bool is_bare(const Delimited *self, const DupScan *scan, const DupRow *row)
{
    const char *text = scan->text + row->start;
    size_t size = row->end - row->start;
    return row->cell_count == self->writer.layout->column_count && !memchr(text, '"', size) &&
           !memchr(text, self->delimiter, size);
}

static bool write_row(const Delimited *self, DupSlice *slice, DupText added)
{
    const DupScan *scan = slice->scan;
    const DupRow *row = &scan->rows[slice->row];
    if ((self->guards_formulas && may_hold_formula(scan, row)) ||
        (self->converts && !is_bare(self, scan, row)))
        return compose_row(self, slice, added);
    size_t start = slice->out->size;
    if (!copy_row(self, slice, added))
        return false;
    if (self->converts) {
        char *copy = slice->out->data + start;
        for (size_t column = 0; column + 1 < row->cell_count; column++)
            copy[scan->cell_ends[row->first_cell + column] - row->start] = self->delimiter;
    }
    return true;
}

static bool write_data_row(const Delimited *self, DupSlice *slice)
{
    guint64 cells[DUP_MAX_ADDED_COLUMNS];
    char added[DUP_MAX_ADDED_COLUMNS * (DUP_MAX_DIGITS + 1) + DUP_PADDING];
    char *to = added;
    guint count = dup_writer_added_cells(&self->writer, slice, cells);
    for (guint i = 0; i < count; i++) {
        *to++ = self->delimiter;
        if (cells[i] != DUP_NO_NUMBER)
            to = dup_put_digits(to, cells[i]);
    }
    return write_row(self, slice, (DupText){added, (size_t)(to - added)});
}

/* The hot loop. It stops at the first row that is irregular or has no line end. */
static void flag_regular_rows(const Delimited *self, DupSlice *slice)
{
    /* Copies, because a store through a char pointer could change anything else. */
    const char *text = slice->scan->text;
    const DupRow *rows = slice->scan->rows;
    const guint8 *marks = slice->verdicts->marks;
    const size_t count = slice->scan->row_count;
    const size_t consumed = slice->scan->consumed;
    const size_t columns = self->writer.layout->column_count;
    const char delimiter = self->delimiter;
    char *to = slice->out->data + slice->out->size;
    size_t i = slice->row;
    for (; i < count; i++) {
        const guint8 mark = marks[i];
        if (!(mark & DUP_MARK_SELECTED))
            continue;
        const DupRow row = rows[i];
        if (row.cell_count != columns || row.end + 2 > consumed)
            break;
        const char end = text[row.end];
        to = dup_copy_padded(to, text + row.start, row.end - row.start);
        to[0] = delimiter;
        to[1] = mark & DUP_MARK_REPEAT ? '1' : '0';
        to[2] = end;
        to[3] = '\n';
        to += 3 + (end == '\r' && text[row.end + 1] == '\n');
    }
    slice->row = i;
    slice->out->size = (size_t)(to - slice->out->data);
}

/* Copies each run of selected rows whole, up to the chunk's last row, which may lack a line end. */
static void copy_runs(DupSlice *slice)
{
    const DupScan *scan = slice->scan;
    const guint8 *marks = slice->verdicts->marks;
    char *to = slice->out->data + slice->out->size;
    size_t start = 0;
    size_t end = 0;
    size_t i = slice->row;
    for (; i + 1 < scan->row_count; i++) {
        const DupRow *row = &scan->rows[i];
        if (!(marks[i] & DUP_MARK_SELECTED))
            continue;
        if (row->start != end) {
            to = dup_copy_padded(to, scan->text + start, end - start);
            start = row->start;
        }
        end = row->end + dup_scan_line_end(scan, row).size;
    }
    to = dup_copy_padded(to, scan->text + start, end - start);
    slice->row = i;
    slice->out->size = (size_t)(to - slice->out->data);
}

static bool write_rows(const Delimited *self, DupSlice *slice)
{
    const DupScan *scan = slice->scan;
    bool is_simple = !self->converts && !self->guards_formulas && !self->writer.annotates;
    while (dup_slice_next(slice)) {
        if (is_simple) {
            size_t text_left = scan->consumed - scan->rows[slice->row].start;
            if (!dup_buffer_reserve(slice->out, text_left + 2 * (scan->row_count - slice->row)))
                return false;
            if (self->writer.flags)
                flag_regular_rows(self, slice);
            else
                copy_runs(slice);
            if (!dup_slice_next(slice))
                break;
        }
        if (!write_data_row(self, slice))
            return false;
        slice->row++;
    }
    return true;
}

static gboolean restore_encoding(const Delimited *self, DupBuffer *bytes, GError **error)
{
    const char *from = dup_input_text_encoding(self->writer.input);
    const char *to = dup_input_file_encoding(self->writer.input);
    if (from == to || dup_destination_is_terminal(self->writer.destination))
        return TRUE;
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    int32_t size = (int32_t)bytes->size * 2;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        if (!dup_buffer_reserve(bytes, (size_t)size))
            return dup_fail_memory(error);
        status = U_ZERO_ERROR;
        size = ucnv_convert(to, from, bytes->data + bytes->size, size, bytes->data,
                            (int32_t)bytes->size, &status);
    }
    if (U_FAILURE(status))
        return dup_fail_write(error, self->writer.path, u_errorName(status));
    dup_buffer_replace_by_tail(bytes, (size_t)size);
    return TRUE;
}

static gboolean pack(const Delimited *self, DupCompressor *compressor, DupBuffer *bytes,
                     GError **error)
{
    return restore_encoding(self, bytes, error) &&
           (dup_compress(compressor, self->compression, bytes) || dup_fail_memory(error));
}

static gboolean format(DupWriter *writer, DupSlice *slice, GError **error)
{
    Delimited *self = (Delimited *)writer;
    if (!write_rows(self, slice))
        return dup_fail_memory(error);
    return slice->out->size == 0 ||
           pack(self, &self->compressors[slice->verdicts->chunk->worker], slice->out, error);
}

/* The header is one more row, whose added cells are names. */
static bool write_header(const Delimited *self, DupBuffer *out)
{
    const DupLayout *layout = self->writer.layout;
    g_auto(DupBuffer) added = {0};
    if (!dup_buffer_reserve(&added, 0))
        return false;
    for (char *const *name = self->writer.added; *name; name++)
        if (!dup_buffer_append(&added, &self->delimiter, 1) ||
            !dup_cell_write(&added, (DupText){*name, strlen(*name)}, self->delimiter))
            return false;

    g_auto(DupBuffer) text = {0};
    g_auto(DupScan) scan = {0};
    g_autoptr(DupCellReader) reader =
        dup_cell_reader_new(layout->dialect, dup_input_text_encoding(self->writer.input));
    if (!reader ||
        !dup_buffer_append(&text, g_bytes_get_data(layout->header, NULL),
                           g_bytes_get_size(layout->header)) ||
        dup_scan(&scan, layout->dialect, dup_buffer_text(&text), true) != DUP_SCAN_OK)
        return false;
    if (scan.row_count == 0) /* every name is empty */
        return dup_buffer_append(out, text.data, text.size) &&
               dup_buffer_append(out, added.data, added.size) &&
               dup_buffer_append(out, self->line_end.data, self->line_end.size);
    DupSlice slice = {.scan = &scan, .reader = reader, .out = out};
    return write_row(self, &slice, dup_buffer_text(&added));
}

/* Left until there are rows, so that a check that cannot start writes nothing. */
static gboolean begin(Delimited *self, DupCompressor *compressor, GError **error)
{
    if (self->has_begun)
        return TRUE;
    self->has_begun = TRUE;
    const DupLayout *layout = self->writer.layout;
    g_auto(DupBuffer) start = {0};
    size_t mark_size = layout->has_byte_order_mark ? strlen(BYTE_ORDER_MARK) : 0;
    if (!dup_buffer_append(&start, BYTE_ORDER_MARK, mark_size) ||
        (layout->header && !write_header(self, &start)))
        return dup_fail_memory(error);
    return pack(self, compressor, &start, error) &&
           dup_destination_write(self->writer.destination, dup_buffer_text(&start), error);
}

static gboolean store(DupWriter *writer, const DupVerdicts *verdicts, DupText bytes, GError **error)
{
    Delimited *self = (Delimited *)writer;
    return begin(self, &self->compressors[verdicts->chunk->worker], error) &&
           dup_destination_write(writer->destination, bytes, error);
}

static gboolean finish(DupWriter *writer, GError **error)
{
    Delimited *self = (Delimited *)writer;
    return begin(self, &self->compressors[0], error);
}

static void clear(DupWriter *writer)
{
    Delimited *self = (Delimited *)writer;
    for (gsize i = 0; i < G_N_ELEMENTS(self->compressors); i++)
        dup_compressor_clear(&self->compressors[i]);
}

DupWriter *dup_delimited_writer_open(const DupCheck *check, const char *path, char delimiter,
                                     DupCompression compression, GError **error)
{
    static const DupWriterClass class = {
        .format = format, .store = store, .finish = finish, .clear = clear};
    g_autoptr(DupWriter) writer = dup_writer_new(&class, sizeof(Delimited), check, path);
    Delimited *self = (Delimited *)writer;
    self->delimiter = delimiter;
    self->converts = delimiter != writer->layout->dialect.delimiter;
    self->guards_formulas = dup_input_format(check->input) != DUP_FORMAT_TEXT;
    self->line_end = (DupText){writer->layout->line_end, strlen(writer->layout->line_end)};
    self->compression = compression;
    writer->destination = dup_destination_open(path, error);
    return writer->destination ? g_steal_pointer(&writer) : NULL;
}
