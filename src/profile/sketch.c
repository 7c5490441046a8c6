/* A sketch is read with Ertl's improved estimator, which is unbiased for small counts too. */
#include "profile/sketch.h"

#include <math.h>

enum { PLACES = 3, RANK_BITS = 5, RANKS = 1 << RANK_BITS };

/* The low 16 bits choose the word, the next 16 the place in it, and the high bits give the rank. */
void dup_sketch_add(DupSketch sketch, const guint64 *hashes, gsize count)
{
    guint64 mask = ((guint64)1 << sketch.bits) - 1;
    for (gsize i = 0; i < count; i++)
        __builtin_prefetch(&sketch.words[hashes[i] & mask]);
    for (gsize i = 0; i < count; i++) {
        guint16 *word = &sketch.words[hashes[i] & mask];
        guint shift = (guint)((guint64)(guint32)hashes[i] * PLACES >> 32) * RANK_BITS;
        guint16 old = __atomic_load_n(word, __ATOMIC_RELAXED);
        if (G_LIKELY(hashes[i] - 1 >= G_MAXUINT64 >> (old >> shift) % RANKS))
            continue;
        int rank = MIN(__builtin_clzll(hashes[i]) + 1, RANKS - 1);
        for (int rise; (rise = rank - (old >> shift) % RANKS) > 0;)
            if (__atomic_compare_exchange_n(word, &old, (guint16)(old + (rise << shift)), TRUE,
                                            __ATOMIC_RELAXED, __ATOMIC_RELAXED))
                break;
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
    gsize size = (gsize)PLACES << sketch.bits;

    /* Neighbours are mostly equal, and would wait for each other on a single counter. */
    guint counts[RANKS][PLACES] = {0};
    for (gsize i = 0; i < size / PLACES; i++)
        for (int place = 0; place < PLACES; place++)
            counts[(sketch.words[i] >> place * RANK_BITS) % RANKS][place]++;

    double sum = 0;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        guint count = 0;
        for (int place = 0; place < PLACES; place++)
            count += counts[rank][place];
        double share = count / (double)size;
        if (rank == 0 && share == 1)
            return 0;
        sum = rank > 0 ? (sum + share) / 2 : sum + weigh_empty(share);
    }
    return (guint64)llround((double)size / (2 * G_LN2 * sum));
}
