#include "input/layout/bars.h"

#include "input/layout/notes.h"
#include "input/layout/tables.h"

#define MOST_TIERS 4
#define MOST_LIST_TITLES 2
#define MOST_LINES_ABOVE_LIST 4
#define FEWEST_ROWS_BELOW 3
#define COMPARED_ITEMS 20

/* The header of a table that goes on after a break, or of a second like it. */
static gboolean repeats_earlier_row(const DupSurvey *survey, guint row)
{
    guint cells = survey->shapes[row].cells;
    for (guint other = 0; other < row && survey->shapes[row].filled > 2; other++) {
        guint same = 0;
        while (same < cells && dup_survey_cells_match(survey, row, same, other, same))
            same++;
        if (same == cells && survey->shapes[other].cells == cells)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_deep_in_table(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    if (row < MOST_TIERS || shape->filled < 3)
        return FALSE;
    for (const DupShape *above = shape - MOST_TIERS; above < shape; above++)
        if (above[1].after_gap || above->is_note || above->is_setting ||
            above->used != shape->used || above->words != shape->words)
            return FALSE;
    return TRUE;
}

/* Printed tables number their columns below the header. */
static gboolean numbers_columns(const DupShape *shape)
{
    const DupShape *above = shape - 1;
    return shape->filled > 3 && shape->numbers == shape->used && !shape->after_gap &&
           dup_count_columns(above->words) > 2 && !above->is_note && !above->numbers &&
           (above->used & ~shape->used) == 0 && above->filled * 2 > shape->filled;
}

/* In a table of words, nothing in its shape sets a row apart from the one above. */
static gboolean goes_on_in_words(const DupShape *shape)
{
    const DupShape *above = shape - 1;
    return !shape->after_gap && !above->is_note && !above->values && above->filled > 1 &&
           above->used == shape->used && above->is_spaced == shape->is_spaced;
}

/* "Trend,rising" is a row under "Year,Rain", although only values follow it. */
static gboolean is_under_first_pair(const DupSurvey *survey, const DupShape *shape)
{
    const DupShape *top = survey->shapes;
    for (const DupShape *above = top; above < shape; above++)
        if (above->is_note || above[1].after_gap || above->used != shape->used ||
            (above > top && above->topic == DUP_TOPIC_SETTING))
            return FALSE;
    return top->filled == 2 && top->topic && !top->values && shape - top > 1;
}

/* The table after the gap has a header of its own. */
static gboolean is_last_of_table(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    return !shape->after_gap && shape->filled > 1 && shape[-1].used == shape->used &&
           !shape[-1].is_note && dup_survey_starts_anew(survey, row + 1);
}

/* With one column, a blank item looks like the gap below a title. So the lines above must be worded
 * as titles, and the candidate as a name. */
static gboolean may_head_list(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *top = survey->shapes, *shape = top + candidate->row;
    gboolean names_values = candidate->contrast.names > 0;
    /* The last comment heads a list only if nothing else could. */
    if (shape->wording.is_comment && shape + 1 < top + survey->count && shape[1].words)
        return FALSE;
    /* Comments and rules end a preamble only if the text opens as one. A list may have them too. */
    if ((shape[-1].wording.is_comment || shape[-1].wording.is_rule) &&
        (top->is_note || top->wording.is_marked)) {
        /* "# of items" and "% done" only look like comments. */
        gboolean may_be_name = candidate->row == 1 && top->used == 1 &&
                               strchr("#%", dup_survey_cell(survey, 0, 0).data[0]);
        return !may_be_name || candidate->has_field_word;
    }
    /* Over rows of several cells it is a subheading, unless it has a blank corner beside it. */
    if (candidate->lone_below < 0.5)
        return shape->used != 1 && names_values;
    if (!names_values && !(candidate->has_field_word && shape->after_gap))
        return FALSE;
    guint items = 0;
    for (const DupShape *above = top; above < shape; above++) {
        if (!dup_may_be_title_of_list(above) &&
            !(names_values && candidate->has_field_word && candidate->row == 1))
            return FALSE;
        items += !above->is_note;
    }
    /* A list with blank items has gaps all over. */
    for (guint i = 2; i < COMPARED_ITEMS && candidate->row + i + 2 < survey->count; i++)
        if (shape[i].after_gap && !shape[i].is_note && items > 0)
            return FALSE;
    return items <= MOST_LIST_TITLES;
}

static gboolean have_one_form(const DupShape *a, const DupShape *b)
{
    return a->cells == b->cells && a->used == b->used && a->values == b->values &&
           a->is_note == b->is_note && a->is_spaced == b->is_spaced;
}

/* Whatever sets a line apart as a note, the items of a list may have it too. So unless a gap or a
 * mark ends them, the lines above are skipped only for a table of some length, and only if few
 * below have their form. */
static gboolean skips_like_lines(const DupSurvey *survey, const DupCandidate *candidate)
{
    guint row = candidate->row;
    const DupShape *top = survey->shapes, *header = top + row, *above = header - 1;
    if (above->wording.is_rule || above->wording.is_comment)
        return FALSE;
    guint below = MIN(survey->count - row - 1, COMPARED_ITEMS), like = 0, lines = 0;
    for (const DupShape *shape = header + 1; shape <= header + below; shape++)
        like += have_one_form(shape, top);
    for (const DupShape *shape = top; shape < header; shape++)
        lines += have_one_form(shape, top);
    return (like * 3 > below || candidate->body_rows < FEWEST_ROWS_BELOW) &&
           lines > (header->after_gap ? MOST_LINES_ABOVE_LIST : MOST_LIST_TITLES);
}

/* Whether the first row is as wide as a later one, and has as many names. */
static gboolean is_rivalled_by_first(const DupSurvey *survey, const DupShape *shape)
{
    const DupShape *top = survey->shapes;
    guint names = dup_survey_count_names(survey, 0);
    gboolean is_commented = top->wording.is_comment && shape == top + 1 && !shape->after_gap;
    return names > 2 && names + 1 >= shape->filled && top->cells == shape->cells && !top->values &&
           (!top->is_note || is_commented) && top->is_spaced == shape->is_spaced &&
           !top->is_setting;
}

static gboolean has_record_above(const DupSurvey *survey, const DupShape *header)
{
    for (const DupShape *shape = survey->shapes; shape < header; shape++)
        if (dup_is_record(shape) && shape->cells == header->cells)
            return TRUE;
    return FALSE;
}

/* "Full name" above "Smith, Ann", or "Menu" above "soup|rice|tea". */
static gboolean may_be_item_of_list(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *top = survey->shapes, *shape = top + candidate->row;
    if (top->cells > 1 || top->wording.is_marked || top->wording.is_label || shape->cells == 1)
        return FALSE;
    gboolean is_all_fields = candidate->clues[DUP_CLUE_FIELD_WORDS] == 1;
    if (!is_all_fields &&
        (candidate->lone_below > 0.3 ||
         (candidate->row > MOST_LINES_ABOVE_LIST && candidate->body_rows < FEWEST_ROWS_BELOW)))
        return TRUE;
    if (top[1].after_gap || shape->after_gap)
        return FALSE;
    if (shape->is_spaced)
        return candidate->row > 1 || !is_all_fields;
    return !candidate->has_field_word && candidate->contrast.names == 0 && !top->is_note &&
           (candidate->row == 1 || !dup_may_be_title_of_list(top));
}

/* Whether the rows around a candidate fill now fewer cells and now more. With `to_the_left`, only
 * rows without holes count, as baskets and synonyms are. */
static gboolean is_amid_uneven_rows(const DupSurvey *survey, guint row, gboolean to_the_left)
{
    guint end = MIN(survey->count, row + COMPARED_ITEMS), first = end - MIN(end, COMPARED_ITEMS);
    guint steps = 0;
    for (const DupShape *shape = survey->shapes + first + 1; shape < survey->shapes + end; shape++)
        steps += shape->filled != shape[-1].filled && !(to_the_left && dup_has_holes(shape));
    return steps >= FEWEST_ROWS_BELOW && steps * 5 >= (end - first - 1) * 2;
}

/* Among ragged or sparse rows of words, one of the fullest fits the rest as a header would. */
static gboolean skips_uneven_rows(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *top = survey->shapes;
    guint near = 0, near_wide = 0, wide = 0;
    gboolean is_near = TRUE;
    for (guint row = candidate->row; row-- > 0;) {
        const DupShape *above = top + row;
        is_near &= !above[1].after_gap;
        if (above->is_note)
            continue;
        near += is_near && (above->filled > 1 || (above == top && candidate->lone_below > 0));
        gboolean is_wide = dup_count_columns(above->words | above->values) > 2;
        near_wide += is_near && is_wide;
        wide += (guint)is_wide;
    }
    if (near_wide > MOST_TIERS ||
        (near_wide > 0 && is_amid_uneven_rows(survey, candidate->row, FALSE)))
        return TRUE;
    return (near > 0 || wide > 1) && is_amid_uneven_rows(survey, candidate->row, TRUE);
}

gboolean dup_is_barred(const DupSurvey *survey, const DupCandidate *candidate)
{
    guint row = candidate->row;
    const DupShape *shape = &survey->shapes[row];
    DupContrast contrast = candidate->contrast;
    if (row == 0)
        return FALSE;
    if (shape->wording.is_rule || is_deep_in_table(survey, row) || is_last_of_table(survey, row) ||
        repeats_earlier_row(survey, row) || numbers_columns(shape))
        return TRUE;
    if (shape->filled == 1 && !may_head_list(survey, candidate))
        return TRUE;
    /* One word among values may be "unknown", and no name. */
    if (contrast.names < 2 &&
        (contrast.alike > contrast.names || is_rivalled_by_first(survey, shape) ||
         skips_like_lines(survey, candidate) || may_be_item_of_list(survey, candidate)))
        return TRUE;
    if ((contrast.names < 2 || contrast.names * 4 < shape->filled) &&
        skips_uneven_rows(survey, candidate))
        return TRUE;
    if (candidate->has_field_word)
        return FALSE;
    if ((contrast.names == 0 && goes_on_in_words(shape)) || is_under_first_pair(survey, shape))
        return TRUE;
    if (contrast.names < 2 && has_record_above(survey, shape))
        return TRUE;
    return dup_opens_with_field_names(survey) &&
           (contrast.names < 4 || candidate->clues[DUP_CLUE_DISTINCT] < 1);
}
