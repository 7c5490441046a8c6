#include "input/layout/clues.h"

#include <math.h>

#define MOST_CANDIDATES 200 /* at each end */
#define MANY_SKIPPED 63
#define COMPARED_COLUMNS 24
#define MANY_SETTINGS 4
#define LONG_BODY 63
#define MOST_MISFITS 3
#define LAST_ROW_OF_LIST_NAME 5

/* A candidate while its clues are gathered. */
typedef struct {
    const DupSurvey *survey;
    const GArray *earlier;
    const DupShape *shape;
    guint row;
    DupBody body;
    DupCandidate *candidate;
    double *clues;
} Inquiry;

static double share(double part, double whole)
{
    return whole > 0 ? CLAMP(part / whole, 0, 1) : 0;
}

static gboolean is_named_before(const Inquiry *inquiry, guint column)
{
    for (guint i = 0; i < column; i++)
        if (dup_survey_cells_match(inquiry->survey, inquiry->row, i, inquiry->row, column))
            return TRUE;
    return FALSE;
}

static void read_cells(Inquiry *inquiry)
{
    const DupShape *shape = inquiry->shape;
    guint filled = 0, distinct = 0, recurring = 0, fields = 0, units = 0;
    for (guint i = 0; i < MIN(shape->cells, COMPARED_COLUMNS); i++) {
        DupText cell = dup_survey_cell(inquiry->survey, inquiry->row, i);
        if (cell.size == 0)
            continue;
        gboolean is_new = !is_named_before(inquiry, i);
        gboolean recurs = dup_body_repeats(&inquiry->body, inquiry->survey, inquiry->row, i);
        filled++;
        distinct += (guint)is_new;
        recurring += (guint)recurs;
        fields += is_new && !recurs && dup_glance_topic(cell) != DUP_TOPIC_NONE;
        units += (shape->words >> i & 1) && dup_glance_is_unit(cell);
    }
    gboolean is_under_row =
        inquiry->row > 0 && shape[-1].filled > 1 && !shape[-1].numbers && !shape->after_gap;
    double *clues = inquiry->clues;
    clues[DUP_CLUE_DISTINCT] = share(distinct, filled);
    clues[DUP_CLUE_RECURS] = share(recurring, MIN(filled, 3));
    clues[DUP_CLUE_FIELD_WORDS] = filled > 1 ? share(fields, CLAMP(filled / 2, 2, 8)) : 0;
    gboolean is_over_names = filled > 2 && inquiry->row + 1 < inquiry->body.first &&
                             !shape[1].values && shape[1].filled >= shape->filled;
    clues[DUP_CLUE_UNITS] = is_under_row || is_over_names ? share(units, filled) : 0;
    inquiry->candidate->has_field_word =
        fields > 0 && (filled > 1 || shape->wording.words < DUP_PROSE_WORDS);
}

static void read_wording(Inquiry *inquiry)
{
    const DupShape *shape = inquiry->shape;
    gboolean is_last = inquiry->row + 1 == inquiry->survey->count;
    double *clues = inquiry->clues;
    clues[DUP_CLUE_NO_VALUES] = !shape->values;
    clues[DUP_CLUE_LABEL] = shape->wording.is_label || shape->is_listed ||
                            (shape->is_note && shape->filled > 2 && !shape->wording.is_marked);
    clues[DUP_CLUE_SETTING] = shape->is_setting || shape->is_listed;
    clues[DUP_CLUE_SENTENCE] = shape->is_spaced && !is_last && !shape[1].is_spaced;
}

static gboolean overhangs(const Inquiry *inquiry)
{
    const DupBody *body = &inquiry->body;
    for (guint i = body->first; i < MIN(body->end, body->first + 6); i++)
        if (inquiry->survey->shapes[i].cells >= inquiry->shape->filled)
            return FALSE;
    return body->first < body->end;
}

static void read_fit(Inquiry *inquiry)
{
    const DupShape *shape = inquiry->shape;
    const DupBody *body = &inquiry->body;
    DupContrast contrast = inquiry->candidate->contrast;
    guint corner = !(shape->used & 1);
    double *clues = inquiry->clues;
    clues[DUP_CLUE_COVERS] = dup_body_cover(body, shape);
    clues[DUP_CLUE_NAMES_EACH_COLUMN] =
        share(inquiry->candidate->names + corner, dup_count_columns(body->values | body->words));
    clues[DUP_CLUE_NAMES_VALUES] = share(contrast.names, 4);
    clues[DUP_CLUE_NAMES_ONLY_VALUES] =
        contrast.names > 0 && contrast.alike == 0 && !(shape->words & body->words & 1);
    clues[DUP_CLUE_OVERHANGS] = overhangs(inquiry);
}

/* The rows that go on as the body began, up to a gap and a row of another kind. */
static guint count_body_rows(const Inquiry *inquiry)
{
    const DupSurvey *survey = inquiry->survey;
    const DupShape *header = inquiry->shape;
    guint first = inquiry->body.first, rows = 0, misfits = 0;
    for (guint i = first; i < survey->count && rows < LONG_BODY && misfits <= MOST_MISFITS; i++) {
        const DupShape *shape = &survey->shapes[i];
        if (dup_is_subheading(shape, header) && !shape->after_gap) {
            first += rows == 0;
            continue;
        }
        gboolean fits = !shape->wording.is_comment && (shape->filled > 1 || header->filled == 1) &&
                        (shape->cells == header->cells || shape->cells == survey->usual_cells) &&
                        dup_shapes_are_alike(shape, &survey->shapes[first + rows / 2]);
        if (!fits && shape->after_gap && rows > 0)
            break;
        rows += (guint)fits;
        misfits = fits ? 0 : misfits + 1;
    }
    return rows;
}

static void read_body(Inquiry *inquiry)
{
    const DupBody *body = &inquiry->body;
    double *clues = inquiry->clues;
    inquiry->candidate->body_rows = count_body_rows(inquiry);
    clues[DUP_CLUE_BODY_LONG] = share(log2(1 + inquiry->candidate->body_rows), log2(1 + LONG_BODY));
    clues[DUP_CLUE_BODY_FULL] =
        share(MIN(body->filled, inquiry->shape->filled + 1), inquiry->survey->usual_filled);
    clues[DUP_CLUE_BODY_OF_DETAILS] = body->details;
}

static gboolean is_under_fuller_tier(const Inquiry *inquiry)
{
    if (inquiry->row == 0 || inquiry->shape->after_gap)
        return FALSE;
    const DupShape *shape = inquiry->shape, *above = shape - 1;
    const DupCandidate *last =
        &g_array_index(inquiry->earlier, DupCandidate, inquiry->earlier->len - 1);
    gboolean is_no_tier =
        above->wording.is_comment || above->wording.is_rule ||
        (above->is_note && (above->values || above->filled == 1)) ||
        (above->numbers && above->filled == 2 && inquiry->candidate->contrast.names == 2);
    return !is_no_tier && above->cells == shape->cells && above->filled >= shape->filled &&
           above->is_spaced == shape->is_spaced &&
           last->clues[DUP_CLUE_DISTINCT] >= inquiry->clues[DUP_CLUE_DISTINCT] - 0.2;
}

static void read_place(Inquiry *inquiry)
{
    double *clues = inquiry->clues;
    guint details = 0;
    for (guint i = inquiry->row + 1; i < inquiry->body.first; i++) {
        const DupShape *shape = &inquiry->survey->shapes[i];
        if (shape->filled == 1)
            continue;
        details += shape->filled == 2 || shape->is_note;
        if (!shape->is_note &&
            dup_survey_count_names(inquiry->survey, i) > inquiry->candidate->names)
            clues[DUP_CLUE_OVER_FULLER_TIER] = 1;
    }
    clues[DUP_CLUE_OVER_DETAILS] = share(details, DUP_MOST_ROWS_BEFORE_BODY);
    clues[DUP_CLUE_FIRST] =
        inquiry->row == 0 && !(inquiry->shape->wording.is_comment && inquiry->shape->filled == 1 &&
                               inquiry->body.lone < 0.5);
    clues[DUP_CLUE_AFTER_GAP] =
        inquiry->shape->after_gap || (inquiry->row > 0 && inquiry->shape[-1].wording.is_rule);
    clues[DUP_CLUE_UNDER_FULLER_TIER] = is_under_fuller_tier(inquiry);
}

/* The lines above a candidate. The last three counts leave notes out. */
typedef struct {
    guint notes, settings, lone, plain, values;
    double best_fit; /* of one of them to the body, as its header */
    gboolean has_undivided;
} Skipped;

static void add_skipped(Skipped *skipped, const Inquiry *inquiry, const DupCandidate *other)
{
    const DupShape *shape = &inquiry->survey->shapes[other->row];
    skipped->notes += shape->is_note || (shape->topic && shape->filled < 4);
    skipped->settings += shape->is_listed || shape->wording.is_label;
    if (shape->is_note)
        return;
    skipped->values += shape->starts_with_value;
    skipped->lone += shape->filled == 1;
    skipped->has_undivided |= shape->cells == 1;
    if (shape->filled == 1)
        return;
    gboolean is_plain =
        !shape->is_setting && !shape->wording.is_marked && other->clues[DUP_CLUE_SENTENCE] == 0;
    double cover =
        MIN(dup_body_cover(&inquiry->body, shape), share(shape->filled, inquiry->shape->filled));
    skipped->plain += (guint)is_plain;
    if (is_plain || cover > 0.9)
        skipped->best_fit = MAX(skipped->best_fit, cover * other->clues[DUP_CLUE_DISTINCT]);
}

/* A few wordy lines and a gap, over a terse one that heads a single column. */
static gboolean is_under_list_title(const Inquiry *inquiry)
{
    const DupShape *shape = inquiry->shape;
    if (shape->filled > 1 || shape->values || !shape->after_gap ||
        inquiry->row > LAST_ROW_OF_LIST_NAME || shape[-1].starts_with_value ||
        shape->wording.words >= inquiry->survey->shapes[0].wording.words)
        return FALSE;
    return inquiry->body.values || inquiry->candidate->has_field_word || shape[-1].is_note ||
           inquiry->row > 1;
}

static void read_skipped(Inquiry *inquiry)
{
    Skipped skipped = {0};
    for (guint i = 0; i < inquiry->earlier->len; i++)
        add_skipped(&skipped, inquiry, &g_array_index(inquiry->earlier, DupCandidate, i));
    const DupShape *shape = inquiry->shape;
    DupContrast contrast = inquiry->candidate->contrast;
    double *clues = inquiry->clues;
    /* Among notes, a line that is worded as none is likely one too. */
    double unexplained = 1 - share(skipped.notes, inquiry->earlier->len);
    double names = contrast.names > 1 ? share(contrast.names, contrast.names + contrast.alike) : 0;
    double unproven = 1 - MAX(names, clues[DUP_CLUE_FIELD_WORDS]);
    clues[DUP_CLUE_SKIPS_LONE_LINES] = log2(1 + MIN(skipped.lone, MANY_SKIPPED)) * unexplained;
    clues[DUP_CLUE_SKIPS_PLAIN_ROWS] = log2(1 + MIN(skipped.plain, MANY_SKIPPED)) * unexplained;
    clues[DUP_CLUE_SKIPS_RIVAL] = skipped.best_fit * unproven;
    clues[DUP_CLUE_LONG_BELOW_SETTINGS] =
        share(skipped.settings, MANY_SETTINGS) * clues[DUP_CLUE_BODY_LONG];
    clues[DUP_CLUE_SKIPS_LIST_NAME] = skipped.has_undivided && shape->is_spaced ? unproven : 0;
    clues[DUP_CLUE_SKIPS_LIST_TITLE] = is_under_list_title(inquiry);
    if (shape->after_gap && shape->filled > 1 && skipped.plain + skipped.values == 0 &&
        clues[DUP_CLUE_SKIPS_RIVAL] == 0)
        clues[DUP_CLUE_SKIPS_ONLY_TITLES] = clues[DUP_CLUE_COVERS] * (1 - inquiry->body.lone);
    gboolean is_under_comment = shape[-1].wording.is_comment && unexplained == 0;
    gboolean is_set_apart =
        is_under_comment || (clues[DUP_CLUE_SKIPS_ONLY_TITLES] > 0.9 && !shape->is_spaced);
    if (contrast.names == 0 && !inquiry->candidate->has_field_word && !is_set_apart)
        clues[DUP_CLUE_SKIPS_UNPROVEN] = shape->after_gap ? unexplained : MAX(unexplained, 0.5);
}

static DupCandidate inquire(const DupSurvey *survey, const GArray *earlier, guint row)
{
    DupCandidate candidate = {.row = row, .names = dup_survey_count_names(survey, row)};
    Inquiry inquiry = {
        .survey = survey,
        .earlier = earlier,
        .shape = &survey->shapes[row],
        .row = row,
        .body = dup_body_below(survey, row),
        .candidate = &candidate,
        .clues = candidate.clues,
    };
    candidate.contrast = dup_body_contrast(&inquiry.body, survey, row);
    candidate.lone_below = inquiry.body.lone;
    read_cells(&inquiry);
    read_wording(&inquiry);
    read_fit(&inquiry);
    read_body(&inquiry);
    read_place(&inquiry);
    if (row > 0)
        read_skipped(&inquiry);
    return candidate;
}

/* Some formats write their header as the last comment, or as one with the table's cells. */
static gboolean is_mere_comment(const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    return row > 0 && row + 1 < survey->count && shape->wording.is_comment &&
           shape[1].wording.is_comment &&
           (shape->cells == 1 || shape->cells != survey->usual_cells);
}

GArray *dup_list_candidates(const DupSurvey *survey, guint end)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(DupCandidate));
    for (guint row = 0; row < end; row++) {
        /* Of a very long preamble only the two ends matter. Without a table below, only its top. */
        gboolean is_near_table = end < survey->count && end - row <= MOST_CANDIDATES;
        if ((candidates->len >= MOST_CANDIDATES && !is_near_table) || is_mere_comment(survey, row))
            continue;
        DupCandidate candidate = inquire(survey, candidates, row);
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}
