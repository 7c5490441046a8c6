#include "input/layout/bars.h"

#include "input/layout/notes.h"

#define MOST_LIST_TITLES 2
#define MOST_LINES_ABOVE_LIST 4
#define MOST_WORDS_OF_NAME 8

#define COMPARED_ITEMS 20
#define EVEN_SHARE 0.9

static gboolean ends_preamble(const DupShape *shape)
{
    return shape->wording.is_rule || shape->wording.is_comment;
}

/* In a table of words, nothing in its shape sets a row apart from the one above. */
static gboolean goes_on_in_words(const DupShape *shape)
{
    const DupShape *above = shape - 1;
    return !shape->after_gap && !ends_preamble(above) && !above->values && above->filled > 1 &&
           above->used == shape->used && above->is_spaced == shape->is_spaced;
}

static gboolean have_one_form(const DupShape *a, const DupShape *b)
{
    return a->cells == b->cells && a->used == b->used && a->values == b->values &&
           a->is_note == b->is_note && a->is_spaced == b->is_spaced;
}

/* A row of words that recur below it is no header, so the wide row just above may well be one. */
static gboolean is_first_below_header(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *shape = &survey->shapes[candidate->row], *above = shape - 1;
    return !shape->values && candidate->clues[DUP_CLUE_RECURS] > 0 && !shape->after_gap &&
           !above->is_note && above->cells == shape->cells && above->filled * 2 > shape->filled;
}

/* Whatever sets a line apart as a note, the items of a list may have it too. So unless a gap or a
 * mark ends them, the lines above are skipped only for a table that has rows, and only if few
 * below have their form. */
static gboolean skips_like_lines(const DupSurvey *survey, const DupCandidate *candidate)
{
    guint row = candidate->row;
    const DupShape *top = survey->shapes, *header = top + row, *above = header - 1;
    if (ends_preamble(above))
        return FALSE;
    guint below = MIN(survey->count - row - 1, COMPARED_ITEMS), like = 0, lines = 0;
    for (const DupShape *shape = header + 1; shape <= header + below; shape++)
        like += have_one_form(shape, top);
    for (const DupShape *shape = top; shape < header; shape++)
        lines += have_one_form(shape, top);
    return (like * 3 > below || below == 0) &&
           lines > (header->after_gap ? MOST_LINES_ABOVE_LIST : MOST_LIST_TITLES);
}

/* Whether the first row is as wide as a later one, and has as many names. */
static gboolean is_rivalled_by_first(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *top = survey->shapes, *shape = top + candidate->row;
    gboolean may_be_row = candidate->contrast.names == 0 && !dup_has_field_word(candidate);
    guint names = dup_survey_count_names(survey, 0);
    gboolean is_commented = top->wording.is_comment && shape == top + 1 && !shape->after_gap;
    return names > 2 && names + 1 >= shape->filled && top->cells == shape->cells && !top->values &&
           (!top->is_note || is_commented) && top->is_spaced == shape->is_spaced &&
           (top->topic != DUP_TOPIC_SETTING || may_be_row);
}

/* As "id" over an item. */
static gboolean opens_with_name_of_list(const DupSurvey *survey)
{
    const DupShape *top = survey->shapes;
    return top->cells == 1 && top->topic == DUP_TOPIC_FIELD && top->wording.words == 1 &&
           !top->wording.is_marked && !top->is_note && !top[1].after_gap;
}

/* With one column, "# of items" looks like a comment, and a blank item like the gap below a title.
 * But a list with blank items has gaps all over. */
static gboolean may_be_item(const DupSurvey *survey, const DupCandidate *candidate)
{
    guint row = candidate->row;
    const DupShape *shape = &survey->shapes[row];
    gboolean is_too_long_for_name = row > 1 || shape[-1].wording.words > MOST_WORDS_OF_NAME;
    if (shape->filled > 1 || (is_too_long_for_name && ends_preamble(shape - 1)))
        return FALSE;
    for (guint i = row + 1; i < MIN(survey->count, row + COMPARED_ITEMS); i++)
        if (survey->shapes[i].after_gap && !survey->shapes[i].is_note)
            return TRUE;
    for (const DupShape *above = survey->shapes; shape->words && above < shape; above++)
        if (!above->is_note && !(dup_may_be_title_of_list(above) && dup_has_field_word(candidate)))
            return TRUE;
    return !shape->after_gap && !dup_has_field_word(candidate) && (row == 1 || shape->words);
}

gboolean dup_is_barred(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *shape = &survey->shapes[candidate->row];
    /* Two words over columns of values are proof enough. One may be "unknown", and no name. */
    if (candidate->row == 0 || candidate->contrast.names > 1)
        return FALSE;
    if (is_rivalled_by_first(survey, candidate) || skips_like_lines(survey, candidate))
        return TRUE;
    if (candidate->contrast.names == 0 && may_be_item(survey, candidate))
        return TRUE;
    if (dup_has_field_word(candidate))
        return FALSE;
    if (opens_with_name_of_list(survey) && candidate->clues[DUP_CLUE_BELOW_AS_WIDE] < EVEN_SHARE)
        return TRUE;
    return candidate->contrast.names == 0 &&
           (goes_on_in_words(shape) || is_first_below_header(survey, candidate));
}
