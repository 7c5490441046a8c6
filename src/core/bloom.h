/* A Bloom filter that never misses a key it has seen, and flags a new one with no more than a given
 * chance however many keys come. A shard is for one thread at a time. */
#pragma once

#include "core/batch.h"

/* Keys must be hashed with this, so that every run gives the same flags. */
#define DUP_BLOOM_SEED 0

typedef struct DupBloom DupBloom;

/* `expected_keys` may be 0 or wrong, at some cost in memory and speed. It never takes more than
 * `byte_limit`. NULL means out of memory. */
DupBloom *dup_bloom_new(double rate, uint64_t expected_keys, uint64_t byte_limit);
void dup_bloom_free(DupBloom *bloom);

/* Adds `mark` to marks[key.row] for each key that was probably seen, and enters the others. False
 * means that it had to grow and could not. */
bool dup_bloom_add(DupBloom *bloom, DupShard keys, uint8_t *marks, uint8_t mark);

/* Adds `mark` for each key that was certainly never seen. Many threads may do this at once. */
void dup_bloom_mark_absent(const DupBloom *bloom, DupShard keys, uint8_t *marks, uint8_t mark);

/* From any thread at any time. */
uint64_t dup_bloom_bytes(const DupBloom *bloom);

typedef struct {
    double rate;        /* the chance that the next new key is flagged */
    double false_flags; /* how many to expect so far */
    double fill;        /* the share of set bits, in a sample of the blocks */
} DupBloomFigures;

DupBloomFigures dup_bloom_figures(const DupBloom *bloom);

/* The size of a filter made for `expected_keys`, once it holds `keys`. */
uint64_t dup_bloom_forecast(double rate, uint64_t expected_keys, uint64_t keys);

/* Appends the filter's contents, and reads them into a new filter made with the same arguments.
 * Saved sets hold these bytes: a change to them, or to how keys choose bits, is a new format. */
bool dup_bloom_save(const DupBloom *bloom, DupBuffer *out);
bool dup_bloom_restore(DupBloom *bloom, DupText saved);
