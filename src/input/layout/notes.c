#include "input/layout/notes.h"

#define SENTENCE_WORDS 5
#define MOST_CELLS_OF_SETTING 4
#define MANY_PARTICULARS 5
#define ROWS_UNDER_PARTICULARS 5

/* As "#FF0000,red" does in a table of two columns. */
static gboolean fits_table(const DupSurvey *survey, const DupShape *shape)
{
    return shape->filled > 1 && !shape->wording.is_label && !shape->wording.is_comment &&
           shape->cells == survey->shapes[survey->count - 1].cells;
}

static gboolean are_comments(const DupSurvey *survey, const DupShape *a, const DupShape *b)
{
    if (!a->wording.is_marked || !b->wording.is_marked ||
        (fits_table(survey, a) && fits_table(survey, b)))
        return FALSE;
    return MIN(a->filled, b->filled) < 3 || a->cells != b->cells;
}

/* A mark alone makes no comment, unless it is on a run of short or uneven lines, above rows of
 * several cells that lack it. */
void dup_mark_comments(DupSurvey *survey)
{
    DupShape *shapes = survey->shapes;
    guint marked = 0;
    for (guint i = survey->count / 2; i < survey->count; i++)
        marked += shapes[i].wording.is_marked || shapes[i].cells == 1;
    for (guint i = 1; marked * 4 < survey->count && i < survey->count; i++)
        if (are_comments(survey, &shapes[i - 1], &shapes[i]))
            shapes[i - 1].wording.is_comment = shapes[i].wording.is_comment = TRUE;
}

static void mark_by_wording(const DupSurvey *survey, DupShape *shape)
{
    const DupWording *wording = &shape->wording;
    gboolean is_full = shape->filled > 2 && shape->filled >= survey->usual_filled &&
                       shape->cells == survey->usual_cells;
    shape->is_note =
        wording->is_comment || (wording->is_rule && !shape->values) ||
        (wording->is_label && !is_full) ||
        (shape->filled == 1 && wording->words >= SENTENCE_WORDS && !wording->is_question);
    shape->is_setting = shape->topic == DUP_TOPIC_SETTING &&
                        shape->filled <= MOST_CELLS_OF_SETTING &&
                        (shape->values || shape->filled < survey->usual_filled);
}

static gboolean comes_again(const DupSurvey *survey, guint row)
{
    for (guint other = row + 1; other < survey->count; other++)
        if (survey->shapes[other].used == survey->shapes[row].used &&
            dup_survey_cells_match(survey, row, 0, other, 0) &&
            dup_survey_cells_match(survey, row, 1, other, 1))
            return TRUE;
    return FALSE;
}

/* Many a log opens with the particulars of its station or instrument: names such as "latitude" over
 * one row of values, unlike any of the table that follows. */
static gboolean are_particulars(const DupSurvey *survey, guint row, gboolean are_expected)
{
    guint end = row + 2 + ROWS_UNDER_PARTICULARS;
    if (end > survey->count)
        return FALSE;
    const DupShape *names = &survey->shapes[row], *values = names + 1, *next = names + 2;
    if (names->values || names->filled < 3 || !values->values || values->after_gap || next->values)
        return FALSE;
    gboolean is_other_width =
        next[1].cells != values->cells && next[1].cells == survey->usual_cells;
    if (!are_expected && dup_survey_count_topics(survey, row, DUP_TOPIC_SETTING) == 0)
        return names->filled >= MANY_PARTICULARS && is_other_width && !next->after_gap &&
               next->filled > 1 && next->cells == next[1].cells && next[1].values;
    if (dup_survey_starts_anew(survey, row + 2))
        return !comes_again(survey, row);
    for (const DupShape *shape = next + 1; shape < survey->shapes + end; shape++)
        if (shape->cells == names->cells && shape->used == values->used &&
            shape->words == values->words)
            return FALSE;
    return is_other_width || dup_survey_count_topics(survey, row + 2, DUP_TOPIC_FIELD) > 1;
}

void dup_mark_notes(DupSurvey *survey)
{
    for (guint row = 0; row < survey->count; row++)
        mark_by_wording(survey, &survey->shapes[row]);
}

void dup_mark_particulars(DupSurvey *survey)
{
    guint first = dup_survey_pass_titles(survey, 0);
    for (guint row = first; are_particulars(survey, row, row > first);
         row = dup_survey_pass_titles(survey, row))
        survey->shapes[row].is_note = survey->shapes[row + 1].is_note = TRUE;
}

gboolean dup_may_be_title_of_list(const DupShape *shape)
{
    guint least_words = shape->topic == DUP_TOPIC_FIELD ? DUP_PROSE_WORDS + 1 : DUP_PROSE_WORDS;
    return shape->is_note || (shape->wording.words >= least_words && !shape->wording.is_question);
}
