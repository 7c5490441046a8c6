/* Puts the layout together from the best trial of a delimiter, with a warning for each doubt. */
#include "config.h"

#include "input/layout/finder.h"

#include "core/cell.h"
#include "input/layout/delimiter.h"

#include <glib/gi18n-lib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define ENOUGH_ROWS 20
#define MOST_GROUPS 5 /* of digits, in a telephone or account number */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupCellReader, dup_cell_reader_free)

typedef struct {
    const DupSample *sample;
    const DupReadOptions *options;
    gboolean has_mark;
    DupExcerpt rest; /* of the sample, after the lines that are certainly skipped */
} Search;

void dup_layout_clear(DupLayout *layout)
{
    g_clear_pointer(&layout->header, g_bytes_unref);
    g_strfreev(layout->columns);
    g_strfreev(layout->warnings);
    *layout = (DupLayout){0};
}

static DupText drop(DupText text, gsize size)
{
    return (DupText){text.data + size, text.size - size};
}

static DupText drop_lines(DupText text, guint64 count)
{
    gsize at = 0;
    for (; count > 0 && at < text.size; at++) {
        gboolean is_crlf = text.data[at] == '\r' && at + 1 < text.size && text.data[at + 1] == '\n';
        count -= text.data[at] == '\n' || (text.data[at] == '\r' && !is_crlf);
    }
    return drop(text, at);
}

/* The delimiter that an Excel "sep=" line names, or 0. A spreadsheet may have quoted or padded the
 * line in saving it again. */
static char read_sep_line(DupText text)
{
    if (text.size > 0 && text.data[0] == '"')
        text = drop(text, 1);
    if (text.size < 6 || g_ascii_strncasecmp(text.data, "sep=", 4) != 0)
        return 0;
    char delimiter = text.data[4];
    for (gsize i = 5; i < text.size && text.data[i] != '\n' && text.data[i] != '\r'; i++)
        if (text.data[i] != delimiter && text.data[i] != '"' && text.data[i] != ' ')
            return 0;
    gboolean is_fit = delimiter == '\t' || (g_ascii_ispunct(delimiter) && delimiter != '"');
    return is_fit ? delimiter : 0;
}

static guint64 line_at(const Search *search, gsize offset)
{
    const char *start = search->sample->text.data;
    return 1 +
           dup_count_line_ends((DupText){start, (gsize)(search->rest.text.data - start) + offset});
}

static gboolean needs_more(const Search *search, const DupTrial *trial)
{
    const DupSample *sample = search->sample;
    const DupSurvey *survey = &trial->survey;
    if (sample->whole || trial->status != DUP_SCAN_OK)
        return FALSE;
    guint rows = survey->count - trial->start.row;
    if (rows == 0 || sample->text.size >= DUP_AMPLE_SAMPLE_BYTES)
        return rows == 0;
    const DupWording *start = &survey->shapes[trial->start.row].wording;
    const DupShape *last = &survey->shapes[survey->count - 1];
    gboolean is_in_comments = start->is_comment && last->wording.is_comment;
    gboolean is_in_settings =
        !sample->paused && last->is_note && (start->is_label || start->is_rule);
    if (search->rest.may_have_titles && (is_in_comments || is_in_settings))
        return TRUE;
    return rows < (!sample->paused ? ENOUGH_ROWS : search->options->no_header ? 1 : 2);
}

static char *read_name(DupCellReader *reader, DupText cell)
{
    DupText name = dup_text_trim(dup_cell_read(reader, cell));
    if (name.size == 0)
        return name.data ? g_strdup("") : NULL;
    /* NULs become U+FFFD. */
    return g_strstrip(g_utf8_make_valid(name.data, (gssize)name.size));
}

static gboolean name_columns(const Search *search, const DupTrial *trial, DupLayout *layout)
{
    const DupScan *scan = &trial->survey.scan;
    const DupRow *row = &scan->rows[trial->start.row];
    g_autoptr(DupCellReader) reader = dup_cell_reader_new(scan->dialect, search->sample->encoding);
    layout->columns = g_new0(char *, layout->column_count + 1);
    for (guint i = 0; reader && i < layout->column_count; i++) {
        layout->columns[i] = search->options->no_header
                                 ? g_strdup_printf("%u", i + 1)
                                 : read_name(reader, dup_scan_cell(scan, row, i));
        if (!layout->columns[i])
            return FALSE;
    }
    return reader != NULL;
}

static gboolean has_even_rows_of_values(const DupSurvey *survey)
{
    for (guint i = 1; i < survey->count; i++) {
        const DupShape *shape = &survey->shapes[i];
        guint values = dup_count_columns(shape->values);
        if (shape->filled != survey->shapes[0].filled ||
            (values * 2 <= shape->filled && values <= MOST_GROUPS))
            return FALSE;
    }
    return survey->count > 2;
}

/* Spaces are never taken for delimiters, since names, dates and telephone numbers have them too. */
static gboolean seems_split_by_spaces(const Search *search, const DupTrial *trial)
{
    const DupSurvey *survey = &trial->survey;
    const DupRow *header = &survey->scan.rows[trial->start.row];
    guint first = trial->start.row + 1;
    if (header->cell_count > 1 || search->options->delimiter || first == survey->count ||
        dup_glance_kind(dup_survey_cell(survey, first, 0)) == DUP_KIND_DATE)
        return FALSE;
    g_auto(DupSurvey) spaced = {0};
    dup_survey(&spaced, (DupDialect){' ', survey->scan.dialect.quotes},
               drop(search->rest.text, header->start), search->sample->whole);
    return has_even_rows_of_values(&spaced) &&
           spaced.shapes[0].filled > (spaced.shapes[0].values ? MOST_GROUPS : 2);
}

static void add_warnings(const Search *search, const DupTrial *trial, DupLayout *layout)
{
    unsigned long long line = layout->skipped_lines + 1;
    layout->warnings = g_new0(char *, 1);
    if (trial->start.is_doubtful)
        dup_add_warning(&layout->warnings,
                        _("The table seems to start on line %llu, so what is above it was not "
                          "checked. If it starts elsewhere, say how many lines to skip "
                          "(--skip-lines)."),
                        line);
    if (trial->start.other_row > 0 && !search->options->no_header) {
        unsigned long long other =
            line_at(search, trial->survey.scan.rows[trial->start.other_row].start);
        dup_add_warning(&layout->warnings,
                        _("Line %llu is used as the header, but line %llu looks like one too. To "
                          "start there, skip the lines above it (--skip-lines %llu)."),
                        line, other, other - 1);
    }
    unsigned long long several = line_at(search, trial->several_from);
    if (trial->several_from > 0 && several > line)
        dup_add_warning(&layout->warnings,
                        _("The table is read as one column, but from line %llu on it seems to have "
                          "several. To start there, skip the lines above it (--skip-lines %llu)."),
                        several, several - 1);
    if (seems_split_by_spaces(search, trial))
        dup_add_warning(&layout->warnings,
                        _("The table is read as one column. If spaces separate its columns, say so "
                          "(--delimiter space)."));
    if (search->options->no_header || search->sample->format == DUP_FORMAT_DATABASE)
        return;
    if (trial->start.looks_like_data)
        dup_add_warning(&layout->warnings,
                        _("Line %llu is used as the header, but it looks like data. If the table "
                          "has no header, say so (--no-header)."),
                        line);
}

static gboolean fill_layout(const Search *search, const DupTrial *trial, DupLayout *layout)
{
    const DupScan *scan = &trial->survey.scan;
    const DupRow *row = &scan->rows[trial->start.row];
    gboolean has_header = !search->options->no_header;
    DupText line_end = dup_scan_line_end(scan, row);
    gsize data = has_header ? row->end + line_end.size : row->start;
    *layout = (DupLayout){
        .dialect = scan->dialect,
        .skipped_lines = line_at(search, row->start) - 1,
        .has_byte_order_mark = search->has_mark,
        .header = has_header ? g_bytes_new(scan->text + row->start, row->end - row->start) : NULL,
        .line_end = line_end.size == 2                               ? "\r\n"
                    : line_end.size == 1 && line_end.data[0] == '\r' ? "\r"
                                                                     : "\n",
        .column_count = row->cell_count,
        .data_offset = (gsize)(search->rest.text.data - search->sample->text.data) + data,
        .data_line = line_at(search, data),
    };
    add_warnings(search, trial, layout);
    return name_columns(search, trial, layout);
}

/* Passes the byte-order mark and the lines that are certainly no part of the table. Returns the
 * delimiter if it is known. */
static char start_search(Search *search)
{
    const DupReadOptions *options = search->options;
    DupText text = search->sample->text;
    if (search->sample->format == DUP_FORMAT_DATABASE) {
        search->rest.text = text;
        return options->delimiter;
    }
    search->has_mark = text.size >= 3 && memcmp(text.data, BYTE_ORDER_MARK, 3) == 0;
    text = drop(text, search->has_mark ? 3 : 0);
    char named = search->sample->format == DUP_FORMAT_TEXT ? read_sep_line(text) : 0;
    search->rest.text =
        drop_lines(text, options->has_skip_lines ? options->skip_lines : named != 0);
    search->rest.may_have_titles = !options->has_skip_lines;
    return options->delimiter ? options->delimiter : named;
}

static void fail_without_rows(const Search *search, const DupTrial *trial, GError **error)
{
    if (trial->status != DUP_SCAN_OK)
        dup_fail_scan(error, trial->status, line_at(search, trial->survey.scan.fault));
    else if (search->options->has_skip_lines && search->options->skip_lines > 0)
        dup_fail(error, DUP_ERROR_SETTING,
                 _("The file is empty after the lines that are skipped. Skip fewer "
                   "(--skip-lines)."));
    else
        dup_fail(error, DUP_ERROR_EMPTY, _("The file is empty: it has no header and no rows."));
}

DupFinding dup_layout_find(const DupSample *sample, const DupReadOptions *options,
                           DupLayout *layout, GError **error)
{
    Search search = {sample, options,
                     .rest = {.whole = sample->whole, .quotes = !options->no_quotes}};
    char delimiter = start_search(&search);
    g_auto(DupTrial) trial = {0};
    if (delimiter)
        dup_try_delimiter(&trial, &search.rest, delimiter);
    else
        dup_choose_delimiter(&trial, &search.rest);

    if (needs_more(&search, &trial))
        return DUP_LAYOUT_NEEDS_MORE;
    if (trial.survey.count == 0) {
        fail_without_rows(&search, &trial, error);
        return DUP_LAYOUT_FAILED;
    }
    /* A start that was found by its names is no start if the table has none. */
    if (options->no_header && trial.start.is_doubtful && !trial.start.looks_like_data)
        trial.start = (DupTableStart){0};
    if (fill_layout(&search, &trial, layout))
        return DUP_LAYOUT_FOUND;
    dup_layout_clear(layout);
    dup_fail_memory(error);
    return DUP_LAYOUT_FAILED;
}
