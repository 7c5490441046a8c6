/* The first layer turns a candidate's clues into traits. The second judges it by its own traits,
 * its neighbours', and the strongest of each among all the candidates above and below. So it can
 * hold against a good header that a line above it looks like a row, or that a better one follows.
 * Several such networks are averaged, as each has its own few blind spots. */
#include "input/layout/network.h"

#include <math.h>

#include "input/layout/weights.inc"

G_STATIC_ASSERT(FITTED_CLUES == DUP_CLUE_COUNT);

typedef enum { OWN, PREVIOUS, NEXT, ABOVE, BELOW, VIEW_COUNT } View;

/* A layer's first row is its bias, and each further one belongs to an input. */
typedef gint16 Weights[UNITS];
enum {
    JUDGING_LAYER = 1 + DUP_CLUE_COUNT,
    SCORING_ROW = JUDGING_LAYER + 1 + VIEW_COUNT * UNITS,
};
G_STATIC_ASSERT(G_N_ELEMENTS(weights[0]) == SCORING_ROW + 1);

typedef struct {
    float views[VIEW_COUNT][UNITS];
} Traits;

static void apply_layer(const Weights *layer, const float *inputs, guint count, float *outputs)
{
    float sums[UNITS];
    for (guint unit = 0; unit < UNITS; unit++)
        sums[unit] = layer[0][unit];
    for (guint i = 0; i < count; i++)
        if (inputs[i] != 0)
            for (guint unit = 0; unit < UNITS; unit++)
                sums[unit] += inputs[i] * (float)layer[1 + i][unit];
    for (guint unit = 0; unit < UNITS; unit++)
        outputs[unit] = MAX(sums[unit], 0) / WEIGHT_SCALE;
}

static void look_at(Traits *traits, const Traits *neighbour, View near, View far)
{
    for (guint unit = 0; unit < UNITS; unit++) {
        float own = neighbour->views[OWN][unit];
        traits->views[near][unit] = own;
        traits->views[far][unit] = MAX(own, neighbour->views[far][unit]);
    }
}

static void add_scores(const Weights *network, const DupCandidate *candidates, guint count,
                       double *scores)
{
    g_autofree Traits *traits = g_new0(Traits, count);
    for (guint i = 0; i < count; i++)
        apply_layer(network, candidates[i].clues, DUP_CLUE_COUNT, traits[i].views[OWN]);
    for (guint i = 1; i < count; i++) {
        look_at(&traits[i], &traits[i - 1], PREVIOUS, ABOVE);
        look_at(&traits[count - 1 - i], &traits[count - i], NEXT, BELOW);
    }
    for (guint i = 0; i < count; i++) {
        float verdicts[UNITS];
        apply_layer(network + JUDGING_LAYER, (const float *)&traits[i], VIEW_COUNT * UNITS,
                    verdicts);
        for (guint unit = 0; unit < UNITS; unit++)
            scores[i] +=
                (double)verdicts[unit] * network[SCORING_ROW][unit] / WEIGHT_SCALE / NETWORKS;
    }
}

double *dup_estimate_chances(const DupCandidate *candidates, guint count)
{
    double *chances = g_new0(double, count), best = -G_MAXDOUBLE, sum = 0;
    for (guint i = 0; i < NETWORKS; i++)
        add_scores(weights[i], candidates, count, chances);
    for (guint i = 0; i < count; i++)
        best = MAX(best, chances[i]);
    for (guint i = 0; i < count; i++) {
        chances[i] = exp(chances[i] - best);
        sum += chances[i];
    }
    for (guint i = 0; i < count; i++)
        chances[i] /= sum;
    return chances;
}
