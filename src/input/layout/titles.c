/* A title that is taken for the header is a nuisance that shows at once. A header or a row that is
 * taken for a title is lost. So rules first bar the rows that would lose too much, and only then do
 * the others compete on points. */
#include "input/layout/titles.h"

#include "input/layout/bars.h"
#include "input/layout/headless.h"
#include "input/layout/notes.h"
#include "input/layout/tables.h"

/* A rival within so many points of the best is worth a warning. */
#define CLOSE_POINTS 20
#define MOST_TITLES_TO_WARN_OF 3

/* A header's tiers of years or numbers may pass for the first records. */
#define TIERS_LIKE_RECORDS 2

/* Fitted to model-labelled files by logistic regression, each with its sign fixed beforehand, and
 * with a start that is too late costing far more than one that is too early. */
static const int points[DUP_CLUE_COUNT] = {
    [DUP_CLUE_NO_VALUES] = 11,
    [DUP_CLUE_DISTINCT] = 61,
    [DUP_CLUE_FIELD_WORDS] = 22,
    [DUP_CLUE_UNITS] = -53,
    [DUP_CLUE_LABEL] = -32,
    [DUP_CLUE_SETTING] = -53,
    [DUP_CLUE_SENTENCE] = -57,
    [DUP_CLUE_COVERS] = 70,
    [DUP_CLUE_NAMES_EACH_COLUMN] = 13,
    [DUP_CLUE_NAMES_VALUES] = 34,
    [DUP_CLUE_NAMES_ONLY_VALUES] = 20,
    [DUP_CLUE_OVERHANGS] = -33,
    [DUP_CLUE_RECURS] = -35,
    [DUP_CLUE_BODY_LONG] = 38,
    [DUP_CLUE_BODY_FULL] = 62,
    [DUP_CLUE_BODY_OF_DETAILS] = -53,
    [DUP_CLUE_FIRST] = 16,
    [DUP_CLUE_AFTER_GAP] = 9,
    [DUP_CLUE_UNDER_FULLER_TIER] = -51,
    [DUP_CLUE_OVER_FULLER_TIER] = -18,
    [DUP_CLUE_OVER_DETAILS] = -48,
    [DUP_CLUE_LONG_BELOW_SETTINGS] = 22,
    [DUP_CLUE_SKIPS_ONLY_TITLES] = 16,
    [DUP_CLUE_SKIPS_LIST_TITLE] = 39,
    [DUP_CLUE_SKIPS_LIST_NAME] = -34,
    [DUP_CLUE_SKIPS_LONE_LINES] = -18,
    [DUP_CLUE_SKIPS_PLAIN_ROWS] = -3,
    [DUP_CLUE_SKIPS_RIVAL] = -74,
    [DUP_CLUE_SKIPS_UNPROVEN] = -38,
};

static double count_points(const DupCandidate *candidate)
{
    double sum = 0;
    for (guint i = 0; i < DUP_CLUE_COUNT; i++)
        sum += points[i] * candidate->clues[i];
    return sum;
}

/* The best of the candidates from row `from` to `end`, or NULL. */
static const DupCandidate *find_best(const DupSurvey *survey, const GArray *candidates, guint from,
                                     guint end)
{
    const DupCandidate *first = &g_array_index(candidates, DupCandidate, 0), *best = NULL;
    for (const DupCandidate *next = first; next < first + candidates->len; next++)
        if (next->row >= from && next->row < end &&
            (!best || count_points(next) > count_points(best)) && !dup_is_barred(survey, next))
            best = next;
    return best;
}

/* Whether the rows before `end` have more of a table than one pair of cells. */
static gboolean has_tabular_rows(const DupSurvey *survey, guint end)
{
    guint cells = 0;
    for (const DupShape *shape = survey->shapes; shape < survey->shapes + end; shape++)
        if (shape->filled > 1 && !shape->wording.is_comment && !shape->wording.is_label &&
            !shape->is_spaced)
            cells += shape->filled;
    return cells > 2;
}

static gboolean is_close(const DupSurvey *survey, const DupCandidate *rival,
                         const DupCandidate *best)
{
    return rival && !survey->shapes[rival->row].wording.is_comment &&
           count_points(rival) > count_points(best) - CLOSE_POINTS;
}

/* A later row is never chosen over a table's rows, but the user may want it all the same. */
static gboolean is_worth_naming(const DupSurvey *survey, const DupCandidate *later,
                                const DupCandidate *best)
{
    if (!later || (!later->has_field_word && later->contrast.names < 2))
        return FALSE;
    gboolean heads_other_table =
        survey->shapes[later->row].cells != survey->shapes[best->row].cells &&
        survey->shapes[later->row].cells == survey->usual_cells;
    return is_close(survey, later, best) ||
           (later->contrast.names > 1 && (heads_other_table || later->names > best->names));
}

/* The records of the usual width, where those at `first` are of another. */
static guint find_main_records(const DupSurvey *survey, guint first)
{
    guint row = first;
    while (row < survey->count && survey->shapes[row].cells != survey->usual_cells)
        row++;
    return row == first || row == survey->count ? first : dup_find_run_of_records(survey, row);
}

/* Where a list would start if its first lines are titles, and not its name and items; or 0. */
static guint find_list_below_titles(const DupSurvey *survey)
{
    const DupShape *shapes = survey->shapes;
    for (guint row = 1; row < survey->count && dup_may_be_title_of_list(&shapes[row - 1]); row++)
        if (shapes[row].after_gap)
            return row <= MOST_TITLES_TO_WARN_OF && !shapes[row].is_note ? row : 0;
    return 0;
}

static gboolean looks_like_data(const DupCandidate *candidate)
{
    DupContrast contrast = candidate->contrast;
    if (contrast.alike > contrast.names)
        return contrast.names < 2 || !candidate->has_field_word;
    return contrast.names == 0 && candidate->clues[DUP_CLUE_RECURS] > 0 &&
           !candidate->has_field_word;
}

static DupTableStart start_at(const DupSurvey *survey, const GArray *candidates,
                              const DupCandidate *best)
{
    const DupCandidate *earlier = find_best(survey, candidates, 0, best->row);
    const DupCandidate *later = find_best(survey, candidates, best->row + 1, survey->count);
    gboolean is_list = survey->shapes[best->row].cells == 1;
    guint below_titles = is_list && best->row == 0 ? find_list_below_titles(survey) : 0;
    gboolean skips_item = is_list && best->row > 0 && !survey->shapes[0].wording.is_comment;
    return (DupTableStart){
        .row = best->row,
        .is_doubtful =
            skips_item || has_tabular_rows(survey, best->row) || is_close(survey, earlier, best),
        .looks_like_data = looks_like_data(best),
        .other_row = is_worth_naming(survey, later, best) ? later->row : below_titles,
    };
}

static DupTableStart find_start(const DupSurvey *survey, DupRowRange opening)
{
    guint records = dup_find_run_of_records(survey, 0);
    guint bare = records < opening.end ? records : opening.first;
    if (dup_is_headless(survey, bare))
        return (DupTableStart){bare, has_tabular_rows(survey, bare), TRUE};

    guint listed = MIN(survey->count, find_main_records(survey, records) + TIERS_LIKE_RECORDS);
    g_autoptr(GArray) candidates = dup_list_candidates(survey, listed);
    return start_at(
        survey, candidates,
        find_best(survey, candidates, 0, MIN(opening.end, records + TIERS_LIKE_RECORDS)));
}

DupTableStart dup_find_table_start(const DupSurvey *survey)
{
    DupRowRange opening = dup_find_opening_table(survey);
    DupTableStart start = find_start(survey, opening);
    start.opening_end = opening.first < opening.end ? opening.end : 0;
    return start;
}
