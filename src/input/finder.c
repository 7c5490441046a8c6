/* Puts a layout together: the lines to skip, the delimiter, the header and its names. */
#include "config.h"

#include "input/finder.h"

#include "core/cell.h"

#include <glib/gi18n-lib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupCellReader, dup_cell_reader_free)

void dup_layout_clear(DupLayout *layout)
{
    g_clear_pointer(&layout->header, g_bytes_unref);
    g_strfreev(layout->columns);
    g_strfreev(layout->warnings);
    *layout = (DupLayout){0};
}

static char choose_delimiter(DupText text, gboolean whole, gboolean quotes)
{
    g_auto(DupScan) scan = {0};
    char best = ',';
    gsize best_score = 0;
    for (const char *delimiter = "\t;|,"; *delimiter; delimiter++) {
        dup_scan(&scan, (DupDialect){*delimiter, quotes}, text, whole);
        gsize score = 0;
        for (gsize i = 0; i < scan.row_count; i++)
            score +=
                scan.rows[0].cell_count > 1 && scan.rows[i].cell_count == scan.rows[0].cell_count;
        if (score > best_score) {
            best = *delimiter;
            best_score = score;
        }
    }
    return best;
}

DupFinding dup_layout_find(const DupSample *sample, const DupReadOptions *options,
                           DupLayout *layout, GError **error)
{
    DupText text = sample->text;
    gsize mark = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text = (DupText){text.data + mark, text.size - mark};
    DupDialect dialect = {options->delimiter, !options->no_quotes};
    if (!dialect.delimiter)
        dialect.delimiter = choose_delimiter(text, sample->whole, dialect.quotes);

    g_auto(DupScan) scan = {0};
    DupScanStatus status = dup_scan(&scan, dialect, text, sample->whole);
    if (scan.row_count == 0) {
        if (status != DUP_SCAN_OK)
            dup_fail_scan(error, status, 1 + dup_count_line_ends((DupText){text.data, scan.fault}));
        else if (sample->whole)
            dup_fail(error, DUP_ERROR_EMPTY, _("The file is empty."));
        else
            return DUP_LAYOUT_NEEDS_MORE;
        return DUP_LAYOUT_FAILED;
    }
    const DupRow *row = scan.rows;
    DupText line_end = dup_scan_line_end(&scan, row);
    gsize data = options->no_header ? row->start : row->end + line_end.size;
    *layout = (DupLayout){
        .dialect = dialect,
        .skipped_lines = dup_count_line_ends((DupText){text.data, row->start}),
        .has_byte_order_mark = mark > 0,
        .header =
            options->no_header ? NULL : g_bytes_new(text.data + row->start, row->end - row->start),
        .line_end = line_end.size == 2                        ? "\r\n"
                    : line_end.size && *line_end.data == '\r' ? "\r"
                                                              : "\n",
        .column_count = row->cell_count,
        .columns = g_new0(char *, row->cell_count + 1),
        .data_offset = mark + data,
        .data_line = 1 + dup_count_line_ends((DupText){text.data, data}),
        .warnings = g_new0(char *, 1),
    };
    g_autoptr(DupCellReader) reader = dup_cell_reader_new(dialect, sample->encoding);
    for (guint i = 0; i < row->cell_count; i++) {
        DupText name = dup_text_trim(dup_cell_read(reader, dup_scan_cell(&scan, row, i)));
        layout->columns[i] =
            options->no_header ? g_strdup_printf("%u", i + 1) : g_strndup(name.data, name.size);
    }
    return DUP_LAYOUT_FOUND;
}
