#include "input/layout/readings.h"

#define SURE_RUN_OF_READINGS 12
#define FEWEST_READINGS 3

static gboolean is_reading(const DupSurvey *survey, const DupShape *shape)
{
    if (shape->is_note || shape->filled < 2)
        return FALSE;
    return shape->starts_with_value || dup_count_columns(shape->values) * 2 > shape->filled ||
           (shape->values && shape->filled > 3 && shape->cells == survey->usual_cells);
}

guint dup_find_readings(const DupSurvey *survey)
{
    for (guint row = 0, run = 0; row < survey->count; row++) {
        const DupShape *shape = &survey->shapes[row];
        gboolean goes_on =
            run > 0 && (shape[-1].cells == shape->cells || dup_shapes_are_alike(shape - 1, shape));
        run = !is_reading(survey, shape) ? 0 : goes_on ? run + 1 : 1;
        if (run >= (row + 1 == survey->count ? FEWEST_READINGS : SURE_RUN_OF_READINGS))
            return row + 1 - run;
    }
    return 0;
}

static gboolean is_all_units(const DupSurvey *survey, guint row)
{
    for (guint i = 0; i < survey->shapes[row].cells; i++)
        if (!dup_glance_is_unit(dup_survey_cell(survey, row, i)))
            return FALSE;
    return TRUE;
}

/* As "Time" and "Current (A)" are. */
static gboolean are_both_names(const DupSurvey *survey, guint row)
{
    for (guint i = 0; i < 2; i++) {
        DupText cell = dup_survey_cell(survey, row, i);
        if (!dup_glance_topic(cell) && !dup_glance_has_unit(cell))
            return FALSE;
    }
    return TRUE;
}

guint dup_find_top_of_header(const DupSurvey *survey, guint readings)
{
    guint row = readings;
    while (row > 0 && survey->shapes[row - 1].filled == 1 &&
           (survey->shapes[row - 1].wording.is_rule || survey->shapes[row - 1].wording.is_marked))
        row--;
    if (row == 0 || survey->shapes[row - 1].filled < 2 || survey->shapes[row - 1].numbers)
        return row;
    if (is_all_units(survey, row - 1))
        return row - MIN(row, 2);
    const DupShape *last = &survey->shapes[row - 1];
    gboolean ends_pairs = row > 1 && last[1].after_gap && !last->after_gap && last[-1].filled > 1;
    return ends_pairs && !are_both_names(survey, row - 1) ? row : row - 1;
}
