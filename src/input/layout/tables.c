#include "input/layout/tables.h"

#define SURE_RUN_OF_RECORDS 12
#define SURE_RUN_OF_FULL_ROWS 40
#define ROWS_OF_TABLE 3 /* of which any may be its header */
#define MOST_NAMES_OVER_ONE_ROW 4
#define MOST_OPENING_LINES 6

gboolean dup_is_record(const DupShape *shape)
{
    if (shape->is_note || shape->wording.is_marked)
        return FALSE;
    return shape->starts_with_value ||
           (shape->filled > 2 && dup_count_columns(shape->values) > (shape->topic ? 1 : 0));
}

/* Many a list of settings has one value among words in each line. */
static gboolean is_sure_record(const DupSurvey *survey, const DupShape *shape)
{
    return dup_is_record(shape) &&
           (shape->cells == survey->usual_cells || shape->starts_with_value ||
            dup_count_columns(shape->values) > 1);
}

static gboolean is_full(const DupSurvey *survey, const DupShape *shape)
{
    return !shape->is_note && shape->cells == survey->usual_cells && shape->filled > 2 &&
           shape->filled * 4 >= survey->usual_filled * 3;
}

static guint find_run_of_records(const DupSurvey *survey, guint from)
{
    guint records = 0, full = 0;
    for (guint row = from; row < survey->count; row++) {
        const DupShape *shape = &survey->shapes[row];
        gboolean goes_on = records > 0 && dup_shapes_are_alike(shape - 1, shape);
        records = !is_sure_record(survey, shape) ? 0 : goes_on ? records + 1 : 1;
        full = is_full(survey, shape) ? full + 1 : 0;
        if (records == SURE_RUN_OF_RECORDS || (row + 1 == survey->count && records > 1))
            return row + 1 - records;
        /* A header of words is one of such a run, and may be any of them. */
        if (full == SURE_RUN_OF_FULL_ROWS)
            return row;
    }
    return survey->count;
}

guint dup_find_main_records(const DupSurvey *survey)
{
    guint first = find_run_of_records(survey, 0), row = first;
    while (row < survey->count && survey->shapes[row].cells != survey->usual_cells)
        row++;
    return row == first || row == survey->count ? first : find_run_of_records(survey, row);
}

/* "Gain,high" could be a header, but is more likely a setting. */
static gboolean is_row_of_names(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    if (shape->values || shape->topic == DUP_TOPIC_SETTING ||
        dup_survey_count_names(survey, row) < shape->filled)
        return FALSE;
    return shape->filled > 2 || !(shape->forms[1] & (DUP_FORM_DIGITS | DUP_FORM_PHRASE));
}

/* As "Taken,2020-01-05 10:30". */
static gboolean is_stamp(const DupSurvey *survey, const DupShape *shape)
{
    DupText value = dup_survey_cell(survey, (guint)(shape - survey->shapes), 1);
    return !shape->starts_with_value && shape->forms[1] == DUP_FORM_DATE &&
           memchr(value.data, ':', value.size);
}

/* The rows that fill its columns, up to a gap. Under two names, only its wording or a third kind
 * of value tells a setting from a row. */
static guint count_rows_under(const DupSurvey *survey, guint row)
{
    const DupShape *header = &survey->shapes[row], *shape = header + 1;
    guint kinds = 0;
    for (; shape < survey->shapes + survey->count && !shape->after_gap; shape++) {
        kinds |= shape->forms[1] & ~DUP_FORM_STYLE & ~DUP_FORM_TEXT;
        gboolean is_like_setting = shape->topic || (kinds & (kinds - 1)) || is_stamp(survey, shape);
        if (shape->used != header->used || shape->is_note || shape->topic == DUP_TOPIC_SETTING ||
            (header->filled == 2 && is_like_setting))
            break;
    }
    return (guint)(shape - header - 1);
}

/* A key to a later table's columns has a row for each, which starts with its name there. */
static gboolean is_key_to_columns(const DupSurvey *survey, guint first, guint end)
{
    guint header = dup_survey_pass_titles(survey, end), named = 0;
    if (header == survey->count || survey->shapes[first].numbers ||
        !(survey->shapes[first].used & 1))
        return FALSE;
    for (guint row = first; row < MIN(end, first + ROWS_OF_TABLE); row++)
        for (guint i = 0; i < MIN(survey->shapes[header].cells, DUP_SURVEYED_COLUMNS); i++)
            named += dup_survey_cells_match(survey, row, 0, header, i);
    return named > 1;
}

static gboolean heads_one_row(const DupSurvey *survey, guint row)
{
    return row + 2 < survey->count && !survey->shapes[row].values &&
           !survey->shapes[row + 1].after_gap && survey->shapes[row + 2].after_gap;
}

/* Whether names over one row are those of a station's or a run's particulars, which often come in
 * several such blocks. */
static gboolean are_particulars(const DupSurvey *survey, guint row)
{
    if (heads_one_row(survey, dup_survey_pass_titles(survey, row + 2)))
        return TRUE;
    for (guint i = 0; i < MOST_NAMES_OVER_ONE_ROW; i++)
        if (dup_glance_topic(dup_survey_cell(survey, row, i)) == DUP_TOPIC_SETTING)
            return TRUE;
    return survey->shapes[row].filled > MOST_NAMES_OVER_ONE_ROW;
}

static gboolean heads_table(const DupSurvey *survey, guint row)
{
    const DupShape *header = &survey->shapes[row];
    guint rows = is_row_of_names(survey, row) ? count_rows_under(survey, row) : 0;
    guint end = row + 1 + rows;
    if (rows == 0 || is_key_to_columns(survey, row + 1, end))
        return FALSE;
    if (dup_survey_pass_titles(survey, end) == end && end < survey->count &&
        !header[rows + 1].after_gap)
        return rows > 1 && header[1].values && header[1].values == header[2].values;
    return rows > 1 || (row == dup_survey_pass_titles(survey, 0) && !are_particulars(survey, row));
}

DupOpening dup_find_opening_table(const DupSurvey *survey)
{
    guint row = dup_survey_pass_titles(survey, 0);
    while (row < MIN(survey->count, MOST_OPENING_LINES)) {
        if (heads_table(survey, row)) {
            guint rows = MIN(1 + count_rows_under(survey, row), ROWS_OF_TABLE);
            return (DupOpening){row + rows, rows > 2 && survey->shapes[row].filled > 2};
        }
        for (row++; row < survey->count && !survey->shapes[row].after_gap;)
            row++;
        row = dup_survey_pass_titles(survey, row);
    }
    return (DupOpening){0};
}

guint dup_find_limit_of_titles(const DupSurvey *survey, DupOpening opening)
{
    return MIN(opening.is_sure ? opening.end : survey->count,
               find_run_of_records(survey, 0) + DUP_TIERS_LIKE_RECORDS);
}
