#include "input/layout/clues.h"

#include "input/layout/tables.h"

#include <math.h>

#define MOST_ROWS_BELOW 60
#define COMPARED_ROWS 8
#define SPELT_ROWS 3
#define MOST_MISFITS 3

/* A candidate while its clues are gathered. */
typedef struct {
    const DupScene *scene;
    const DupSurvey *survey;
    const DupShape *shape;
    guint row;
    guint below; /* the count of rows that are looked at */
    DupBody body;
    DupContrast contrast;
    double clues[DUP_CLUE_COUNT];
} Inquiry;

static double share(double part, double whole)
{
    return whole > 0 ? MIN(part / whole, 2) : 0;
}

/* Counts differ less and less as they grow, and past any that was fitted to, not at all. */
static double scale(gsize count, gsize most)
{
    return log2(1 + (double)MIN(count, most));
}

static void read_size(Inquiry *inquiry)
{
    const DupSurvey *survey = inquiry->survey;
    const DupShape *shape = inquiry->shape;
    const DupRow *row = &survey->scan.rows[inquiry->row];
    double *clues = inquiry->clues;
    /* Padding says nothing about the length of what was written. */
    clues[DUP_CLUE_BYTES] = scale(row->end - row->start + 1 - shape->cells, 255);
    clues[DUP_CLUE_CELLS] = scale(shape->cells, 20);
    clues[DUP_CLUE_FILLED] = scale(shape->filled, 20);
    clues[DUP_CLUE_CELLS_OF_USUAL] = share(shape->cells, survey->usual_cells);
    clues[DUP_CLUE_FILLED_OF_USUAL] = share(shape->filled, survey->usual_filled);
    clues[DUP_CLUE_HAS_USUAL_CELLS] = shape->cells == survey->usual_cells;
    clues[DUP_CLUE_IS_LONE] = shape->filled == 1;
    clues[DUP_CLUE_IS_PAIR] = shape->filled == 2;
    clues[DUP_CLUE_HAS_BLANK_CORNER] = !(shape->used & 1);
    clues[DUP_CLUE_HAS_HOLES] = dup_has_holes(shape);
}

static gboolean is_named_before(const Inquiry *inquiry, guint column)
{
    for (guint i = 0; i < column; i++)
        if (dup_survey_cells_match(inquiry->survey, inquiry->row, i, inquiry->row, column))
            return TRUE;
    return FALSE;
}

static void count_cell(Inquiry *inquiry, guint column)
{
    DupForm form = inquiry->shape->forms[column];
    DupText cell = dup_survey_cell(inquiry->survey, inquiry->row, column);
    gboolean is_new = !is_named_before(inquiry, column);
    gboolean recurs = dup_body_repeats(&inquiry->body, inquiry->survey, inquiry->row, column);
    double *clues = inquiry->clues;
    clues[DUP_CLUE_VALUES] += !(form & DUP_FORM_TEXT);
    clues[DUP_CLUE_NUMBERS] += (double)(inquiry->shape->numbers >> column & 1);
    clues[DUP_CLUE_DATES] += form == DUP_FORM_DATE;
    clues[DUP_CLUE_DISTINCT] += is_new;
    clues[DUP_CLUE_RECURS] += recurs;
    if (!(form & DUP_FORM_TEXT))
        return;
    DupTopic topic = is_new && !recurs ? dup_glance_topic(cell) : DUP_TOPIC_NONE;
    clues[DUP_CLUE_TEXTS_WITH_DIGITS] += (form & DUP_FORM_DIGITS) != 0;
    clues[DUP_CLUE_PHRASES] += (form & DUP_FORM_PHRASE) != 0;
    clues[DUP_CLUE_LABELS] += dup_glance_wording(cell).is_label;
    if (dup_glance_is_unit(cell))
        clues[DUP_CLUE_UNITS]++;
    else
        clues[DUP_CLUE_NAMES_WITH_UNITS] += dup_glance_has_unit(cell);
    clues[DUP_CLUE_FIELD_WORDS] += topic == DUP_TOPIC_FIELD;
    clues[DUP_CLUE_SETTING_WORDS] += topic == DUP_TOPIC_SETTING;
}

static void read_cells(Inquiry *inquiry)
{
    double *clues = inquiry->clues;
    guint cells = 0;
    for (guint i = 0; i < DUP_COMPARED_COLUMNS; i++) {
        if (inquiry->shape->forms[i]) {
            count_cell(inquiry, i);
            cells++;
        }
    }
    clues[DUP_CLUE_DISTINCT_OF_USUAL] =
        share(clues[DUP_CLUE_DISTINCT], MIN(inquiry->survey->usual_filled, DUP_COMPARED_COLUMNS));
    for (DupClue clue = DUP_CLUE_VALUES; clue <= DUP_CLUE_RECURS; clue++)
        clues[clue] = share(clues[clue], cells);
    clues[DUP_CLUE_HAS_VALUES] = inquiry->shape->values != 0;
}

static void read_beginning(Inquiry *inquiry)
{
    const DupShape *shape = inquiry->shape;
    double *clues = inquiry->clues;
    clues[DUP_CLUE_WORDS] = scale(shape->wording.words, 12);
    clues[DUP_CLUE_STARTS_WITH_VALUE] = shape->starts_with_value;
    clues[DUP_CLUE_STARTS_WITH_FIELD_WORD] = shape->topic == DUP_TOPIC_FIELD;
    clues[DUP_CLUE_STARTS_WITH_SETTING_WORD] = shape->topic == DUP_TOPIC_SETTING;
    clues[DUP_CLUE_IS_MARKED] = shape->wording.is_marked;
    clues[DUP_CLUE_IS_COMMENT] = shape->wording.is_comment;
    clues[DUP_CLUE_IS_LABEL] = shape->wording.is_label;
    clues[DUP_CLUE_IS_QUESTION] = shape->wording.is_question;
    clues[DUP_CLUE_IS_RULE] = shape->wording.is_rule;
    clues[DUP_CLUE_IS_NOTE] = shape->is_note;
    clues[DUP_CLUE_IS_SPACED] = shape->is_spaced;
    clues[DUP_CLUE_IS_RECORD] = dup_is_record(shape);
}

/* The header of a table that goes on after a break, or of a second like it. */
static gboolean repeats_earlier_row(const DupSurvey *survey, guint row)
{
    const DupScan *scan = &survey->scan;
    gsize start = scan->rows[row].start, size = scan->rows[row].end - start;
    for (const DupRow *other = scan->rows; other < scan->rows + row; other++)
        if (other->end - other->start == size &&
            memcmp(scan->text + other->start, scan->text + start, size) == 0)
            return survey->shapes[row].filled > 1;
    return FALSE;
}

static void read_place(Inquiry *inquiry)
{
    guint row = inquiry->row, run = inquiry->scene->run, to_gap = 0;
    while (to_gap < inquiry->below && !inquiry->shape[to_gap + 1].after_gap)
        to_gap++;
    double *clues = inquiry->clues;
    clues[DUP_CLUE_IS_FIRST] = row == 0;
    clues[DUP_CLUE_ROWS_ABOVE] = scale(row, 20);
    clues[DUP_CLUE_ROWS_BELOW] = scale(inquiry->below, MOST_ROWS_BELOW);
    clues[DUP_CLUE_AFTER_GAP] = inquiry->shape->after_gap;
    clues[DUP_CLUE_ROWS_TO_GAP] = scale(to_gap, MOST_ROWS_BELOW);
    clues[DUP_CLUE_ROWS_TO_BODY] = scale(inquiry->body.first - row, MOST_ROWS_BELOW);
    clues[DUP_CLUE_ROWS_TO_RUN] = scale(run - MIN(row, run), 20);
    clues[DUP_CLUE_IS_IN_RUN] = row >= run;
    clues[DUP_CLUE_REPEATS_EARLIER_ROW] = repeats_earlier_row(inquiry->survey, row);
}

/* The rows that go on as the body began, up to a gap and a row of another kind. */
static guint count_body_rows(const Inquiry *inquiry)
{
    const DupSurvey *survey = inquiry->survey;
    const DupShape *header = inquiry->shape;
    guint first = inquiry->body.first, rows = 0, misfits = 0;
    for (guint i = first; i <= inquiry->row + inquiry->below && misfits <= MOST_MISFITS; i++) {
        const DupShape *shape = &survey->shapes[i];
        if (dup_is_subheading(shape, header) && !shape->after_gap) {
            first += rows == 0;
            continue;
        }
        gboolean fits = !shape->wording.is_comment && (shape->filled > 1 || header->filled == 1) &&
                        (shape->cells == header->cells || shape->cells == survey->usual_cells) &&
                        dup_shapes_are_alike(shape, &survey->shapes[first + rows / 2]);
        if (!fits && shape->after_gap && rows > 0)
            break;
        rows += (guint)fits;
        misfits = fits ? 0 : misfits + 1;
    }
    return rows;
}

static void read_body(Inquiry *inquiry)
{
    const DupShape *shape = inquiry->shape;
    const DupBody *body = &inquiry->body;
    DupContrast contrast = inquiry->contrast;
    guint names = dup_survey_count_names(inquiry->survey, inquiry->row) + !(shape->used & 1);
    double *clues = inquiry->clues;
    clues[DUP_CLUE_COVERS] = dup_body_cover(body, shape);
    clues[DUP_CLUE_NAMES_EACH_COLUMN] = share(names, dup_count_columns(body->values | body->words));
    clues[DUP_CLUE_NAMES_OVER_VALUES] = scale(contrast.names, 10);
    clues[DUP_CLUE_VALUES_OVER_VALUES] = scale(contrast.alike, 10);
    clues[DUP_CLUE_NAMES_ONLY_VALUES] =
        contrast.names > 0 && contrast.alike == 0 && !(shape->words & body->words & 1);
    clues[DUP_CLUE_BODY_ROWS] = scale(count_body_rows(inquiry), MOST_ROWS_BELOW);
    clues[DUP_CLUE_BODY_FULL] = share(body->filled, inquiry->survey->usual_filled);
    clues[DUP_CLUE_BODY_LONE] = body->lone;
    clues[DUP_CLUE_BODY_OF_DETAILS] = body->details;
}

/* The mean likeness of a row to a few from row `first` on. */
static double likeness(const DupSurvey *survey, guint row, guint first, guint count)
{
    guint end = MIN(survey->count, first + count);
    double sum = 0;
    for (guint i = first; i < end; i++)
        sum += dup_shapes_likeness(&survey->shapes[row], &survey->shapes[i]);
    return first < end ? sum / (end - first) : 0;
}

/* Codes and dates in words may look like names, but not each like the next. */
static void compare_spelling(Inquiry *inquiry)
{
    guint row = inquiry->row, rows = 0, cells = 0;
    double *clues = inquiry->clues;
    for (guint other = row + 2; other <= row + MIN(inquiry->below, SPELT_ROWS + 1); other++) {
        const DupShape *shape = &inquiry->survey->shapes[other];
        rows++;
        clues[DUP_CLUE_FIRST_CELL_LIKE_LATER] += shape->forms[0] == inquiry->shape->forms[0];
        for (guint i = 0; i < MIN(MAX(shape->cells, inquiry->shape->cells), DUP_COMPARED_COLUMNS);
             i++) {
            DupText a = dup_survey_cell(inquiry->survey, row, i);
            DupText b = dup_survey_cell(inquiry->survey, other, i);
            cells += a.size > 0 || b.size > 0;
            clues[DUP_CLUE_SAME_LENGTHS] += a.size > 0 && a.size == b.size;
            clues[DUP_CLUE_SAME_STARTS] += a.size > 0 && b.size > 0 && a.data[0] == b.data[0];
        }
    }
    clues[DUP_CLUE_FIRST_CELL_LIKE_LATER] = share(clues[DUP_CLUE_FIRST_CELL_LIKE_LATER], rows);
    clues[DUP_CLUE_SAME_LENGTHS] = share(clues[DUP_CLUE_SAME_LENGTHS], cells);
    clues[DUP_CLUE_SAME_STARTS] = share(clues[DUP_CLUE_SAME_STARTS], cells);
}

static void read_rows_below(Inquiry *inquiry)
{
    const DupSurvey *survey = inquiry->survey;
    const DupShape *shape = inquiry->shape;
    guint row = inquiry->row;
    double *clues = inquiry->clues;
    clues[DUP_CLUE_LIKE_NEXT] = likeness(survey, row, row + 1, 1);
    clues[DUP_CLUE_LIKE_LATER] = likeness(survey, row, row + 2, COMPARED_ROWS);
    clues[DUP_CLUE_NEXT_LIKE_LATER] = likeness(survey, row + 1, row + 2, COMPARED_ROWS);
    clues[DUP_CLUE_LATER_ALIKE] = likeness(survey, row + 4, row + 5, COMPARED_ROWS);
    for (const DupShape *other = shape + 1; other <= shape + inquiry->below; other++) {
        clues[DUP_CLUE_BELOW_AS_WIDE] += other->cells == shape->cells;
        clues[DUP_CLUE_BELOW_AS_FULL] += other->filled == shape->filled;
        clues[DUP_CLUE_BELOW_FULLER] += other->filled > shape->filled;
        clues[DUP_CLUE_BELOW_UNEVEN] += other > shape + 1 && other->filled != other[-1].filled;
    }
    for (DupClue clue = DUP_CLUE_BELOW_AS_WIDE; clue <= DUP_CLUE_BELOW_UNEVEN; clue++)
        clues[clue] = share(clues[clue], inquiry->below);
}

static void read_main_table(Inquiry *inquiry)
{
    const DupBody *body = &inquiry->scene->main_body;
    double *clues = inquiry->clues;
    clues[DUP_CLUE_LIKE_MAIN] = likeness(inquiry->survey, inquiry->row, body->first, COMPARED_ROWS);
    clues[DUP_CLUE_COVERS_MAIN] = dup_body_cover(body, inquiry->shape);
    clues[DUP_CLUE_NAMES_OVER_MAIN] =
        share(dup_body_contrast(body, inquiry->survey, inquiry->row).names,
              dup_count_columns(body->values));
}

DupCandidate dup_gather_clues(const DupScene *scene, guint row)
{
    const DupSurvey *survey = scene->survey;
    Inquiry inquiry = {
        .scene = scene,
        .survey = survey,
        .shape = &survey->shapes[row],
        .row = row,
        .below = MIN(survey->count - row - 1, MOST_ROWS_BELOW),
        .body = dup_body_below(survey, row),
    };
    inquiry.contrast = dup_body_contrast(&inquiry.body, survey, row);
    read_size(&inquiry);
    read_cells(&inquiry);
    read_beginning(&inquiry);
    read_place(&inquiry);
    read_body(&inquiry);
    compare_spelling(&inquiry);
    read_rows_below(&inquiry);
    read_main_table(&inquiry);
    DupCandidate candidate = {row, inquiry.contrast};
    for (DupClue clue = 0; clue < DUP_CLUE_COUNT; clue++)
        candidate.clues[clue] = (float)inquiry.clues[clue];
    return candidate;
}
