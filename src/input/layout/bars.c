#include "input/layout/bars.h"

#define SURE_RUN_OF_RECORDS 12
#define SURE_RUN_OF_FULL_ROWS 40
#define RECORDS_OF_TABLE 2
#define MOST_OPENING_LINES 6
#define MOST_TIERS 4
#define MOST_LIST_TITLES 2
#define MOST_LINES_ABOVE_LIST 4
#define FEWEST_ROWS_BELOW 3
#define COMPARED_ITEMS 20

/* More than a name with its value. */
static gboolean is_record(const DupShape *shape)
{
    if (shape->is_note || shape->wording.is_marked)
        return FALSE;
    return shape->starts_with_value ||
           (shape->filled > 2 && dup_count_columns(shape->values) > (shape->topic ? 1 : 0));
}

static gboolean is_full(const DupSurvey *survey, const DupShape *shape)
{
    return !shape->is_note && shape->cells == survey->usual_cells && shape->filled > 2 &&
           shape->filled * 4 >= survey->usual_filled * 3;
}

guint dup_find_run_of_records(const DupSurvey *survey, guint from)
{
    guint records = 0, full = 0;
    for (guint row = from; row < survey->count; row++) {
        const DupShape *shape = &survey->shapes[row];
        gboolean goes_on = records > 0 && dup_shapes_are_alike(shape - 1, shape);
        records = !is_record(shape) ? 0 : goes_on ? records + 1 : 1;
        full = is_full(survey, shape) ? full + 1 : 0;
        if (records == SURE_RUN_OF_RECORDS || (row + 1 == survey->count && records > 1))
            return row + 1 - records;
        if (full == SURE_RUN_OF_FULL_ROWS)
            return row;
    }
    return survey->count;
}

/* Under two names, only its wording or a change in the kind of value tells a setting from a row. */
static gboolean is_like_setting(const DupShape *header, const DupShape *shape)
{
    gboolean is_odd = shape > header + 1 &&
                      (shape->words != shape[-1].words || shape->numbers != shape[-1].numbers);
    return shape->topic == DUP_TOPIC_SETTING || (shape->topic && !header->topic) || is_odd;
}

static gboolean is_row_under(const DupShape *header, const DupShape *shape)
{
    if (shape->cells > header->cells || shape->filled > header->filled + 1)
        return FALSE;
    gboolean has_holes = (header->used & (header->used + 1)) != 0;
    if (header->filled > 2 && !header->values && !(header->is_setting && has_holes))
        return !shape->wording.is_label || (shape->values && !header->wording.is_label);
    if (shape->starts_with_value)
        return TRUE;
    return shape->filled > 1 && !shape->is_note &&
           ((shape->filled > 2 && !header->is_setting) || !is_like_setting(header, shape));
}

static gboolean is_small_table(const DupSurvey *survey, guint first, guint end)
{
    const DupShape *header = &survey->shapes[first];
    guint rows = end - first - 1, fitting = 0, values = 0, details = 0;
    for (const DupShape *shape = header + 1; shape <= header + rows; shape++) {
        fitting += (guint)is_row_under(header, shape);
        values += shape->values != 0;
        details +=
            shape->topic || shape->is_note || shape->filled < 2 || shape->cells > header->cells;
    }
    /* Values in its first row must be periods, or the first of several like records. */
    if (header->values && (values < 2 || (header->filled < 3 && !header[1].starts_with_value)))
        return FALSE;
    if (header->filled == 2 && header->topic == DUP_TOPIC_SETTING)
        return rows > 1 && fitting == rows;
    return fitting * 3 > rows * 2 || (rows > 0 && details == 0);
}

/* As their header, or as the first of them. */
static gboolean heads_records(const DupSurvey *survey, guint row)
{
    const DupShape *header = &survey->shapes[row];
    for (guint i = 1; i <= RECORDS_OF_TABLE; i++)
        if (row + i == survey->count || !is_record(&header[i]) || header[i].cells != header->cells)
            return FALSE;
    return header->values ? is_record(header) && dup_shapes_are_alike(header, header + 1)
                          : !header->is_setting;
}

guint dup_find_end_of_opening_table(const DupSurvey *survey)
{
    guint first = dup_survey_pass_titles(survey, 0);
    while (first < MIN(survey->count, MOST_OPENING_LINES)) {
        if (heads_records(survey, first))
            return first + 1 + RECORDS_OF_TABLE;
        guint end = first + 1;
        while (end < survey->count && !survey->shapes[end].after_gap)
            end++;
        if (is_small_table(survey, first, end))
            return end;
        first = dup_survey_pass_titles(survey, end);
    }
    return survey->count;
}

gboolean dup_opens_with_field_names(const DupSurvey *survey)
{
    const DupShape *top = survey->shapes;
    if (top->topic != DUP_TOPIC_FIELD || top->values || top->is_note)
        return FALSE;
    return top->filled == 1 ? top->wording.words == 1
                            : dup_survey_count_topics(survey, 0, DUP_TOPIC_FIELD) * 2 > top->filled;
}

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

/* The table after the gap has a header of its own. */
static gboolean is_last_of_table(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    return !shape->after_gap && shape->filled > 1 && shape[-1].used == shape->used &&
           !shape[-1].is_note && dup_survey_starts_anew(survey, row + 1);
}

/* With one column, only wording and a gap set titles apart. */
static gboolean may_head_list(const DupSurvey *survey, const DupCandidate *candidate)
{
    const DupShape *top = survey->shapes, *shape = top + candidate->row;
    if (shape[-1].wording.is_comment || shape[-1].wording.is_rule)
        return TRUE;
    /* Over rows of several cells it is a subheading, unless it has a blank corner beside it. */
    if (candidate->lone_below < 0.5)
        return shape->used != 1 && candidate->contrast.names > 0;
    if (candidate->contrast.names == 0 &&
        (!shape->after_gap || shape->wording.words > DUP_PROSE_WORDS))
        return FALSE;
    guint items = 0;
    for (const DupShape *above = top; above < shape; above++) {
        if (above->wording.words == 1 && !above->is_note && candidate->contrast.names == 0)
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

/* Whether the first row has all that a later one has of a header, but for contrast. */
static gboolean is_rivalled_by_first(const DupSurvey *survey, const DupShape *shape)
{
    const DupShape *top = survey->shapes;
    guint names = dup_survey_count_names(survey, 0);
    return names > 2 && names + 1 >= shape->filled && top->cells == shape->cells && !top->values &&
           !top->is_note && !top->is_spaced && !top->is_setting;
}

static gboolean has_record_above(const DupSurvey *survey, const DupShape *header)
{
    for (const DupShape *shape = survey->shapes; shape < header; shape++)
        if (is_record(shape) && shape->cells == header->cells)
            return TRUE;
    return FALSE;
}

gboolean dup_is_barred(const DupSurvey *survey, const DupCandidate *candidate)
{
    guint row = candidate->row;
    const DupShape *shape = &survey->shapes[row];
    DupContrast contrast = candidate->contrast;
    if (row == 0)
        return FALSE;
    if (shape->wording.is_rule || is_deep_in_table(survey, row) || is_last_of_table(survey, row) ||
        repeats_earlier_row(survey, row))
        return TRUE;
    if (shape->filled == 1 && !may_head_list(survey, candidate))
        return TRUE;
    /* One word among values may be "unknown", and no name. */
    if (contrast.names < 2 &&
        (contrast.alike > contrast.names || is_rivalled_by_first(survey, shape) ||
         skips_like_lines(survey, candidate)))
        return TRUE;
    if (candidate->has_field_word)
        return FALSE;
    if (contrast.names < 2 && has_record_above(survey, shape))
        return TRUE;
    return dup_opens_with_field_names(survey) &&
           (contrast.names < 4 || candidate->clues[DUP_CLUE_DISTINCT] < 1);
}
