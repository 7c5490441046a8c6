#include "input/layout/survey.h"

#include "core/cell.h"
#include "input/layout/notes.h"

#define MOST_ROWS 4000
#define MOST_TITLES_BETWEEN_TABLES 6

gboolean dup_shapes_are_alike(const DupShape *a, const DupShape *b)
{
    DupColumnSet clashes = (a->values & b->words) | (b->values & a->words);
    return dup_count_columns(a->used & b->used & ~clashes) * 5 >=
           dup_count_columns(a->used | b->used) * 3;
}

double dup_shapes_likeness(const DupShape *a, const DupShape *b)
{
    guint columns = 0, halves = 0;
    for (guint i = 0; i < MIN(MAX(a->cells, b->cells), DUP_COMPARED_COLUMNS); i++) {
        DupForm x = a->forms[i], y = b->forms[i];
        columns += x || y;
        halves += (x && x == y) + ((x & y & ~DUP_FORM_STYLE) != 0);
    }
    return columns ? halves / (2.0 * columns) : 0;
}

DupText dup_survey_cell(const DupSurvey *survey, guint row, guint column)
{
    DupText cell = dup_text_trim(dup_scan_cell(&survey->scan, &survey->scan.rows[row], column));
    if (cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"')
        return dup_text_trim((DupText){cell.data + 1, cell.size - 2});
    return cell;
}

gboolean dup_survey_cells_match(const DupSurvey *survey, guint row, guint column, guint other_row,
                                guint other_column)
{
    DupText a = dup_survey_cell(survey, row, column);
    DupText b = dup_survey_cell(survey, other_row, other_column);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

guint dup_survey_count_names(const DupSurvey *survey, guint row)
{
    guint names = 0;
    for (guint i = 0; i < MIN(survey->shapes[row].cells, DUP_SURVEYED_COLUMNS); i++)
        names += (survey->shapes[row].used >> i & 1) &&
                 (i == 0 || !dup_survey_cells_match(survey, row, i, row, i - 1));
    return names;
}

static guint pass_titles(const DupSurvey *survey, guint row, guint end)
{
    while (row < end && (survey->shapes[row].filled < 2 || survey->shapes[row].is_note))
        row++;
    return row;
}

guint dup_survey_pass_titles(const DupSurvey *survey, guint row)
{
    return pass_titles(survey, row, survey->count);
}

gboolean dup_survey_starts_anew(const DupSurvey *survey, guint row)
{
    if (row == survey->count || !survey->shapes[row].after_gap)
        return FALSE;
    guint last = MIN(survey->count, row + MOST_TITLES_BETWEEN_TABLES) - 1;
    const DupShape *shape = &survey->shapes[pass_titles(survey, row, last)];
    return shape->filled > 1 && !shape->values;
}

static gboolean starts_with_space(const DupSurvey *survey, guint row, guint column)
{
    DupText cell = dup_scan_cell(&survey->scan, &survey->scan.rows[row], column);
    return cell.size > 1 && cell.data[0] == ' ';
}

static void add_cell(DupShape *shape, guint column, DupText cell)
{
    DupColumnSet bit = column < DUP_SURVEYED_COLUMNS ? (DupColumnSet)1 << column : 0;
    DupKind kind = bit ? dup_glance_kind(cell) : DUP_KIND_NONE;
    shape->used |= bit;
    shape->words |= kind == DUP_KIND_TEXT ? bit : 0;
    shape->values |= kind > DUP_KIND_TEXT ? bit : 0;
    shape->numbers |= kind == DUP_KIND_NUMBER ? bit : 0;
    if (column < DUP_COMPARED_COLUMNS)
        shape->forms[column] = dup_glance_form(cell, kind);
    if (shape->filled++ > 0)
        return;
    shape->wording = dup_glance_wording(cell);
    shape->wording.is_comment |= shape->cells == 1 && cell.size == 1 && cell.data[0] == '#';
    shape->starts_with_value = kind > DUP_KIND_TEXT;
    shape->topic = kind == DUP_KIND_TEXT ? dup_glance_topic(cell) : DUP_TOPIC_NONE;
}

static DupShape describe(const DupSurvey *survey, guint row)
{
    const DupRow *rows = survey->scan.rows;
    DupShape shape = {.cells = rows[row].cell_count};
    for (guint i = 0; i < shape.cells; i++) {
        DupText cell = dup_survey_cell(survey, row, i);
        if (cell.size > 0)
            add_cell(&shape, i, cell);
    }
    shape.is_spaced = starts_with_space(survey, row, 1) ||
                      (shape.wording.words >= DUP_PROSE_WORDS && shape.cells > 1 &&
                       starts_with_space(survey, row, shape.cells - 1));
    shape.after_gap =
        row > 0 &&
        rows[row].start > rows[row - 1].end + dup_scan_line_end(&survey->scan, &rows[row - 1]).size;
    return shape;
}

/* Both measures weigh a row by its cells, so that a long preamble does not outvote a table. */
static void find_usual_shape(DupSurvey *survey)
{
    guint widest = 1;
    for (guint i = 0; i < survey->count; i++)
        widest = MAX(widest, survey->shapes[i].cells);
    g_autofree guint *by_cells = g_new0(guint, widest + 1);
    g_autofree guint *by_filled = g_new0(guint, widest + 1);
    for (guint i = 0; i < survey->count; i++)
        by_cells[survey->shapes[i].cells] += !survey->shapes[i].wording.is_comment;

    survey->usual_cells = 1;
    for (guint cells = 2, most = 0; cells <= widest; cells++) {
        guint weight = by_cells[cells] ? 1 + (by_cells[cells] - 1) * cells : 0;
        if (weight > most) {
            most = weight;
            survey->usual_cells = cells;
        }
    }

    guint total = 0;
    for (guint i = 0; i < survey->count; i++) {
        const DupShape *shape = &survey->shapes[i];
        if (shape->cells == survey->usual_cells && !shape->wording.is_comment) {
            by_filled[shape->filled] += shape->filled;
            total += shape->filled;
        }
    }
    survey->usual_filled = 1;
    for (guint sum = by_filled[1]; sum * 2 < total;)
        sum += by_filled[++survey->usual_filled];
}

DupScanStatus dup_survey(DupSurvey *survey, DupDialect dialect, DupText text, gboolean whole)
{
    DupScanStatus status = dup_scan(&survey->scan, dialect, text, whole);
    survey->count = (guint)MIN(survey->scan.row_count, MOST_ROWS);
    survey->shapes = g_renew(DupShape, survey->shapes, survey->count);
    guint gaps = 0;
    for (guint i = 0; i < survey->count; i++) {
        survey->shapes[i] = describe(survey, i);
        gaps += survey->shapes[i].after_gap;
    }
    /* In a text that is double-spaced, as by CR CR LF, an empty row sets nothing apart. */
    for (guint i = 0; gaps > 2 && gaps * 4 >= survey->count * 3 && i < survey->count; i++)
        survey->shapes[i].after_gap = FALSE;
    dup_mark_comments(survey);
    find_usual_shape(survey);
    dup_mark_notes(survey);

    return status;
}

void dup_survey_clear(DupSurvey *survey)
{
    dup_scan_clear(&survey->scan);
    g_free(survey->shapes);
    *survey = (DupSurvey){0};
}
