#include "config.h"

#include "input/layout/delimiter.h"

#include "core/cell.h"

/* In a tie the earlier one wins: the later ones are more often a part of a value. */
#define DELIMITERS "\t;|,"
#define MOST_FOOTNOTES 8

void dup_trial_clear(DupTrial *trial)
{
    dup_survey_clear(&trial->survey);
}

void dup_try_delimiter(DupTrial *trial, const DupExcerpt *excerpt, char delimiter)
{
    DupDialect dialect = {delimiter, excerpt->quotes};
    trial->status = dup_survey(&trial->survey, dialect, excerpt->text, excerpt->whole);
    trial->start = excerpt->may_have_titles && trial->survey.count > 0
                       ? dup_find_table_start(&trial->survey)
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

/* A name seldom holds another delimiter. A value may be a list, though not one with tabs, so rows
 * speak mostly against a header that is a poor one anyway. */
static double purity(const DupTrial *trial)
{
    const DupSurvey *survey = &trial->survey;
    guint row = trial->start.row;
    const DupShape *header = &survey->shapes[row];
    gboolean is_poor = trial->start.looks_like_data || header->is_note;
    if (row_holds(&survey->scan, row, "\t;|") ||
        row_holds(&survey->scan, (row + survey->count) / 2, header->is_note ? "\t;|" : "\t"))
        return is_poor || header->values ? 0.25 : 0.5;
    return row_holds(&survey->scan, row, ",") ? (is_poor ? 0.4 : 0.8) : 1;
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

/* About how many bytes of the text this trial explains as a table; 0 for one column. */
static double score(const DupTrial *trial)
{
    const DupSurvey *survey = &trial->survey;
    if (survey->count == 0 || survey->shapes[trial->start.row].cells == 1)
        return 0;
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
    return bytes * purity(trial) * (2 - 1.0 / header->filled);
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
        double points = score(&other);
        if (other.start.opening_end > 0)
            opening_end = MIN(opening_end, other.survey.scan.rows[other.start.opening_end - 1].end);
        if (points == 0 && several_from == 0)
            several_from = find_several_columns(&other);
        /* A fault must not hand the text to a delimiter that hides it. */
        if (other.status == DUP_SCAN_TOO_MANY_COLUMNS ||
            (other.status != DUP_SCAN_OK && points > 0))
            points += (double)(excerpt->text.size - other.survey.scan.consumed);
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
