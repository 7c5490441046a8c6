/* A set of keys, each with a few bytes of the caller's own. A hash only says where to look: two
 * keys are the same when their bytes are. A shard is for one thread at a time, and the functions
 * that take no shard may be called from any thread at any time. */
#pragma once

#include "core/batch.h"

#define DUP_MAX_PAYLOAD 32

typedef struct DupExactSet DupExactSet;

/* A frugal set is slower, but its size rises smoothly rather than in steps of some megabytes. */
DupExactSet *dup_exact_set_new(size_t payload_size, bool frugal);
void dup_exact_set_free(DupExactSet *set);

/* Adds the keys that are new, with a payload of zeros. Gives each key's payload, which is unaligned
 * and stays put until the next addition to this shard. False means out of memory. */
bool dup_exact_set_add(DupExactSet *set, DupShard keys, void **payloads);

/* Gives the shard's keys in the order they were added, then NULL. `*cursor` starts at 0. */
void *dup_exact_set_next(const DupExactSet *set, unsigned shard, size_t *cursor, DupText *key);

/* How many keys there may be in the end. A good guess saves growing in many small steps. */
void dup_exact_set_expect(DupExactSet *set, uint64_t keys);

typedef struct {
    uint64_t keys;
    uint64_t bytes;        /* in use now */
    uint64_t record_bytes; /* the part of that which is keys and payloads */
    uint64_t coming_bytes; /* what tables that are nearly full are about to add */
    bool exhausted;        /* it cannot address much more, however much memory there is */
} DupExactSize;

DupExactSize dup_exact_set_size(const DupExactSet *set);

/* The bytes that a set takes when it has been told to expect this many keys. */
uint64_t dup_exact_set_forecast(uint64_t keys, uint64_t key_bytes, size_t payload_size);
