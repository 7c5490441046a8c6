/* The arithmetic of a blocked Bloom filter. A block is a cache line of eight 64-bit words. A key
 * chooses `probes` blocks, and sets one bit in each of their words. */
#pragma once

#include <stdint.h>

#define DUP_BLOOM_MAX_PROBES 8

typedef struct {
    uint64_t capacity; /* in keys */
    uint64_t blocks;
    uint64_t probes;
} DupBloomPlan;

/* A small filter that flags new keys at no more than `rate` until it holds `capacity`. */
DupBloomPlan dup_bloom_plan(uint64_t capacity, double rate);

/* The chance that a new key is flagged once so many have been added. */
double dup_bloom_plan_rate(DupBloomPlan plan, double keys);
