#include "input/layout/headless.h"

#include "input/layout/body.h"
#include "input/layout/tables.h"

#define FEWEST_NOTES_OF_FORMAT 5
#define MOST_PARTS_OF_NOTE 4
#define LONGEST_FIRST_GROUP 7 /* bytes: a minus, a currency sign and three digits */

static gboolean may_be_in_table(const DupShape *shape, const DupShape *record)
{
    if (shape->is_note || shape->cells != record->cells)
        return FALSE;
    gboolean is_as_full = shape->filled > 2 && shape->filled * 2 > record->filled;
    gboolean is_alike = dup_shapes_are_alike(shape, record) &&
                        (shape->numbers & record->numbers) == record->numbers;
    gboolean is_sparse_record =
        shape->values && !shape->words && record - shape <= DUP_MOST_ROWS_BEFORE_BODY;
    return is_alike || is_sparse_record || (is_as_full && !shape->is_setting);
}

/* Over two columns, a setting of two words would pass for names. It gives itself away if it is one
 * of a run that has values, or that a line such as "DATA" ends. */
static gboolean ends_settings(const DupShape *shape, const DupShape *record)
{
    if (shape->filled != 2 || shape[-1].filled != 2 || shape->after_gap)
        return FALSE;
    return (shape + 1 < record && shape[1].used == 1 && shape[1].words) ||
           (record->filled == 2 && shape->words && shape->values && shape[-1].values);
}

/* A header may be worded as a note: "Columns=time,heat,flow,..." or "Unnamed: 0,name". */
static gboolean is_mere_note(const DupSurvey *survey, const DupShape *shape, const DupShape *record)
{
    if (shape->is_listed)
        return TRUE;
    if (shape->cells != record->cells) {
        guint words = dup_count_columns(shape->words);
        gboolean has_names =
            words > MOST_PARTS_OF_NOTE || (words >= record->filled && !shape->is_spaced);
        return shape->is_note && !(has_names && shape + 1 == record);
    }
    if (!shape->wording.is_label || shape->filled > 2 || shape == survey->shapes)
        return FALSE;
    return shape->values || shape + 1 < record || record->after_gap ||
           (shape[-1].wording.is_label && shape[-1].used == shape->used);
}

static gboolean has_header_above(const DupSurvey *survey, guint records)
{
    DupBody body = dup_body_below(survey, records - 1);
    const DupShape *record = &survey->shapes[records];
    for (guint row = records; row-- > 0 && records - row <= DUP_MOST_ROWS_BEFORE_BODY + 1;) {
        const DupShape *shape = &survey->shapes[row];
        if (shape->used == 1 || is_mere_note(survey, shape, record))
            continue;
        DupContrast contrast = dup_body_contrast(&body, survey, row);
        gboolean has_names = contrast.names > MIN(contrast.alike, 1) || !shape->values || row == 0;
        if (row > 0 && ends_settings(shape, record) && (shape + 1 < record || !has_names))
            return FALSE;
        if (has_names && dup_body_cover(&body, shape) > 0.4)
            return TRUE;
    }
    return FALSE;
}

static gboolean opens_with_header(const DupSurvey *survey)
{
    const DupShape *top = survey->shapes;
    return dup_opens_with_field_names(survey) ||
           (top->filled > 2 && !top->values && !top->is_note && !top->is_setting &&
            !top->is_spaced);
}

static gboolean is_worded_as_preamble(const DupShape *shape)
{
    return shape->is_note || shape->wording.is_marked ||
           (shape->filled == 1 ? shape->wording.words >= DUP_PROSE_WORDS : shape->is_setting);
}

static gboolean is_title(const DupShape *shape)
{
    return shape->is_note && (shape->filled == 1 || shape->values || shape->wording.is_comment);
}

/* "Amount" above "1,5" or "1,234,567.80" */
static gboolean may_be_list(const DupSurvey *survey, guint records)
{
    const DupShape *record = &survey->shapes[records], *above = record - 1;
    if (survey->scan.dialect.delimiter != ',' || above->cells > 1 || above->wording.is_marked ||
        (above->wording.is_label && records > 1))
        return FALSE;
    DupText second = dup_survey_cell(survey, records, 1);
    const char *point = memchr(second.data, '.', second.size);
    gboolean has_thousands = (point ? (gsize)(point - second.data) : second.size) == 3 &&
                             dup_survey_cell(survey, records, 0).size <= LONGEST_FIRST_GROUP;
    return !record->words && (has_thousands || (record->cells == 2 && !point));
}

gboolean dup_is_headless(const DupSurvey *survey, guint records)
{
    const DupShape *record = survey->shapes + records;
    if (records == 0 || records == survey->count || record->filled < 2 || !dup_is_record(record))
        return FALSE;
    /* A single line above them is more likely a header that names too few columns. */
    if (records == 1 && !is_title(survey->shapes))
        return FALSE;
    /* Years or the numbers of wells make a header that is shaped like a record. */
    DupBody body = dup_body_below(survey, records);
    if (dup_body_contrast(&body, survey, records).names > 1)
        return FALSE;
    guint notes = 0, strays = 0;
    for (const DupShape *shape = survey->shapes; shape < record; shape++) {
        if (may_be_in_table(shape, record))
            return FALSE;
        notes += (guint)is_worded_as_preamble(shape);
        strays += !shape->is_note && shape->starts_with_value && shape->filled > 1;
    }
    /* One word above many notes is the name of a format, and not of a column. */
    if (opens_with_header(survey) &&
        (survey->shapes[0].filled > 1 || notes < FEWEST_NOTES_OF_FORMAT))
        return FALSE;
    return notes > 0 && !may_be_list(survey, records) && strays * 6 <= records &&
           !has_header_above(survey, records);
}
