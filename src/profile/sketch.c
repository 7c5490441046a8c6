/* A sketch is read with Ertl's improved estimator, which is unbiased for small counts too. */
#include "profile/sketch.h"

#include <math.h>

/* The low bits choose the register, and the high bits give the rank. */
void dup_sketch_add(DupSketch sketch, const guint64 *hashes, gsize count)
{
    guint64 size = (guint64)1 << sketch.bits;
    for (gsize i = 0; i < count; i++)
        __builtin_prefetch(&sketch.registers[hashes[i] & (size - 1)]);
    for (gsize i = 0; i < count; i++) {
        guint8 *slot = &sketch.registers[hashes[i] & (size - 1)];
        guint8 seen = __atomic_load_n(slot, __ATOMIC_RELAXED);
        if (G_LIKELY(hashes[i] - 1 >= G_MAXUINT64 >> seen))
            continue;
        guint8 rank = (guint8)(__builtin_clzll(hashes[i] | size) + 1);
        while (rank > seen && !__atomic_compare_exchange_n(slot, &seen, rank, TRUE,
                                                           __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            continue;
    }
}

/* What the empty registers, this share of all, stand for in the sum. */
static double weigh_empty(double share)
{
    double sum = share, factor = 1, before;
    do {
        before = sum;
        share *= share;
        sum += share * factor;
        factor *= 2;
    } while (sum > before);
    return sum;
}

guint64 dup_sketch_estimate(DupSketch sketch)
{
    enum { RANKS = 65, LANES = 4 };
    gsize size = (gsize)1 << sketch.bits;

    /* Neighbours are mostly equal, and would wait for each other on a single counter. */
    guint counts[RANKS][LANES] = {0};
    for (gsize i = 0; i < size; i++)
        counts[sketch.registers[i]][i % LANES]++;

    double sum = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        double share = 0;
        for (int lane = 0; lane < LANES; lane++)
            share += counts[rank][lane] / (double)size;
        if (rank == 0 && share == 1)
            return 0;
        sum = rank > 0 ? (sum + share) / 2 : sum + weigh_empty(share);
    }
    return (guint64)llround((double)size / (2 * G_LN2 * sum));
}
