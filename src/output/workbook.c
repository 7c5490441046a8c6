/* Workbook output through libxlsxwriter, which keeps one row in memory and the rest in nameless
 * temporary files. It zips them into one more, and that is copied to the destination. */
#include "config.h"

#include "output/workbook.h"

#include "input/temporary.h"
#include "output/format.h"
#include "output/workbook-cell.h"
#include "output/workbook-parts.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <unistd.h>

#define SAMPLE_ROWS 200
#define NARROWEST_COLUMN 6
#define WIDEST_COLUMN 50
#define HEADER_FILL 0xebebeb
#define REPEAT_FILL 0xffe8c2
#define REPEAT_INK 0x7a3e00

typedef struct {
    DupWriter writer;
    lxw_workbook *book;
    int draft;
    char draft_path[32];
    lxw_format *header_format;
    lxw_format *repeat_format;
    DupCellCursor cursor; /* has no sheet before the first row */
    DupBuffer scratch;
    locale_t c_locale; /* the library prints numbers with the thread's decimal sign */
} Workbook;

static guint sheet_width(const Workbook *self)
{
    return self->writer.layout->column_count + self->writer.added_count;
}

static const char *column_name(const Workbook *self, guint column)
{
    const DupLayout *layout = self->writer.layout;
    return column < layout->column_count ? layout->columns[column]
                                         : self->writer.added[column - layout->column_count];
}

static gboolean check_width(gsize columns, GError **error)
{
    return columns <= LXW_COL_MAX ||
           dup_fail(error, DUP_ERROR_LIMIT,
                    _("The output has %s columns, and a workbook holds only %s. Write a .csv file "
                      "instead."),
                    dup_format_count(columns).text, dup_format_count(LXW_COL_MAX).text);
}

/* `row` counts from 1, and is 0 for the header. */
static gboolean fail(const Workbook *self, lxw_error status, guint64 row, GError **error)
{
    if (status == LXW_ERROR_MEMORY_MALLOC_FAILED)
        return dup_fail_memory(error);
    if (status != LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        return dup_fail_write(error, self->writer.path, lxw_strerror(status));
    if (row == 0)
        return dup_fail(
            error, DUP_ERROR_LIMIT,
            _("A column’s name is too long for a workbook. Write a .csv file instead."));
    return dup_fail(error, DUP_ERROR_LIMIT,
                    _("Row %s has a cell longer than the 32,767 characters that a workbook allows. "
                      "Write a .csv file instead."),
                    dup_format_count(row).text);
}

static gboolean fail_temporary(int number, GError **error)
{
    g_autofree char *folder = g_filename_display_name(dup_temporary_folder());
    return dup_fail(error, DUP_ERROR_TEMPORARY,
                    _("Cannot build the workbook in the temporary folder “%s”: %s. Set TMPDIR to "
                      "use another."),
                    folder, g_strerror(number));
}

/* Each column is made to fit its name and the first rows, of which `sample` may have none. */
static void set_widths(const Workbook *self, const DupScan *sample)
{
    for (guint column = 0; column < sheet_width(self); column++) {
        size_t width = strlen(column_name(self, column)) + 2; /* for the filter's button */
        for (size_t row = 0; row < MIN(sample->row_count, SAMPLE_ROWS); row++)
            width = MAX(width, dup_scan_cell(sample, &sample->rows[row], column).size);
        worksheet_set_column(self->cursor.sheet, column, column,
                             (double)CLAMP(width, NARROWEST_COLUMN, WIDEST_COLUMN) + 2, NULL);
    }
}

static void end_sheet(const Workbook *self)
{
    if (self->cursor.sheet && self->writer.layout->header)
        worksheet_autofilter(self->cursor.sheet, 0, 0, self->cursor.row - 1, sheet_width(self) - 1);
}

static lxw_error start_sheet(Workbook *self, const DupScan *sample)
{
    end_sheet(self);
    DupCellCursor *cursor = &self->cursor;
    *cursor = (DupCellCursor){workbook_add_worksheet(self->book, NULL), 0, 0, self->header_format,
                              &self->scratch};
    if (!cursor->sheet)
        return LXW_ERROR_CREATING_TMPFILE;
    set_widths(self, sample);
    if (!self->writer.layout->header)
        return LXW_NO_ERROR;
    worksheet_freeze_panes(cursor->sheet, 1, 0);
    lxw_error status = LXW_NO_ERROR;
    while (!status && cursor->column < sheet_width(self)) {
        const char *name = column_name(self, cursor->column);
        status = dup_workbook_put_text(cursor, (DupText){name, strlen(name)});
    }
    cursor->row++;
    return status;
}

static lxw_error put_values(DupCellCursor *cursor, const DupSlice *slice, size_t from, size_t to)
{
    lxw_error status = LXW_NO_ERROR;
    for (size_t column = from; !status && column < to; column++) {
        DupText value = dup_slice_value(slice, column);
        status =
            value.data ? dup_workbook_put_value(cursor, value) : LXW_ERROR_MEMORY_MALLOC_FAILED;
    }
    return status;
}

static lxw_error put_row(Workbook *self, const DupSlice *slice, size_t width)
{
    const DupWriter *writer = &self->writer;
    DupCellCursor *cursor = &self->cursor;
    gboolean is_flagged = writer->flags && slice->verdicts->marks[slice->row] & DUP_MARK_REPEAT;
    cursor->column = 0;
    cursor->format = is_flagged ? self->repeat_format : NULL;
    lxw_error status = put_values(cursor, slice, 0, writer->layout->column_count);
    guint64 added[DUP_MAX_ADDED_COLUMNS];
    guint count = dup_writer_added_cells(writer, slice, added);
    for (guint i = 0; !status && i < count; i++)
        status = added[i] == DUP_NO_NUMBER
                     ? dup_workbook_put_text(cursor, (DupText){"", 0})
                     : worksheet_write_number(cursor->sheet, cursor->row, cursor->column++,
                                              (double)added[i], cursor->format);
    if (!status)
        status = put_values(cursor, slice, writer->layout->column_count, width);
    cursor->row++;
    return status;
}

static gboolean put_rows(Workbook *self, DupSlice *slice, GError **error)
{
    for (; dup_slice_next(slice); slice->row++) {
        size_t width = dup_scan_row_width(slice->scan, &slice->scan->rows[slice->row],
                                          self->writer.layout->column_count);
        if (!check_width(width + self->writer.added_count, error) ||
            g_cancellable_set_error_if_cancelled(self->writer.cancellable, error))
            return FALSE;
        lxw_error status = LXW_NO_ERROR;
        if ((!self->cursor.sheet || self->cursor.row == LXW_ROW_MAX) &&
            (status = start_sheet(self, slice->scan)))
            return fail(self, status, 0, error);
        if ((status = put_row(self, slice, width)))
            return fail(self, status, slice->verdicts->chunk->first_row + slice->row + 1, error);
        /* The library does not look at what its writes return. */
        if (ferror(self->cursor.sheet->optimize_tmpfile))
            return fail_temporary(errno, error);
    }
    return TRUE;
}

/* The library is for one thread at a time and wants its rows in order, so nothing is prepared. */
static gboolean commit(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                       GError **error)
{
    Workbook *self = (Workbook *)sink;
    const DupChunk *chunk = verdicts->chunk;
    g_autoptr(DupCellReader) reader = dup_cell_reader_new(chunk->scan.dialect, chunk->encoding);
    if (!reader)
        return dup_fail_memory(error);
    locale_t before = uselocale(self->c_locale);
    gboolean done = put_rows(self, &(DupSlice){verdicts, &chunk->scan, reader, 0, scratch}, error);
    uselocale(before);
    return done;
}

static gboolean finish(DupWriter *writer, GError **error)
{
    Workbook *self = (Workbook *)writer;
    lxw_error status = self->cursor.sheet ? LXW_NO_ERROR : start_sheet(self, &(DupScan){0});
    if (status)
        return fail(self, status, 0, error);
    end_sheet(self);
    locale_t before = uselocale(self->c_locale);
    status = workbook_close(g_steal_pointer(&self->book));
    uselocale(before);
    if (status == LXW_ERROR_ZIP_FILE_OPERATION ||
        (!status && !dup_workbook_is_whole(self->draft_path)))
        return fail_temporary(ENOSPC, error);
    if (status)
        return fail(self, status, 0, error);
    return dup_destination_copy(writer->destination, self->draft, writer->cancellable, error);
}

static void clear(DupWriter *writer)
{
    Workbook *self = (Workbook *)writer;
    if (self->book) {
        /* Only closing a workbook makes the library close these. */
        lxw_worksheet *sheet;
        LXW_FOREACH_WORKSHEET(sheet, self->book)
        {
            fclose(sheet->optimize_tmpfile);
        }
        lxw_workbook_free(self->book);
    }
    if (self->draft >= 0)
        close(self->draft);
    if (self->c_locale)
        freelocale(self->c_locale);
    dup_buffer_clear(&self->scratch);
}

static gboolean open_book(Workbook *self, GError **error)
{
    self->draft = dup_temporary_open(error);
    if (self->draft < 0)
        return FALSE;
    g_snprintf(self->draft_path, sizeof self->draft_path, "/proc/self/fd/%d", self->draft);
    g_autofree char *folder = g_strdup(dup_temporary_folder());
    self->book = workbook_new_opt(
        self->draft_path, &(lxw_workbook_options){.constant_memory = LXW_TRUE, .tmpdir = folder});
    self->c_locale = newlocale(LC_NUMERIC_MASK, "C", duplocale(LC_GLOBAL_LOCALE));
    if (!self->book || !self->c_locale ||
        !(self->header_format = workbook_add_format(self->book)) ||
        !(self->repeat_format = workbook_add_format(self->book)))
        return dup_fail_memory(error);
    format_set_bold(self->header_format);
    format_set_bg_color(self->header_format, HEADER_FILL);
    format_set_bg_color(self->repeat_format, REPEAT_FILL);
    format_set_font_color(self->repeat_format, REPEAT_INK);
    return TRUE;
}

DupWriter *dup_workbook_writer_open(const DupCheck *check, const char *path, GError **error)
{
    static const DupWriterClass class = {.finish = finish, .clear = clear};
    g_autoptr(DupWriter) writer = dup_writer_new(&class, sizeof(Workbook), check, path);
    Workbook *self = (Workbook *)writer;
    writer->sink.prepare = NULL;
    writer->sink.commit = commit;
    self->draft = -1;
    if (!check_width(sheet_width(self), error))
        return NULL;
    writer->destination = dup_destination_open(path, error);
    return writer->destination && open_book(self, error) ? g_steal_pointer(&writer) : NULL;
}
