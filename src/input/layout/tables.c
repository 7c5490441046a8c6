#include "input/layout/tables.h"

#define SURE_RUN_OF_RECORDS 12
#define SURE_RUN_OF_FULL_ROWS 40
#define RECORDS_OF_TABLE 2
#define FEWEST_AMOUNTS 3
#define MOST_OPENING_LINES 6

gboolean dup_is_record(const DupShape *shape)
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
        records = !dup_is_record(shape) ? 0 : goes_on ? records + 1 : 1;
        full = is_full(survey, shape) ? full + 1 : 0;
        if (records == SURE_RUN_OF_RECORDS || (row + 1 == survey->count && records > 1))
            return row + 1 - records;
        /* A header of words is one of such a run, and may be any of them. */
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
    if (shape->is_listed || shape->cells > header->cells || shape->filled > header->filled + 1)
        return FALSE;
    if (header->filled > 2 && !header->values && !(header->is_setting && dup_has_holes(header)))
        return !shape->wording.is_label || (shape->values && !header->wording.is_label);
    if (shape->starts_with_value)
        return TRUE;
    return shape->filled > 1 && !shape->is_note &&
           ((shape->filled > 2 && !header->is_setting) || !is_like_setting(header, shape));
}

/* As amounts by region are, whatever their first row and the words that stand in for some. */
static gboolean is_tally(const DupShape *first, const DupShape *end)
{
    guint amounts = 0;
    for (const DupShape *shape = first; shape < end; shape++) {
        if (shape->filled != 2 || shape->used != first->used || shape->is_note ||
            shape->topic == DUP_TOPIC_SETTING)
            return FALSE;
        amounts += shape->numbers && !shape->starts_with_value;
    }
    return amounts >= FEWEST_AMOUNTS;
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
        return fitting == rows && (rows > 1 || (rows == 1 && header[1].starts_with_value));
    return fitting * 3 > rows * 2 || (rows > 0 && details == 0);
}

/* Whether records follow a row that is either their header or one of them. */
static gboolean heads_records(const DupSurvey *survey, guint row)
{
    const DupShape *header = &survey->shapes[row];
    for (guint i = 1; i <= RECORDS_OF_TABLE; i++)
        if (row + i == survey->count || !dup_is_record(&header[i]) ||
            header[i].cells != header->cells)
            return FALSE;
    return header->values ? dup_is_record(header) && dup_shapes_are_alike(header, header + 1)
                          : !header->is_setting;
}

static gboolean heads_long_table(const DupSurvey *survey, guint row)
{
    const DupShape *header = &survey->shapes[row];
    for (guint i = 1; i <= SURE_RUN_OF_RECORDS; i++)
        if (row + i == survey->count || header[i].filled != header->filled || header[i].after_gap ||
            header[i].is_note || is_like_setting(header, &header[i]))
            return FALSE;
    return !header->values;
}

DupRowRange dup_find_opening_table(const DupSurvey *survey)
{
    guint first = dup_survey_pass_titles(survey, 0);
    while (first < MIN(survey->count, MOST_OPENING_LINES)) {
        if (heads_records(survey, first))
            return (DupRowRange){first, first + 1 + RECORDS_OF_TABLE};
        if (heads_long_table(survey, first))
            return (DupRowRange){first, first + SURE_RUN_OF_RECORDS};
        guint end = first + 1;
        while (end < survey->count && !survey->shapes[end].after_gap)
            end++;
        if (is_small_table(survey, first, end) ||
            is_tally(survey->shapes + first, survey->shapes + end))
            return (DupRowRange){first, end};
        first = dup_survey_pass_titles(survey, end);
    }
    return (DupRowRange){survey->count, survey->count};
}

gboolean dup_opens_with_field_names(const DupSurvey *survey)
{
    const DupShape *top = survey->shapes;
    /* "Title,Author" could be a setting, but settings seldom stand alone. */
    gboolean stands_alone = top->filled > 1 && survey->count > 1 && top[1].after_gap;
    if (top->values || top->is_note || (top->topic != DUP_TOPIC_FIELD && !stands_alone))
        return FALSE;
    return top->filled == 1 ? top->wording.words == 1
                            : dup_survey_count_topics(survey, 0, DUP_TOPIC_FIELD) * 2 > top->filled;
}
