/* Reads the sample with each delimiter in turn, keeps the reading that makes the best table, and
 * puts the layout together from it. */
#include "config.h"

#include "input/layout/finder.h"

#include "core/cell.h"
#include "input/layout/titles.h"

#include <glib/gi18n-lib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define ENOUGH_ROWS 20
#define MOST_GROUPS 5 /* of digits, in a telephone or account number */

/* In a tie the earlier one wins: the later ones are more often a part of a value. */
#define DELIMITERS "\t;|,"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupCellReader, dup_cell_reader_free)

typedef struct {
    const DupSample *sample;
    const DupReadOptions *options;
    gboolean has_mark;
    DupText text; /* what is left of the sample after the lines that are certainly skipped */
    gboolean may_have_titles;
} Search;

/* The text as it reads with one delimiter. */
typedef struct {
    DupSurvey survey;
    DupScanStatus status;
    DupTableStart start;
    gsize several_from; /* in one column, where another delimiter starts to make a table; or 0 */
} Reading;

static void clear_reading(Reading *reading)
{
    dup_survey_clear(&reading->survey);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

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

static void read_with(Reading *reading, const Search *search, DupDialect dialect)
{
    reading->status = dup_survey(&reading->survey, dialect, search->text, search->sample->whole);
    reading->start = search->may_have_titles && reading->survey.count > 0
                         ? dup_find_table_start(&reading->survey)
                         : (DupTableStart){0};
}

static gboolean has_decimal_comma(DupText cell)
{
    const char *comma = memchr(cell.data, ',', cell.size);
    return comma && comma == memrchr(cell.data, ',', cell.size) &&
           dup_glance_kind(cell) == DUP_KIND_NUMBER;
}

/* A tab at the edge of a cell is only a blank. */
static gboolean row_holds(const DupScan *scan, guint row, const char *delimiters)
{
    for (guint i = 0; i < scan->rows[row].cell_count; i++) {
        DupText cell = dup_text_trim(dup_scan_cell(scan, &scan->rows[row], i));
        for (const char *c = delimiters; *c && cell.size > 0 && cell.data[0] != '"'; c++)
            if (memchr(cell.data, *c, cell.size) && !(*c == ',' && has_decimal_comma(cell)))
                return TRUE;
    }
    return FALSE;
}

/* A name seldom holds another delimiter. A value may be a list, so rows only speak against a header
 * that is a poor one anyway. */
static double purity(const Reading *reading)
{
    const DupSurvey *survey = &reading->survey;
    guint row = reading->start.row;
    const DupShape *header = &survey->shapes[row];
    gboolean is_poor = reading->start.looks_like_data || header->is_note;
    if (row_holds(&survey->scan, row, "\t;|") ||
        (header->is_note && row_holds(&survey->scan, (row + survey->count) / 2, "\t;|")))
        return is_poor || header->values ? 0.25 : 0.5;
    return row_holds(&survey->scan, row, ",") ? (is_poor ? 0.4 : 0.8) : 1;
}

/* Unless most of the table is written so, a space after the delimiter marks a sentence. */
static gboolean are_spaced_rows_sentences(const Reading *reading)
{
    guint spaced = 0;
    for (guint i = reading->start.row; i < reading->survey.count; i++)
        spaced += reading->survey.shapes[i].is_spaced;
    return spaced * 2 < reading->survey.count - reading->start.row;
}

/* About how many bytes of the text this reading explains as a table; 0 for one column. */
static double score(const Reading *reading)
{
    const DupSurvey *survey = &reading->survey;
    if (survey->count == 0 || survey->shapes[reading->start.row].cells == 1)
        return 0;
    const DupShape *header = &survey->shapes[reading->start.row];
    gboolean has_sentences = are_spaced_rows_sentences(reading);
    double bytes = 0;
    guint as_wide = 0;
    for (guint i = reading->start.row; i < survey->count; i++) {
        const DupRow *row = &survey->scan.rows[i];
        const DupShape *shape = &survey->shapes[i];
        if (has_sentences && shape->is_spaced && shape->wording.words >= DUP_PROSE_WORDS)
            continue;
        double fit = row->cell_count == header->cells         ? 1
                     : row->cell_count == survey->usual_cells ? 0.8
                     : row->cell_count > 1                    ? 0.6
                                                              : 0;
        /* Blank cells at the end of a row are often left out. */
        as_wide += row->cell_count <= header->cells && row->cell_count * 4 >= header->cells * 3;
        bytes += (i == reading->start.row ? 1 : row->end - row->start) * fit *
                 (row->text_after_quote ? 0.3 : 1);
    }
    if (header->filled == 1 || (as_wide <= 1 && reading->start.row + 1 < survey->count))
        bytes /= 2;
    return bytes * purity(reading) * (2 - 1.0 / header->filled);
}

/* For one column: a delimiter that splits none of the rows, if there is one. */
static char choose_unused_delimiter(const Search *search, Reading *reading)
{
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        read_with(reading, search, (DupDialect){*delimiter, !search->options->no_quotes});
        guint row = reading->start.row;
        while (row < reading->survey.count && reading->survey.shapes[row].cells == 1)
            row++;
        if (row == reading->survey.count)
            return *delimiter;
    }
    return ',';
}

/* The offset from which a text is evenly split, although its first line is not; or 0. Two numbers
 * around a comma are more often one, and cells after spaces a name or an address. */
static gsize find_several_columns(const Reading *reading)
{
    const DupSurvey *survey = &reading->survey;
    gboolean has_commas = survey->scan.dialect.delimiter == ',';
    guint first = 0, fitting = 0;
    for (guint i = survey->count; i-- > 0;) {
        const DupShape *shape = &survey->shapes[i];
        if (shape->cells == 1 || shape->cells != survey->usual_cells || shape->is_spaced ||
            (has_commas && shape->cells < 4 && shape->numbers == shape->used))
            continue;
        if (++fitting * 10 >= (survey->count - i) * 9 && fitting > 2)
            first = i;
    }
    return fitting * 2 > survey->count ? survey->scan.rows[first].start : 0;
}

static void choose_reading(const Search *search, Reading *best)
{
    g_auto(Reading) other = {0};
    gboolean quotes = !search->options->no_quotes;
    double best_score = 0;
    gsize several_from = 0;
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        if (!memchr(search->text.data, *delimiter, search->text.size))
            continue;
        read_with(&other, search, (DupDialect){*delimiter, quotes});
        double points = score(&other);
        if (points == 0 && several_from == 0)
            several_from = find_several_columns(&other);
        /* A fault must not hand the text to a delimiter that hides it. */
        if (other.status == DUP_SCAN_TOO_MANY_COLUMNS ||
            (other.status != DUP_SCAN_OK && points > 0))
            points += (double)(search->text.size - other.survey.scan.consumed);
        if (points > best_score) {
            Reading worse = *best;
            *best = other;
            other = worse;
            best_score = points;
        }
    }
    if (best_score > 0)
        return;
    read_with(best, search, (DupDialect){choose_unused_delimiter(search, &other), quotes});
    best->several_from = several_from;
}

static guint64 line_at(const Search *search, gsize offset)
{
    const char *start = search->sample->text.data;
    return 1 + dup_count_line_ends((DupText){start, (gsize)(search->text.data - start) + offset});
}

static gboolean needs_more(const Search *search, const Reading *reading)
{
    const DupSample *sample = search->sample;
    const DupSurvey *survey = &reading->survey;
    if (sample->whole || reading->status != DUP_SCAN_OK)
        return FALSE;
    guint rows = survey->count - reading->start.row;
    if (rows == 0 || sample->text.size >= DUP_AMPLE_SAMPLE_BYTES)
        return rows == 0;
    const DupWording *start = &survey->shapes[reading->start.row].wording;
    const DupShape *last = &survey->shapes[survey->count - 1];
    gboolean is_in_comments = start->is_comment && last->wording.is_comment;
    gboolean is_in_settings =
        !sample->paused && last->is_note && (start->is_label || start->is_rule);
    if (search->may_have_titles && (is_in_comments || is_in_settings))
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

static gboolean name_columns(const Search *search, const Reading *reading, DupLayout *layout)
{
    const DupScan *scan = &reading->survey.scan;
    const DupRow *row = &scan->rows[reading->start.row];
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
static gboolean seems_split_by_spaces(const Search *search, const Reading *reading)
{
    const DupSurvey *survey = &reading->survey;
    const DupRow *header = &survey->scan.rows[reading->start.row];
    guint first = reading->start.row + 1;
    if (header->cell_count > 1 || search->options->delimiter || first == survey->count ||
        dup_glance_kind(dup_survey_cell(survey, first, 0)) == DUP_KIND_DATE)
        return FALSE;
    g_auto(DupSurvey) spaced = {0};
    dup_survey(&spaced, (DupDialect){' ', survey->scan.dialect.quotes},
               drop(search->text, header->start), search->sample->whole);
    return has_even_rows_of_values(&spaced) &&
           spaced.shapes[0].filled > (spaced.shapes[0].values ? MOST_GROUPS : 2);
}

static void add_warnings(const Search *search, const Reading *reading, DupLayout *layout)
{
    unsigned long long line = layout->skipped_lines + 1;
    layout->warnings = g_new0(char *, 1);
    if (reading->start.is_doubtful)
        dup_add_warning(&layout->warnings,
                        _("The table seems to start on line %llu, so what is above it was not "
                          "checked. If it starts elsewhere, say how many lines to skip "
                          "(--skip-lines)."),
                        line);
    if (reading->start.other_row > 0 && !search->options->no_header) {
        unsigned long long other =
            line_at(search, reading->survey.scan.rows[reading->start.other_row].start);
        dup_add_warning(&layout->warnings,
                        _("Line %llu is used as the header, but line %llu looks like one too. To "
                          "start there, skip the lines above it (--skip-lines %llu)."),
                        line, other, other - 1);
    }
    unsigned long long several = line_at(search, reading->several_from);
    if (reading->several_from > 0 && several > line)
        dup_add_warning(&layout->warnings,
                        _("The table is read as one column, but from line %llu on it seems to have "
                          "several. To start there, skip the lines above it (--skip-lines %llu)."),
                        several, several - 1);
    if (seems_split_by_spaces(search, reading))
        dup_add_warning(&layout->warnings,
                        _("The table is read as one column. If spaces separate its columns, say so "
                          "(--delimiter space)."));
    if (search->options->no_header || search->sample->format == DUP_FORMAT_DATABASE)
        return;
    if (reading->start.looks_like_data)
        dup_add_warning(&layout->warnings,
                        _("Line %llu is used as the header, but it looks like data. If the table "
                          "has no header, say so (--no-header)."),
                        line);
}

static gboolean fill_layout(const Search *search, const Reading *reading, DupLayout *layout)
{
    const DupScan *scan = &reading->survey.scan;
    const DupRow *row = &scan->rows[reading->start.row];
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
        .data_offset = (gsize)(search->text.data - search->sample->text.data) + data,
        .data_line = line_at(search, data),
    };
    add_warnings(search, reading, layout);
    return name_columns(search, reading, layout);
}

/* Passes the byte-order mark and the lines that are certainly no part of the table. Returns the
 * delimiter if it is known. */
static char start_search(Search *search)
{
    const DupReadOptions *options = search->options;
    DupText text = search->sample->text;
    if (search->sample->format == DUP_FORMAT_DATABASE) {
        search->text = text;
        return options->delimiter;
    }
    search->has_mark = text.size >= 3 && memcmp(text.data, BYTE_ORDER_MARK, 3) == 0;
    text = drop(text, search->has_mark ? 3 : 0);
    char named = search->sample->format == DUP_FORMAT_TEXT ? read_sep_line(text) : 0;
    search->text = drop_lines(text, options->has_skip_lines ? options->skip_lines : named != 0);
    search->may_have_titles = !options->has_skip_lines;
    return options->delimiter ? options->delimiter : named;
}

static void fail_without_rows(const Search *search, const Reading *reading, GError **error)
{
    if (reading->status != DUP_SCAN_OK)
        dup_fail_scan(error, reading->status, line_at(search, reading->survey.scan.fault));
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
    Search search = {sample, options};
    char delimiter = start_search(&search);
    g_auto(Reading) reading = {0};
    if (delimiter)
        read_with(&reading, &search, (DupDialect){delimiter, !options->no_quotes});
    else
        choose_reading(&search, &reading);

    if (needs_more(&search, &reading))
        return DUP_LAYOUT_NEEDS_MORE;
    if (reading.survey.count == 0) {
        fail_without_rows(&search, &reading, error);
        return DUP_LAYOUT_FAILED;
    }
    /* A start that was found by its names is no start if the table has none. */
    if (options->no_header && reading.start.is_doubtful && !reading.start.looks_like_data)
        reading.start = (DupTableStart){0};
    if (fill_layout(&search, &reading, layout))
        return DUP_LAYOUT_FOUND;
    dup_layout_clear(layout);
    dup_fail_memory(error);
    return DUP_LAYOUT_FAILED;
}
