/* A title that is taken for the header is a nuisance that shows at once. A header or a row that is
 * taken for a title is lost. So the choice leans to the earlier row, and rules bar the rows that
 * would lose too much, however likely they seem. */
#include "input/layout/titles.h"

#include "input/layout/bars.h"
#include "input/layout/candidates.h"
#include "input/layout/network.h"
#include "input/layout/notes.h"
#include "input/layout/tables.h"

/* A start that is too early costs 1. */
#define COST_OF_LATE_START 3
#define COST_OF_SKIPPING_TABLE 100

#define CHANCE_WORTH_WARNING 0.1
#define MOST_TITLES_TO_WARN_OF 3

typedef struct {
    const DupSurvey *survey;
    const DupCandidate *candidates;
    const double *chances;
    guint count;
} Contest;

/* The candidate with the least cost to be expected. */
static guint choose(const Contest *contest, DupOpening opening)
{
    guint limit = dup_find_limit_of_titles(contest->survey, opening), best = 0;
    double earlier = 0, in_opening = 0, least = G_MAXDOUBLE;
    for (guint i = 0; i < contest->count && contest->candidates[i].row < limit; i++) {
        const DupCandidate *candidate = &contest->candidates[i];
        double cost = earlier * COST_OF_LATE_START + (1 - earlier - contest->chances[i]);
        if (candidate->row < opening.end)
            in_opening += contest->chances[i];
        else
            cost += in_opening * COST_OF_SKIPPING_TABLE;
        if (cost < least && !dup_is_barred(contest->survey, candidate)) {
            least = cost;
            best = i;
        }
        earlier += contest->chances[i];
    }
    return best;
}

/* The chance that the table starts at an earlier row that is no note or sentence. */
static double chance_of_earlier(const Contest *contest, guint chosen)
{
    double sum = 0;
    for (guint i = 0; i < chosen; i++) {
        const DupShape *shape = &contest->survey->shapes[contest->candidates[i].row];
        sum += shape->is_note || shape->is_spaced ? 0 : contest->chances[i];
    }
    return sum;
}

static gboolean looks_like_data(const DupCandidate *candidate)
{
    DupContrast contrast = candidate->contrast;
    if (contrast.alike > contrast.names)
        return contrast.names < 2 || !dup_has_field_word(candidate);
    /* Of "Ene14,3.1" over "Feb14,3.8", only the month is unknown. */
    gboolean is_even =
        contrast.names == 1 && contrast.alike == 1 && candidate->clues[DUP_CLUE_NUMBERS] > 0;
    gboolean recurs = contrast.names == 0 && candidate->clues[DUP_CLUE_RECURS] > 0;
    return (is_even || recurs) && !dup_has_field_word(candidate);
}

/* However unlikely it is to be the first, the user may want the table that a later header opens. */
static gboolean is_worth_naming(const Contest *contest, guint later, guint chosen)
{
    const DupSurvey *survey = contest->survey;
    const DupCandidate *candidate = &contest->candidates[later];
    const DupShape *shape = &survey->shapes[candidate->row];
    const DupShape *header = &survey->shapes[contest->candidates[chosen].row];
    if (contest->chances[later] > CHANCE_WORTH_WARNING)
        return shape->words && !looks_like_data(candidate);
    gboolean is_tier = shape == header + 1 && !shape->after_gap;
    if (candidate->contrast.names < 2 || !shape->words || shape->is_note || is_tier ||
        candidate->clues[DUP_CLUE_REPEATS_EARLIER_ROW] > 0)
        return FALSE;
    return shape->cells == survey->usual_cells && candidate->clues[DUP_CLUE_DISTINCT] == 1 &&
           candidate->clues[DUP_CLUE_RECURS] == 0 && candidate->contrast.alike == 0 &&
           (shape->cells != header->cells || shape->after_gap || shape->filled >= header->filled);
}

/* The row of the likeliest later header that is worth naming, or 0. */
static guint find_later_header(const Contest *contest, guint chosen)
{
    guint best = 0;
    for (guint i = chosen + 1; i < contest->count; i++)
        if ((!best || contest->chances[i] > contest->chances[best]) &&
            is_worth_naming(contest, i, chosen))
            best = i;
    return contest->candidates[best].row;
}

/* Where a list would start if its first lines are titles, and not its name and items; or 0. */
static guint find_list_below_titles(const DupSurvey *survey)
{
    const DupShape *shapes = survey->shapes;
    for (guint row = 1; row < survey->count && dup_may_be_title_of_list(&shapes[row - 1]); row++)
        if (shapes[row].after_gap)
            return row <= MOST_TITLES_TO_WARN_OF && !shapes[row].is_note && !shapes[row].values
                       ? row
                       : 0;
    return 0;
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

DupTableStart dup_find_table_start(const DupSurvey *survey)
{
    g_autoptr(GArray) list = dup_list_candidates(survey);
    const DupCandidate *candidates = &g_array_index(list, DupCandidate, 0);
    g_autofree double *chances = dup_estimate_chances(candidates, list->len);
    Contest contest = {survey, candidates, chances, list->len};
    DupOpening opening = dup_find_opening_table(survey);
    guint chosen = choose(&contest, opening), row = candidates[chosen].row;

    gboolean is_list = survey->shapes[row].cells == 1;
    gboolean skips_item = is_list && row > 0 && !survey->shapes[0].wording.is_comment;
    guint later = find_later_header(&contest, chosen);
    return (DupTableStart){
        .row = row,
        .is_doubtful = skips_item || has_tabular_rows(survey, row) ||
                       chance_of_earlier(&contest, chosen) > CHANCE_WORTH_WARNING,
        .looks_like_data = looks_like_data(&candidates[chosen]),
        .other_row = !later && is_list && row == 0 ? find_list_below_titles(survey) : later,
        .opening_end = opening.end,
    };
}
