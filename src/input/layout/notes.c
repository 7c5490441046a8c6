#include "input/layout/notes.h"

#define SENTENCE_WORDS 5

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

void dup_mark_notes(DupSurvey *survey)
{
    for (guint row = 0; row < survey->count; row++) {
        DupShape *shape = &survey->shapes[row];
        const DupWording *wording = &shape->wording;
        gboolean is_full = shape->filled > 2 && shape->filled >= survey->usual_filled &&
                           shape->cells == survey->usual_cells;
        shape->is_note =
            wording->is_comment || (wording->is_rule && !shape->values) ||
            (wording->is_label && !is_full) ||
            (shape->filled == 1 && wording->words >= SENTENCE_WORDS && !wording->is_question);
    }
}

gboolean dup_may_be_title_of_list(const DupShape *shape)
{
    guint least_words = shape->topic == DUP_TOPIC_FIELD ? DUP_PROSE_WORDS + 1 : DUP_PROSE_WORDS;
    return shape->is_note || (shape->wording.words >= least_words && !shape->wording.is_question);
}
