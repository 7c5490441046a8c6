#include "input/layout/body.h"

#define MOST_ROWS 24
#define MOST_ROWS_BEFORE_BODY 5 /* units, and further tiers of the header */
#define WEIGHT_OF_NEXT 0.9
#define WEIGHT_PAST_GAP 0.15
#define WEIGHT_OF_LONE_CELL 0.2
#define LEAST_USE 0.1

typedef struct {
    double weight;
    double words[DUP_SURVEYED_COLUMNS], values[DUP_SURVEYED_COLUMNS], numbers[DUP_SURVEYED_COLUMNS];
} Tally;

static void add_to_each(double *sums, DupColumnSet set, double weight)
{
    for (; set; set &= set - 1)
        sums[__builtin_ctzll(set)] += weight;
}

static void add_cells(DupBody *body, Tally *tally, const DupShape *shape, double weight)
{
    tally->weight += weight;
    add_to_each(body->use, shape->used, weight);
    add_to_each(tally->words, shape->words, weight);
    add_to_each(tally->values, shape->values, weight);
    add_to_each(tally->numbers, shape->numbers, weight);
    body->filled += weight * shape->filled;
}

static void settle_columns(DupBody *body, const Tally *tally)
{
    body->filled /= tally->weight;
    for (guint i = 0; i < DUP_SURVEYED_COLUMNS; i++) {
        DupColumnSet column = (DupColumnSet)1 << i;
        body->use[i] /= tally->weight;
        if (body->use[i] < LEAST_USE)
            continue;
        if (tally->values[i] > 1.5 * tally->words[i])
            body->values |= column;
        else if (tally->words[i] > 0)
            body->words |= column;
        if (tally->numbers[i] * 2 > tally->values[i])
            body->numbers |= column & body->values;
    }
}

gboolean dup_is_subheading(const DupShape *shape, const DupShape *header)
{
    return shape->filled == 1 && header->filled > 1 && shape->cells == header->cells;
}

/* A wide row is more likely a record, whatever its first word. */
static double weigh_as_detail(const DupShape *shape, const DupShape *header)
{
    if (shape->is_note && !dup_is_subheading(shape, header))
        return 1;
    return shape->topic == DUP_TOPIC_NONE ? 0 : shape->filled > 3 ? 0.3 : 1;
}

static DupBody sum_up(const DupSurvey *survey, const DupShape *header, guint first)
{
    DupBody body = {.first = first, .end = MIN(survey->count, first + 1)};
    while (body.end < MIN(survey->count, first + MOST_ROWS) &&
           !dup_survey_starts_anew(survey, body.end))
        body.end++;
    if (body.first == body.end)
        return body;
    Tally tally = {0};
    double weight = 1, total = 0;
    for (guint i = first; i < body.end; i++) {
        const DupShape *shape = &survey->shapes[i];
        if (i > first)
            weight *= shape->after_gap ? WEIGHT_PAST_GAP : WEIGHT_OF_NEXT;
        gboolean is_lone = shape->filled == 1 && header->filled > 1;
        add_cells(&body, &tally, shape, is_lone ? weight * WEIGHT_OF_LONE_CELL : weight);
        total += weight;
        body.lone += weight * (shape->filled == 1);
        body.details += weight * weigh_as_detail(shape, header);
    }
    settle_columns(&body, &tally);
    body.lone /= total;
    body.details /= total;
    return body;
}

DupBody dup_body_below(const DupSurvey *survey, guint header)
{
    const DupShape *shapes = survey->shapes;
    guint end = MIN(survey->count, header + 2 + MOST_ROWS_BEFORE_BODY);
    for (guint row = header + 1; row < end; row++) {
        if (row > header + 1 && dup_survey_starts_anew(survey, row))
            break;
        if (!shapes[row].values || shapes[row].is_note ||
            (shapes[row].filled == 1 && shapes[header].filled > 1))
            continue;
        DupBody rest = sum_up(survey, &shapes[row], row + 1);
        DupContrast contrast = dup_body_contrast(&rest, survey, row);
        if (contrast.alike > contrast.names)
            return sum_up(survey, &shapes[header], row);
    }
    return sum_up(survey, &shapes[header], header + 1);
}

static guint64 read_whole_part(DupText cell)
{
    guint64 number = 0;
    for (gsize i = 0; i < cell.size && g_ascii_isdigit(cell.data[i]); i++)
        number = number * 10 + (guint64)(cell.data[i] - '0');
    return number;
}

/* Whether a row's values mostly go in equal steps, as those of wells, ages or wavelengths do. */
static gboolean counts_up(const DupSurvey *survey, guint row)
{
    DupColumnSet left = row < survey->count ? survey->shapes[row].values : 0;
    guint count = dup_count_columns(left), steps = 0;
    guint64 last = 0, step = 0;
    for (guint i = 0; count > 3 && left; left &= left - 1, i++) {
        guint64 number = read_whole_part(dup_survey_cell(survey, row, __builtin_ctzll(left)));
        steps += i > 1 && number != last && number - last == step;
        step = number - last;
        last = number;
    }
    return count > 3 && steps * 4 >= (count - 2) * 3;
}

DupContrast dup_body_contrast(const DupBody *body, const DupSurvey *survey, guint row)
{
    const DupShape *shape = &survey->shapes[row];
    guint words = dup_count_columns(shape->words & body->values);
    guint values = dup_count_columns(shape->values & body->values);
    if (counts_up(survey, row) && !counts_up(survey, row + 1))
        return (DupContrast){words + values, 0};
    /* Years or dates can name columns of numbers, but just one may be such a number by chance. */
    guint periods = dup_count_columns(shape->values & ~shape->numbers & body->numbers);
    if (periods + words < 2 && (shape->used & 1))
        periods = 0;
    return (DupContrast){words + periods, values - periods};
}

double dup_body_cover(const DupBody *body, const DupShape *shape)
{
    /* The corner over a column of row labels is often blank. */
    DupColumnSet named = shape->used | (shape->used >> 1 & 1);
    double covered = 0, all = 0;
    for (guint i = 0; i < DUP_SURVEYED_COLUMNS; i++) {
        covered += named >> i & 1 ? body->use[i] : 0;
        all += body->use[i];
    }
    return all > 0 ? covered / all : 0;
}

gboolean dup_body_repeats(const DupBody *body, const DupSurvey *survey, guint row, guint column)
{
    const DupShape *shape = &survey->shapes[row];
    for (guint i = body->first; i < body->end; i++) {
        /* Files that were joined end to end repeat their whole header. */
        gboolean is_header_again =
            !survey->shapes[i].values && body->values && survey->shapes[i].used == shape->used;
        if (!is_header_again && dup_survey_cells_match(survey, row, column, i, column))
            return TRUE;
    }
    return FALSE;
}
