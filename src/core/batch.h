/* Keys hashed and sorted into shards. Every set and filter is split into the same shards, so that
 * threads can work on different ones at once while each shard still sees its keys in file order. */
#pragma once

#include "core/buffer.h"

#include <stdint.h>

#define DUP_SHARDS 16

typedef struct {
    uint64_t hash;
    const char *data; /* padded */
    uint32_t size;
    uint32_t row; /* its index among the keys that the batch was made from */
} DupHashedKey;

/* One shard's keys, in row order. */
typedef struct {
    DupHashedKey *keys;
    size_t count;
    unsigned index;
} DupShard;

/* Tables are far larger than the caches, so their users fetch ahead by this many keys. They do so
 * in bursts, which lets the CPU look many pages up at once; fetches spread among other work queue.
 */
#define DUP_BURST 32

/* The keys from `from` up to `to`, as far as there are any. */
static inline DupShard dup_shard_slice(DupShard shard, size_t from, size_t to)
{
    to = to < shard.count ? to : shard.count;
    from = from < to ? from : to;
    return (DupShard){shard.keys + from, to - from, shard.index};
}

/* All zeros is ready for use. */
typedef struct {
    DupShard shards[DUP_SHARDS];
    DupBuffer hashes, sorted;
} DupBatch;

/* Leaves out the keys whose `marks` have any bit of `skip`; with no such bits, `marks` may be NULL.
 * False means out of memory, and the batch is empty. */
bool dup_batch_fill(DupBatch *batch, const DupText *keys, size_t count, const uint8_t *marks,
                    uint8_t skip, uint64_t seed);
void dup_batch_clear(DupBatch *batch);

uint64_t dup_hash(DupText key, uint64_t seed);

/* For exact sets: when the seed cannot be foreseen, no file can be made to collide. */
uint64_t dup_random_seed(void);
