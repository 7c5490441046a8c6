/* A title that is taken for the header is a nuisance that shows at once. A header or a row that is
 * taken for a title is lost. So rows are skipped only on evidence, and the less the row below them
 * looks like names, the more they must look like titles. */
#include "input/titles.h"

#define MOST_RECORDS_ABOVE 2 /* in a run: a longer one is a table */
#define LONGEST_LIST_TITLE 10
#define LONGEST_FALSE_START 200
#define MOST_FALSE_STARTS 20

static gboolean is_full(const DupSurvey *survey, guint row)
{
    guint filled = survey->shapes[row].filled;
    return filled > 1 && filled * 4 >= survey->usual_filled * 3;
}

static gboolean is_plain_title(const DupShape *shape)
{
    return shape->filled == 1 || shape->is_marked || shape->is_label;
}

static gboolean is_prose(const DupShape *shape)
{
    return shape->words >= DUP_PROSE_WORDS || shape->is_comment || shape->is_label;
}

static gboolean is_sparse(const DupShape *shape)
{
    return shape->filled == 1;
}

/* Whether more than a fifth of the rows below `row` pass a test. Notes at the end do not count. */
static gboolean is_common_below(const DupSurvey *survey, guint row,
                                gboolean (*test)(const DupShape *))
{
    guint end = survey->count;
    while (end > row + 3 && test(&survey->shapes[end - 1]) && is_prose(&survey->shapes[end - 1]))
        end--;
    guint passed = 0;
    for (guint i = row + 1; i < end; i++)
        passed += (guint)test(&survey->shapes[i]);
    return passed * 5 > end - row - 1;
}

/* Some formats write their header as the last comment, and "# of items" only looks like one. A
 * true comment that happens to hold as many delimiters is prose, with a space after each. */
static gboolean is_commented_header(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    if (row + 1 == survey->count || shape[1].is_comment || shape->cells != shape[1].cells)
        return FALSE;
    DupRowRole next = dup_survey_role(survey, row + 1);
    return next == DUP_ROW_DATA || (!shape->is_spaced && !shape->is_label && shape->cells > 1) ||
           (next == DUP_ROW_UNCLEAR && (shape->words <= DUP_PROSE_WORDS || shape->cells > 3));
}

/* The first row that has the bulk of a table's, or the first of a run of smaller records. */
static guint find_first_table_row(const DupSurvey *survey)
{
    guint run = 0;
    for (guint row = 0; row < survey->count; row++) {
        const DupShape *shape = &survey->shapes[row];
        if (is_full(survey, row) && (!shape->is_comment || is_commented_header(survey, row)))
            return row;
        run = shape->is_record ? run + 1 : 0;
        if (run > MOST_RECORDS_ABOVE)
            return row + 1 - run;
    }
    return survey->count;
}

/* A logger's line of serial numbers, which is far wider than the table under it. */
static gboolean is_overhanging(const DupShape *note, const DupShape *header)
{
    return note->is_record && note->filled > header->cells + 1;
}

/* Whether a row that has the bulk of a header is still a mere note, beside a later one. */
static gboolean gives_way(const DupSurvey *survey, guint row, guint later)
{
    const DupShape *note = &survey->shapes[row], *header = &survey->shapes[later];
    if (!is_full(survey, later) || header->is_label ||
        (header->cells != survey->usual_cells && header->cells + 1 != survey->usual_cells))
        return FALSE;
    gboolean fits = note->cells == header->cells;
    gboolean is_sentence = note->is_spaced && !header->is_spaced;
    gboolean is_detail = note->filled == 2;
    if (header->after_gap)
        return is_detail || !fits || is_sentence || is_plain_title(note) ||
               note->filled < header->filled;
    /* Unlike a row of units, which comes right below its header. */
    gboolean is_fuller = note->filled < header->filled && header[-1].filled < note->filled;
    return later - row < LONGEST_LIST_TITLE &&
           (is_fuller || note->filled * 4 < header->filled * 3 || is_sentence || note->is_label ||
            (note->is_marked && !fits) || is_overhanging(note, header));
}

/* Whether `row` would do as well for a header, with `later` as one of its rows. */
static gboolean is_as_fit(const DupSurvey *survey, guint row, guint later)
{
    const DupShape *shape = &survey->shapes[row], *other = &survey->shapes[later];
    return shape->cells == other->cells && shape->filled >= other->filled && !shape->is_label &&
           dup_survey_may_be_data(survey, later) && dup_survey_role(survey, row) != DUP_ROW_DATA;
}

/* A row of names further down that `row` gives way to, or else `row`. */
static guint pass_false_start(const DupSurvey *survey, guint row)
{
    guint records = 0;
    guint own_records = 0;
    guint tries = 0;
    for (guint later = row + 1; later < MIN(survey->count, row + LONGEST_FALSE_START); later++) {
        const DupShape *note = &survey->shapes[row], *header = &survey->shapes[later];
        if (gives_way(survey, row, later) && !is_as_fit(survey, row, later)) {
            DupRowRole role = dup_survey_role(survey, later);
            gboolean is_misfit = note->cells != header->cells && is_prose(note) &&
                                 (header->after_gap || note->is_label) && later - row < 4;
            if (role == DUP_ROW_NAMES || (role == DUP_ROW_UNCLEAR && is_misfit))
                return later;
            if (role == DUP_ROW_DATA || ++tries == MOST_FALSE_STARTS)
                break;
        }
        /* Rows with the table's own shape, right below it, show that it does head a table. */
        records += header->cells == survey->usual_cells && is_full(survey, later) &&
                   (header->is_record || (header->filled > 2 && !is_plain_title(header)));
        if (records > 0 && (header->is_record || records > MOST_RECORDS_ABOVE))
            break;
        /* So do rows of its own width, even if a larger table follows. */
        own_records += header->cells == note->cells && !header->is_comment && !header->is_label &&
                       (header->is_record || header->filled > 2);
        if (own_records > MOST_RECORDS_ABOVE)
            break;
    }
    return row;
}

/* For a row of names. The rows of a one-column list may hold a delimiter here and there. */
static gboolean has_table_below(const DupSurvey *survey, guint row)
{
    guint split = 0;
    guint end = MIN(survey->count, row + 5);
    for (guint i = row + 1; i < end; i++)
        split += survey->shapes[i].cells > 1;
    return split * 2 >= end - row - 1;
}

/* "Name" above "Smith, Ann" */
static gboolean may_be_list(const DupSurvey *survey, guint row)
{
    return survey->shapes[0].cells == 1 &&
           (survey->shapes[row].is_spaced || survey->shapes[row].cells == 1);
}

/* For a row that could be names or data: in a table of words there is no telling. */
static gboolean are_surely_titles(const DupSurvey *survey, guint row)
{
    const DupShape *header = &survey->shapes[row];
    gboolean are_comments = TRUE, are_titles = TRUE;
    for (guint i = 0; i < row; i++) {
        const DupShape *shape = &survey->shapes[i];
        gboolean is_slight = shape->filled * 2 < header->filled &&
                             (shape->filled == 1 || i > 0 || shape->cells != header->cells);
        are_comments &= shape->is_comment;
        are_titles &= is_slight || (is_plain_title(shape) && is_prose(shape));
        if (shape->is_record && i > 0 && shape[-1].filled > 1)
            return FALSE;
    }
    if (are_comments)
        return TRUE;
    if (is_common_below(survey, row, is_sparse) || dup_survey_recurs(survey, row))
        return FALSE;
    if (header->after_gap)
        return row < LONGEST_FALSE_START;
    return !may_be_list(survey, row) && are_titles && row + 1 < survey->count;
}

/* With `first` taken for data, its header is the fullest row above it, if it has one at all. */
static guint find_header_above(const DupSurvey *survey, guint first)
{
    guint best = first;
    for (guint i = 0; i < first; i++) {
        const DupShape *shape = &survey->shapes[i];
        gboolean is_note =
            shape->filled == 1 ||
            ((shape->is_comment || shape->is_label) && shape->cells != survey->usual_cells) ||
            (shape->is_comment && first == survey->count);
        if (best < first && shape->is_record)
            break;
        if (!is_note && (best == first || (shape->filled > survey->shapes[best].filled &&
                                           dup_survey_role(survey, i) == DUP_ROW_NAMES)))
            best = i;
    }
    if (best < first)
        return best;

    /* Only notes lie above. They are a preamble if the rows below never look like them, and
     * otherwise the first of them heads a list. */
    guint start = 0;
    while (start < first && survey->shapes[start].is_comment)
        start++;
    if (start == survey->count)
        return 0;
    gboolean is_preamble = first < survey->count &&
                           dup_survey_role(survey, first) == DUP_ROW_DATA &&
                           !is_common_below(survey, first, is_sparse);
    guint prose = 0;
    for (guint i = start; is_preamble && i < first; i++)
        prose += is_prose(&survey->shapes[i]) || survey->shapes[i].is_marked;
    is_preamble &= prose * 2 > first - start && (prose > 1 || survey->shapes[first].after_gap);
    return is_preamble ? first : start;
}

/* With one column, only their wording sets titles apart. */
static guint find_list_header(const DupSurvey *survey, guint start)
{
    /* "# of items" or "% done" */
    if (start > 0 && survey->shapes[start - 1].cells == 1 &&
        dup_survey_role(survey, start) == DUP_ROW_DATA)
        return start - 1;
    guint row = start;
    while (row + 1 < survey->count && row < start + LONGEST_LIST_TITLE &&
           (is_prose(&survey->shapes[row]) || survey->shapes[row].words > 1) &&
           !(row > start && survey->shapes[row].after_gap && !is_prose(&survey->shapes[row])))
        row++;
    const DupShape *header = &survey->shapes[row];
    if (row == start || header->cells > 1 || is_prose(header) || row + 1 == survey->count)
        return start;
    DupRowRole role = dup_survey_role(survey, row);
    gboolean is_set_apart = header->after_gap && is_prose(&survey->shapes[start]) &&
                            (row > start + 1 || survey->shapes[start].words > DUP_PROSE_WORDS ||
                             survey->shapes[start].is_label);
    if (role == DUP_ROW_NAMES
            ? header->after_gap || survey->shapes[start].is_label
            : role == DUP_ROW_UNCLEAR && is_set_apart && !is_common_below(survey, row, is_prose))
        return row;
    return start;
}

/* An instrument lists its settings as a word and some values, and then a table whose rows all start
 * with a value. Gives the row of names between the two, or 0. */
static guint find_header_below_settings(const DupSurvey *survey)
{
    const DupShape *shapes = survey->shapes;
    guint first = 0, narrow = 0;
    for (; first < survey->count && !shapes[first].starts_with_value; first++)
        narrow += shapes[first].filled == 2;
    if (narrow <= MOST_RECORDS_ABOVE || narrow * 2 < first || survey->count < 2 * first)
        return 0;
    for (guint i = first; i < 2 * first; i++)
        if (!shapes[i].starts_with_value || shapes[i].cells == shapes[0].cells)
            return 0;
    guint row = first - 1;
    gboolean is_header = shapes[row].filled == survey->usual_cells && shapes[row].filled > 2 &&
                         dup_survey_role(survey, row) == DUP_ROW_NAMES &&
                         !dup_survey_may_be_data(survey, row);
    return is_header ? row : 0;
}

static guint find_header(const DupSurvey *survey, gboolean *is_sure)
{
    guint row = find_first_table_row(survey);
    if (row < survey->count) {
        DupRowRole role = dup_survey_role(survey, row);
        if (role != DUP_ROW_DATA || survey->shapes[row].cells != survey->usual_cells ||
            !survey->shapes[row].is_record) {
            guint later = pass_false_start(survey, row);
            *is_sure = later > row || (role == DUP_ROW_NAMES && has_table_below(survey, row));
            if (*is_sure)
                return later;
        }
        if (row == 0 || (role == DUP_ROW_UNCLEAR && are_surely_titles(survey, row)))
            return row;
    }
    guint below_settings = find_header_below_settings(survey);
    row = below_settings > 0 ? below_settings : find_header_above(survey, row);
    return survey->shapes[row].cells == 1 ? find_list_header(survey, row) : row;
}

/* A row that is worded as no title would be. */
static gboolean is_terse(const DupShape *shape)
{
    return !is_prose(shape) && !shape->is_marked;
}

/* Two names over a run of words with their values. Settings may look the same, and are then kept
 * too. */
static gboolean starts_with_own_table(const DupSurvey *survey, guint limit)
{
    const DupShape *shapes = survey->shapes;
    guint pairs = 0;
    while (pairs + 1 < limit && shapes[pairs + 1].is_pair && !shapes[pairs + 1].after_gap)
        pairs++;
    return pairs > MOST_RECORDS_ABOVE && shapes[0].filled == 2 && !shapes[0].is_pair &&
           is_terse(&shapes[0]);
}

/* Terse rows are given up only for a table that is regular, and larger than they are. */
static gboolean outweighs_rows_above(const DupSurvey *survey, guint row)
{
    const DupShape *shapes = survey->shapes;
    guint terse = 0, values = 0, fitting = 0, misfits = 0;
    for (guint i = 0; i < row; i++) {
        terse += (guint)is_terse(&shapes[i]);
        values += shapes[i].starts_with_value;
    }
    if (terse == 0)
        return TRUE;
    if (starts_with_own_table(survey, row))
        return FALSE;
    if (is_terse(&shapes[0]) && (values > 1 || (values > 0 && shapes[0].filled == shapes[0].cells &&
                                                shapes[0].cells == shapes[row].cells)))
        return FALSE;
    for (guint i = row + 1; i < survey->count; i++) {
        gboolean fits = shapes[i].cells == shapes[row].cells ||
                        (shapes[i].cells == survey->usual_cells && shapes[row].cells > 1);
        fitting += (guint)fits;
        misfits += !fits && is_terse(&shapes[i]);
    }
    gboolean is_bare_list = shapes[0].cells == 1 && is_terse(&shapes[0]) && terse > 1;
    return fitting >= terse * (is_bare_list ? 2 : 1) && misfits * 4 <= fitting &&
           (dup_survey_role(survey, row) == DUP_ROW_DATA || !dup_survey_recurs(survey, row));
}

/* The first row that cannot be shown to be a title. */
static guint find_safe_start(const DupSurvey *survey, guint limit)
{
    guint row = 0;
    while (row < limit && !is_terse(&survey->shapes[row]))
        row++;
    if (survey->shapes[row].filled > 1 && !survey->shapes[row].is_record)
        return row;
    for (row = 0; row < limit && survey->shapes[row].is_comment;)
        row++;
    return row;
}

/* Whether a line above `row` could be the header, and `row` one of its rows. */
static gboolean has_rival_above(const DupSurvey *survey, guint row)
{
    gboolean has_rival = FALSE;
    for (guint i = 0; i < row; i++) {
        const DupShape *shape = &survey->shapes[i];
        has_rival |= !shape->is_comment && (shape->filled > 1 || may_be_list(survey, row));
    }
    return has_rival && dup_survey_may_be_data(survey, row);
}

DupTableStart dup_find_table_start(const DupSurvey *survey)
{
    gboolean is_sure = FALSE;
    DupTableStart start = {find_header(survey, &is_sure)};
    if (!outweighs_rows_above(survey, start.row)) {
        start.row = find_safe_start(survey, start.row);
        is_sure = FALSE;
    }
    guint others = 0;
    for (guint i = 0; i < start.row; i++) {
        const DupShape *shape = &survey->shapes[i];
        others += !is_plain_title(shape);
        start.is_doubtful |= is_overhanging(shape, &survey->shapes[start.row]);
        start.is_doubtful |= !is_sure && !is_prose(shape) && !survey->shapes[start.row].after_gap;
    }
    start.is_doubtful |= others > (is_sure ? 1 : 0) || has_rival_above(survey, start.row);
    return start;
}
