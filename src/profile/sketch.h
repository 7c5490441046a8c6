/* A HyperLogLog sketch, which estimates how many different hashes it was given. Any number of
 * threads may add to one at once, and the order makes no difference. */
#pragma once

#include <glib.h>

/* Each word holds three registers, so the standard error is 1.04 / sqrt(3 * 2^bits): 0.47% with
 * this many. A register to a byte would double the memory that a wide table takes. */
#define DUP_SKETCH_BITS 14

typedef struct {
    guint16 *words; /* 2^bits of them, all zeros at first; the caller owns them */
    guint bits;
} DupSketch;

/* A hash of 0 stands for no value. */
void dup_sketch_add(DupSketch sketch, const guint64 *hashes, gsize count);

guint64 dup_sketch_estimate(DupSketch sketch);

/* Makes a hash of a number whose bits are not evenly spread. */
static inline guint64 dup_sketch_mix(guint64 number)
{
    number = (number ^ number >> 32) * 0x9e3779b97f4a7c15;
    number = (number ^ number >> 29) * 0xd6e8feb86659fd93;
    return number ^ number >> 32;
}
