#include "config.h"

#include "input/layout/delimiter.h"

#include "core/cell.h"

#include <math.h>

/* In a tie the earlier one wins: the later ones are more often a part of a value. */
#define DELIMITERS "\t;|,"
#define MOST_FOOTNOTES 8
#define SAMPLED_ROWS 5
#define MOST_BYTES_WITHOUT_QUOTES (1 << 20)

static gboolean has_decimal_comma(DupText cell)
{
    const char *comma = memchr(cell.data, ',', cell.size);
    return comma && comma == memrchr(cell.data, ',', cell.size) &&
           dup_glance_kind(cell) == DUP_KIND_NUMBER;
}

/* How much one of these speaks for its being the delimiter. Values seldom have tabs in them. */
static double weigh_mark(char mark)
{
    return mark == '\t' ? 30 : mark == ';' || mark == '|' ? 2.5 : mark == ',' ? 1 : 0;
}

/* The other delimiters inside a row's cells. A tab at the edge of a cell is only a blank, and a
 * mark before a space more likely punctuation. */
static double weigh_rivals(const DupScan *scan, guint row)
{
    double weight = 0;
    for (guint i = 0; i < scan->rows[row].cell_count; i++) {
        DupText cell = dup_text_trim(dup_scan_cell(scan, &scan->rows[row], i));
        if (cell.size == 0 || (scan->dialect.quotes && cell.data[0] == '"'))
            continue;
        for (gsize at = 0; at < cell.size; at++)
            weight += weigh_mark(cell.data[at]) /
                      (at + 1 < cell.size && cell.data[at + 1] == ' ' ? 2 : 1);
        weight -= has_decimal_comma(cell) ? weigh_mark(',') : 0;
    }
    return MAX(weight, 0);
}

static double row_purity(const DupScan *scan, guint row)
{
    double own = weigh_mark(scan->dialect.delimiter) * MAX(scan->rows[row].cell_count - 1, 1);
    return own / (own + weigh_rivals(scan, row));
}

/* Names and values may hold another delimiter, as a list does, so it counts for little. */
static double purity(const DupTrial *trial)
{
    const DupSurvey *survey = &trial->survey;
    guint header = trial->start.row, rows = survey->count - header - 1;
    double of_rows = 0;
    for (guint i = 1; i <= SAMPLED_ROWS; i++)
        of_rows += row_purity(&survey->scan, header + rows * i / SAMPLED_ROWS) / SAMPLED_ROWS;
    return cbrt(row_purity(&survey->scan, header) * of_rows);
}

/* A list's delimiter gives rows of many widths, and makes a title of the true header. */
static double plainness(const DupTrial *trial)
{
    const DupShape *header = &trial->survey.shapes[trial->start.row];
    guint rows = trial->survey.count - trial->start.row - 1, uneven = 0;
    for (guint i = 1; i <= rows; i++)
        uneven += header[i].cells != header->cells;
    gboolean is_phrase = header->is_spaced && !header->values && header->filled < 4;
    return (1 - 0.5 * uneven / MAX(rows, 1)) * (trial->start.row > 0 ? 0.45 : 1) *
           (is_phrase ? 0.6 : 1) * (trial->start.looks_like_data ? 0.85 : 1);
}

/* Unless most of the table is written so, a space after the delimiter marks a sentence. So it does
 * in a few last lines, which are more likely footnotes than the table. */
static gboolean are_spaced_rows_sentences(const DupTrial *trial)
{
    guint spaced = 0;
    for (guint i = trial->start.row; i < trial->survey.count; i++)
        spaced += trial->survey.shapes[i].is_spaced;
    guint rows = trial->survey.count - trial->start.row;
    return spaced * 2 < rows || rows < MIN(trial->start.row, MOST_FOOTNOTES);
}

/* About how many bytes of the text this trial explains as a table. */
static double count_explained_bytes(const DupTrial *trial)
{
    const DupSurvey *survey = &trial->survey;
    const DupShape *header = &survey->shapes[trial->start.row];
    gboolean has_sentences = are_spaced_rows_sentences(trial);
    double bytes = 0;
    guint as_wide = 0;
    for (guint i = trial->start.row; i < survey->count; i++) {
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
        bytes += (i == trial->start.row ? 1 : row->end - row->start) * fit *
                 (row->text_after_quote || shape->is_note ? 0.3 : 1);
    }
    if (header->filled == 1 || (as_wide <= 1 && trial->start.row + 1 < survey->count))
        bytes /= 2;
    return bytes;
}

/* A title or a name with a comma in it does not make columns of the items below. */
static gboolean is_one_column(const DupTrial *trial)
{
    const DupShape *header = &trial->survey.shapes[trial->start.row];
    guint rows = trial->survey.count - trial->start.row - 1, split = 0;
    for (guint i = 1; header->is_spaced && i <= rows; i++)
        split += header[i].cells > 1;
    return header->cells == 1 || (header->is_spaced && rows > 2 && split * 4 < rows);
}

/* 0 for one column. */
static double score(const DupTrial *trial)
{
    if (trial->survey.count == 0 || is_one_column(trial))
        return 0;
    return count_explained_bytes(trial) * purity(trial) * plainness(trial);
}

/* A quote at the start of a row opens a cell whatever the delimiter, so none can hide it. */
static gboolean is_stopped_by_own_quote(const DupTrial *trial, const DupExcerpt *excerpt)
{
    const DupScan *scan = &trial->survey.scan;
    gboolean is_stopped = trial->status != DUP_SCAN_OK || scan->consumed * 2 < excerpt->text.size;
    return excerpt->quotes && is_stopped && scan->text[scan->consumed] != '"';
}

/* A fault must not hand the text to a delimiter that hides it, so a trial that was stopped by a
 * quote is judged by how the text reads without quotes. */
static double score_despite_fault(const DupTrial *trial, const DupExcerpt *excerpt)
{
    if (trial->status == DUP_SCAN_TOO_MANY_COLUMNS)
        return (double)excerpt->text.size;
    if (!is_stopped_by_own_quote(trial, excerpt))
        return score(trial);
    DupExcerpt plain = *excerpt;
    plain.text.size = MIN(excerpt->text.size, MOST_BYTES_WITHOUT_QUOTES);
    plain.whole = excerpt->whole && plain.text.size == excerpt->text.size;
    plain.quotes = FALSE;
    g_auto(DupTrial) other = {0};
    dup_try_delimiter(&other, &plain, trial->survey.scan.dialect.delimiter);
    return MAX(score(trial), score(&other));
}

/* For one column: a delimiter that splits none of the rows, if there is one. */
static char choose_unused_delimiter(const DupExcerpt *excerpt, DupTrial *trial)
{
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        dup_try_delimiter(trial, excerpt, *delimiter);
        guint row = trial->start.row;
        while (row < trial->survey.count && trial->survey.shapes[row].cells == 1)
            row++;
        if (row == trial->survey.count)
            return *delimiter;
    }
    return ',';
}

/* The offset from which a text is evenly split, although its first line is not; or 0. Two numbers
 * around a comma are more often one, and cells after spaces a name or an address. */
static gsize find_several_columns(const DupTrial *trial)
{
    const DupSurvey *survey = &trial->survey;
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

void dup_choose_delimiter(DupTrial *best, const DupExcerpt *excerpt)
{
    g_auto(DupTrial) other = {0};
    double best_score = 0;
    gsize several_from = 0, opening_end = G_MAXSIZE;
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        if (!memchr(excerpt->text.data, *delimiter, excerpt->text.size))
            continue;
        dup_try_delimiter(&other, excerpt, *delimiter);
        double points = score_despite_fault(&other, excerpt);
        if (other.start.opening_end > 0)
            opening_end = MIN(opening_end, other.survey.scan.rows[other.start.opening_end - 1].end);
        if (points == 0 && several_from == 0)
            several_from = find_several_columns(&other);
        if (points > best_score) {
            DupTrial worse = *best;
            *best = other;
            other = worse;
            best_score = points;
        }
    }
    if (best_score > 0) {
        /* What looks like titles with one delimiter may be a table with another. */
        best->start.is_doubtful |=
            best->survey.count > 0 && opening_end < best->survey.scan.rows[best->start.row].start;
        return;
    }
    dup_try_delimiter(best, excerpt, choose_unused_delimiter(excerpt, &other));
    best->several_from = several_from;
}
