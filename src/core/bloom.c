/* Each shard is a stack of blocked filters. When the newest layer holds what it was planned for, a
 * larger one with a stricter rate is added. The layers' rates sum to less than the target. */
#include "core/bloom.h"

#include "core/bloom-plan.h"
#include "core/pages.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#define WORDS 8
#define BLOCK_BYTES (WORDS * sizeof(uint64_t))
#define MAX_LAYERS 40

/* The first layer is usually the only one, so it gets most of the rate. Each later one gets a part
 * of what is left, less a hundredth for keys whose whole hashes are equal. */
#define FIRST_SHARE 0.85
#define LATER_SHARE 0.14
#define TIGHTENING 0.7

/* Below this rate, 64 bits of hash would collide too often in a very large table. */
#define SECOND_HASH_BELOW 1e-6

#define UNKNOWN_KEYS (1 << 20)
#define LEAST_CAPACITY 256

typedef struct {
    DupBloomPlan plan;
    uint64_t count;
    uint64_t *words;
    DupPages pages; /* first layers share the filter's */
} Layer;

typedef struct {
    _Alignas(64) size_t layer_count;
    Layer layers[MAX_LAYERS];
} Shard;

struct DupBloom {
    Shard shards[DUP_SHARDS];
    DupPages first_layers;
    double rate;
    uint64_t byte_limit;
    atomic_uint_fast64_t bytes;
};

static DupBloomPlan first_plan(double rate, uint64_t expected_keys)
{
    double share = (double)(expected_keys ? expected_keys : UNKNOWN_KEYS) / DUP_SHARDS;
    double capacity = fmax(share + 4 * sqrt(share), LEAST_CAPACITY);
    return dup_bloom_plan((uint64_t)capacity, rate * FIRST_SHARE);
}

/* Few layers keep look-ups fast, and small steps waste little once the filter is large. */
static DupBloomPlan next_plan(double rate, DupBloomPlan last, size_t layer_count)
{
    uint64_t factor = last.capacity * DUP_SHARDS < (1 << 23) ? 4 : layer_count == 1 ? 1 : 2;
    double share = LATER_SHARE * (1 - TIGHTENING) * pow(TIGHTENING, (double)layer_count - 1);
    return dup_bloom_plan(last.capacity * factor, rate * share);
}

DupBloom *dup_bloom_new(double rate, uint64_t expected_keys, uint64_t byte_limit)
{
    DupBloomPlan plan = first_plan(rate, expected_keys);
    uint64_t bytes = plan.blocks * BLOCK_BYTES * DUP_SHARDS;
    DupBloom *bloom = bytes <= byte_limit ? aligned_alloc(_Alignof(DupBloom), sizeof *bloom) : NULL;
    if (!bloom)
        return NULL;
    *bloom = (DupBloom){.rate = rate, .byte_limit = byte_limit, .bytes = bytes};
    if (!dup_pages_grow(&bloom->first_layers, bytes, true)) {
        free(bloom);
        return NULL;
    }
    uint64_t *words = (uint64_t *)(void *)bloom->first_layers.data;
    for (unsigned i = 0; i < DUP_SHARDS; i++) {
        bloom->shards[i].layers[0] = (Layer){plan, 0, words + i * plan.blocks * WORDS};
        bloom->shards[i].layer_count = 1;
    }
    return bloom;
}

void dup_bloom_free(DupBloom *bloom)
{
    if (!bloom)
        return;
    for (Shard *shard = bloom->shards; shard < bloom->shards + DUP_SHARDS; shard++)
        for (size_t i = 0; i < shard->layer_count; i++)
            dup_pages_clear(&shard->layers[i].pages);
    dup_pages_clear(&bloom->first_layers);
    free(bloom);
}

static bool add_layer(DupBloom *bloom, Shard *shard, DupBloomPlan plan)
{
    uint64_t bytes = plan.blocks * BLOCK_BYTES;
    DupPages pages = {0};
    if (shard->layer_count == MAX_LAYERS ||
        atomic_fetch_add(&bloom->bytes, bytes) + bytes > bloom->byte_limit ||
        !dup_pages_grow(&pages, bytes, true))
        return false;
    shard->layers[shard->layer_count++] = (Layer){plan, 0, (uint64_t *)(void *)pages.data, pages};
    return true;
}

/* One of many independent numbers drawn from a hash. */
static inline uint64_t draw(uint64_t hash, uint64_t which)
{
    uint64_t x = hash + (which + 1) * 0x9e3779b97f4a7c15;
    unsigned __int128 product = (unsigned __int128)x * (x ^ 0xd6e8feb86659fd93);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Every probe of every layer has its own pair of draws. */
static inline uint64_t *block_of(const Layer *layer, uint64_t hash, uint64_t probe)
{
    uint64_t block = (unsigned __int128)draw(hash, 2 * probe) * layer->plan.blocks >> 64;
    return layer->words + block * WORDS;
}

typedef struct {
    uint64_t places; /* chooses the blocks */
    uint64_t bits;   /* chooses the bits within them */
} Hashes;

static inline Hashes hashes_of(const DupBloom *bloom, const DupHashedKey *key)
{
    if (bloom->rate >= SECOND_HASH_BELOW)
        return (Hashes){key->hash, key->hash};
    return (Hashes){key->hash, dup_hash((DupText){key->data, key->size}, DUP_BLOOM_SEED + 1)};
}

/* Whether all the key's bits were set. With `enter`, they are afterwards. */
static inline bool test_layer(const Shard *shard, size_t index, Hashes hashes, bool enter)
{
    const Layer *layer = &shard->layers[index];
    const uint64_t first = index * DUP_BLOOM_MAX_PROBES;
    uint64_t missing = 0;
    for (uint64_t probe = first, end = first + layer->plan.probes; probe < end; probe++) {
        uint64_t *block = block_of(layer, hashes.places, probe);
        uint64_t choices = draw(hashes.bits, 2 * probe + 1);
#pragma GCC unroll 8
        for (int word = 0; word < WORDS; word++) {
            uint64_t bit = (uint64_t)1 << (choices >> 8 * word & 63);
            missing |= bit & ~block[word];
            if (enter)
                block[word] |= bit;
        }
    }
    return missing == 0;
}

static inline bool is_in_layers(const Shard *shard, size_t count, Hashes hashes)
{
    for (size_t i = 0; i < count; i++)
        if (test_layer(shard, i, hashes, false))
            return true;
    return false;
}

/* At the start of each burst of keys, fetches the blocks of the next. */
DUP_ALWAYS_INLINE void prefetch_ahead(const Shard *shard, DupShard keys, size_t at)
{
    if (at % DUP_BURST != 0)
        return;
    DupShard burst = dup_shard_slice(keys, at == 0 ? 0 : at + DUP_BURST, at + 2 * DUP_BURST);
    for (size_t index = 0; index < shard->layer_count; index++) {
        const Layer *layer = &shard->layers[index];
        for (uint64_t probe = 0; probe < layer->plan.probes; probe++)
            for (size_t i = 0; i < burst.count; i++)
                __builtin_prefetch(
                    block_of(layer, burst.keys[i].hash, index * DUP_BLOOM_MAX_PROBES + probe));
    }
}

bool dup_bloom_add(DupBloom *bloom, DupShard keys, uint8_t *marks, uint8_t mark)
{
    Shard *shard = &bloom->shards[keys.index];
    for (size_t i = 0; i < keys.count; i++) {
        const Layer *top = &shard->layers[shard->layer_count - 1];
        if (top->count >= top->plan.capacity &&
            !add_layer(bloom, shard, next_plan(bloom->rate, top->plan, shard->layer_count)))
            return false;
        prefetch_ahead(shard, keys, i);
        size_t newest = shard->layer_count - 1;
        Hashes hashes = hashes_of(bloom, &keys.keys[i]);
        bool seen = is_in_layers(shard, newest, hashes) || test_layer(shard, newest, hashes, true);
        shard->layers[newest].count += !seen;
        marks[keys.keys[i].row] |= seen * mark;
    }
    return true;
}

void dup_bloom_mark_absent(const DupBloom *bloom, DupShard keys, uint8_t *marks, uint8_t mark)
{
    const Shard *shard = &bloom->shards[keys.index];
    for (size_t i = 0; i < keys.count; i++) {
        prefetch_ahead(shard, keys, i);
        bool seen = is_in_layers(shard, shard->layer_count, hashes_of(bloom, &keys.keys[i]));
        marks[keys.keys[i].row] |= !seen * mark;
    }
}

uint64_t dup_bloom_bytes(const DupBloom *bloom)
{
    return atomic_load_explicit(&bloom->bytes, memory_order_relaxed);
}

static double sample_fill(const Layer *layer)
{
    size_t words = (layer->plan.blocks < 256 ? layer->plan.blocks : 256) * WORDS;
    size_t set = 0;
    for (size_t i = 0; i < words; i++)
        set += __builtin_popcountll(layer->words[i]);
    return (double)set / (double)(words * 64);
}

/* Follows a layer as it filled. `*passing` is the chance of getting past the layers before it. */
static double replay_false_flags(const Layer *layer, double *passing)
{
    const int steps = 32;
    double step = (double)layer->count / steps;
    double keys = 0; /* wrongly flagged ones included */
    double false_flags = 0;
    for (int i = 0; i < steps; i++) {
        double rate = dup_bloom_plan_rate(layer->plan, keys + step / 2);
        keys += step / (1 - rate);
        false_flags += step / (*passing * (1 - rate)) - step;
    }
    *passing *= 1 - dup_bloom_plan_rate(layer->plan, keys);
    return false_flags;
}

DupBloomFigures dup_bloom_figures(const DupBloom *bloom)
{
    DupBloomFigures figures = {0};
    double bytes = (double)dup_bloom_bytes(bloom);
    for (const Shard *shard = bloom->shards; shard < bloom->shards + DUP_SHARDS; shard++) {
        double passing = 1;
        for (const Layer *layer = shard->layers; layer < shard->layers + shard->layer_count;
             layer++) {
            figures.false_flags += replay_false_flags(layer, &passing);
            figures.fill += sample_fill(layer) * (double)(layer->plan.blocks * BLOCK_BYTES) / bytes;
        }
        figures.rate += (1 - passing) / DUP_SHARDS;
    }
    return figures;
}

uint64_t dup_bloom_forecast(double rate, uint64_t expected_keys, uint64_t keys)
{
    DupBloomPlan plan = first_plan(rate, expected_keys);
    uint64_t blocks = plan.blocks;
    uint64_t room = plan.capacity;
    for (size_t layers = 1; room < keys / DUP_SHARDS && layers < MAX_LAYERS; layers++) {
        plan = next_plan(rate, plan, layers);
        blocks += plan.blocks;
        room += plan.capacity;
    }
    return blocks * BLOCK_BYTES * DUP_SHARDS;
}

/* Saved before each layer's words. Plans are saved because maths libraries may round differently.
 */
typedef struct {
    uint64_t shard;
    DupBloomPlan plan;
    uint64_t count;
} SavedLayer;

bool dup_bloom_save(const DupBloom *bloom, DupBuffer *out)
{
    for (unsigned shard = 0; shard < DUP_SHARDS; shard++) {
        for (size_t i = 0; i < bloom->shards[shard].layer_count; i++) {
            const Layer *layer = &bloom->shards[shard].layers[i];
            SavedLayer saved = {shard, layer->plan, layer->count};
            if (!dup_buffer_append(out, &saved, sizeof saved) ||
                !dup_buffer_append(out, layer->words, layer->plan.blocks * BLOCK_BYTES))
                return false;
        }
    }
    return true;
}

static bool restore_layer(DupBloom *bloom, DupText *rest)
{
    SavedLayer saved;
    if (rest->size < sizeof saved)
        return false;
    memcpy(&saved, rest->data, sizeof saved);
    DupBloomPlan plan = saved.plan;
    if (saved.shard >= DUP_SHARDS || plan.probes < 1 || plan.probes > DUP_BLOOM_MAX_PROBES ||
        plan.blocks < 1 || plan.blocks > (rest->size - sizeof saved) / BLOCK_BYTES ||
        plan.capacity < 1 || plan.capacity > plan.blocks * 512)
        return false;
    Shard *shard = &bloom->shards[saved.shard];
    if (!add_layer(bloom, shard, plan))
        return false;
    size_t bytes = plan.blocks * BLOCK_BYTES;
    Layer *layer = &shard->layers[shard->layer_count - 1];
    layer->count = saved.count;
    memcpy(layer->words, rest->data + sizeof saved, bytes);
    *rest = (DupText){rest->data + sizeof saved + bytes, rest->size - sizeof saved - bytes};
    return true;
}

bool dup_bloom_restore(DupBloom *bloom, DupText saved)
{
    dup_pages_clear(&bloom->first_layers);
    bloom->bytes = 0;
    for (unsigned shard = 0; shard < DUP_SHARDS; shard++)
        bloom->shards[shard].layer_count = 0;
    while (saved.size > 0)
        if (!restore_layer(bloom, &saved))
            return false;
    for (unsigned shard = 0; shard < DUP_SHARDS; shard++)
        if (bloom->shards[shard].layer_count == 0)
            return false;
    return true;
}
