#include "input/layout/candidates.h"

#include "input/layout/tables.h"

#define MOST_CANDIDATES 200 /* at each end */

/* Some formats write their header as the last comment, or as one with the table's cells. */
static gboolean is_mere_comment(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    return row > 0 && row + 1 < survey->count && shape->wording.is_comment &&
           shape[1].wording.is_comment &&
           (shape->cells == 1 || shape->cells != survey->usual_cells);
}

static guint find_usual_row(const DupSurvey *survey)
{
    for (guint row = 0; row < survey->count; row++)
        if (survey->shapes[row].cells == survey->usual_cells && !survey->shapes[row].is_note)
            return row;
    return 0;
}

GArray *dup_list_candidates(const DupSurvey *survey)
{
    guint run = dup_find_main_records(survey);
    guint end = MIN(survey->count, run + DUP_TIERS_LIKE_RECORDS);
    guint table = run < survey->count ? run : find_usual_row(survey);
    DupScene scene = {survey, run,
                      dup_body_below(survey, run < survey->count ? run : survey->count / 2)};
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(DupCandidate));
    for (guint row = 0; row < end; row++) {
        /* Of a very long preamble only the two ends matter. */
        gboolean is_near_table =
            row < table + DUP_TIERS_LIKE_RECORDS && row + MOST_CANDIDATES > table;
        if ((candidates->len >= MOST_CANDIDATES && !is_near_table) || is_mere_comment(survey, row))
            continue;
        DupCandidate candidate = dup_gather_clues(&scene, row);
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}
