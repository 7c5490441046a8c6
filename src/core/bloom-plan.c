#include "core/bloom-plan.h"

#include <math.h>

/* Each further probe is a further cache miss, so it has to save this share of the memory. */
#define PROBE_COST 0.03

/* The chance that a block has all eight of a key's bits set, when blocks hold `load` keys on
 * average. Their loads vary as a Poisson distribution, which the classic formula leaves out. With
 * J keys the chance is (1 - (63/64)^J)^8; this is its mean, expanded by the binomial theorem. */
static double block_rate(double load)
{
    double sum = 0;
    double coefficient = 1;
    double clear = 1;
    for (int k = 0; k <= 8; k++) {
        sum += coefficient * exp(load * (clear - 1));
        coefficient *= (k - 8.0) / (k + 1);
        clear *= 63.0 / 64;
    }
    return fmax(sum, 0);
}

static double greatest_load(double rate)
{
    double low = 0;
    double high = 512;
    for (int step = 0; step < 24; step++) {
        double middle = (low + high) / 2;
        *(block_rate(middle) <= rate ? &low : &high) = middle;
    }
    return low;
}

DupBloomPlan dup_bloom_plan(uint64_t capacity, double rate)
{
    /* Keys that are wrongly flagged are not counted, yet they would have set no bits either. */
    double keys = (double)capacity / (1 - rate);
    DupBloomPlan best = {capacity, 0, 0};
    double best_cost = INFINITY;
    for (int probes = 1; probes <= DUP_BLOOM_MAX_PROBES; probes++) {
        double blocks = keys * probes / greatest_load(pow(rate, 1.0 / probes));
        double cost = blocks * (1 + PROBE_COST * (probes - 1));
        if (cost > best_cost)
            break;
        best_cost = cost;
        best.blocks = (uint64_t)fmin(ceil(blocks), 0x1p52);
        best.probes = probes;
    }
    return best;
}

double dup_bloom_plan_rate(DupBloomPlan plan, double keys)
{
    double probes = (double)plan.probes;
    return pow(block_rate(keys * probes / (double)plan.blocks), probes);
}
