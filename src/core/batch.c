#include "core/batch.h"

#include <stdlib.h>
#include <sys/random.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t dup_hash(DupText key, uint64_t seed)
{
    return XXH3_64bits_withSeed(key.data, key.size, seed);
}

uint64_t dup_random_seed(void)
{
    /* Should the call fail, the stack's address is random enough, and any seed is correct. */
    uint64_t seed = (uintptr_t)&seed;
    return getrandom(&seed, sizeof seed, GRND_NONBLOCK) < 0 ? ~seed : seed;
}

__attribute__((flatten)) bool dup_batch_fill(DupBatch *batch, const DupText *keys, size_t count,
                                             const uint8_t *marks, uint8_t skip, uint64_t seed)
{
    uint64_t *hashes = dup_buffer_array(&batch->hashes, count, sizeof *hashes);
    DupHashedKey *sorted = dup_buffer_array(&batch->sorted, count, sizeof *sorted);
    bool fits = hashes && sorted;
    count = fits ? count : 0;

    uint32_t counts[DUP_SHARDS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (skip && marks[i] & skip)
            continue;
        hashes[i] = dup_hash(keys[i], seed);
        counts[hashes[i] % DUP_SHARDS]++;
    }

    DupHashedKey *next[DUP_SHARDS];
    for (unsigned shard = 0; shard < DUP_SHARDS; shard++) {
        next[shard] = shard == 0 ? sorted : next[shard - 1] + counts[shard - 1];
        batch->shards[shard] = (DupShard){next[shard], counts[shard], shard};
    }
    for (size_t i = 0; i < count; i++)
        if (!(skip && marks[i] & skip))
            *next[hashes[i] % DUP_SHARDS]++ =
                (DupHashedKey){hashes[i], keys[i].data, (uint32_t)keys[i].size, (uint32_t)i};
    return fits;
}

void dup_batch_clear(DupBatch *batch)
{
    dup_buffer_clear(&batch->hashes);
    dup_buffer_clear(&batch->sorted);
    *batch = (DupBatch){0};
}
