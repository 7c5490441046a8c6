/* Each shard appends its keys to a run of records, and finds them through a table of buckets.
 *
 * A bucket is one cache line: eight tags (the hash's top half) and eight record offsets. A full
 * bucket overflows into the next. The tag alone gives the bucket, and in rising order, so growing
 * is one sweep that reads no key.
 *
 * A record is the key's size (one byte, or LONG_KEY and four more), the key, and the payload. */
#include "core/exact-set.h"

#include "core/pages.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define SLOTS 8
#define LONG_KEY 255
#define FIRST_BUCKETS 64
#define MOST_GROWTH 8

/* Percentages of the slots. */
#define PLANNED_LOAD 68
#define NEARLY_FULL_LOAD 80
#define FULL_LOAD 86

typedef struct {
    uint32_t tags[SLOTS]; /* 0 is a free slot; they fill from the first */
    uint32_t offsets[SLOTS];
} Bucket;

typedef struct {
    _Alignas(64) DupPages table;
    DupPages records;
    size_t used;
    size_t count;

    /* Copies of the figures above for other threads to read. */
    _Alignas(64) atomic_size_t shown_count, shown_buckets, shown_used, shown_resident;
} Shard;

struct DupExactSet {
    Shard shards[DUP_SHARDS];
    size_t payload_size;
    bool frugal;
    _Alignas(64) atomic_size_t expected_per_shard;
};

DupExactSet *dup_exact_set_new(size_t payload_size, bool frugal)
{
    DupExactSet *set = aligned_alloc(_Alignof(DupExactSet), sizeof *set);
    if (set)
        *set = (DupExactSet){.payload_size = payload_size, .frugal = frugal};
    return set;
}

void dup_exact_set_free(DupExactSet *set)
{
    for (unsigned i = 0; set && i < DUP_SHARDS; i++) {
        dup_pages_clear(&set->shards[i].table);
        dup_pages_clear(&set->shards[i].records);
    }
    free(set);
}

typedef struct {
    Bucket *buckets;
    size_t count;
} Table;

static inline Table table_in(DupPages pages)
{
    return (Table){(Bucket *)(void *)pages.data, pages.size / sizeof(Bucket)};
}

static inline uint32_t tag_of(const DupHashedKey *key)
{
    return (uint32_t)(key->hash >> 32) | 1;
}

static inline Bucket *home_of(Table table, uint32_t tag)
{
    return table.buckets + ((uint64_t)tag * table.count >> 32);
}

static inline Bucket *after(Table table, Bucket *bucket)
{
    return bucket + 1 == table.buckets + table.count ? table.buckets : bucket + 1;
}

/* A bit for each slot that holds this tag. */
static inline unsigned slots_with(const Bucket *bucket, uint32_t tag)
{
#ifdef __SSE2__
    const __m128i *tags = (const __m128i *)(const void *)bucket->tags;
    __m128i wanted = _mm_set1_epi32((int)tag);
    __m128i pairs =
        _mm_packs_epi32(_mm_cmpeq_epi32(tags[0], wanted), _mm_cmpeq_epi32(tags[1], wanted));
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(pairs, _mm_setzero_si128()));
#else
    unsigned slots = 0;
    for (int i = 0; i < SLOTS; i++)
        slots |= (unsigned)(bucket->tags[i] == tag) << i;
    return slots;
#endif
}

static inline DupText key_in(const char *record)
{
    uint32_t size = (unsigned char)record[0];
    if (size != LONG_KEY)
        return (DupText){record + 1, size};
    memcpy(&size, record + 1, sizeof size);
    return (DupText){record + 1 + sizeof size, size};
}

static inline char *write_record(char *record, const DupHashedKey *key)
{
    *record++ = (char)(key->size < LONG_KEY ? key->size : LONG_KEY);
    if (key->size >= LONG_KEY)
        record = mempcpy(record, &key->size, sizeof key->size);
    char *payload = dup_copy_padded(record, key->data, key->size);
    memset(payload, 0, DUP_MAX_PAYLOAD);
    return payload;
}

static size_t buckets_for(size_t keys, size_t load)
{
    return keys * 100 / load / SLOTS + 1;
}

/* Heads for the expected size in leaps, but never so far that a wrong guess wastes much. */
static size_t next_bucket_count(const DupExactSet *set, size_t buckets)
{
    size_t expected = atomic_load_explicit(&set->expected_per_shard, memory_order_relaxed);
    if (buckets == 0)
        return FIRST_BUCKETS;
    if (expected == 0)
        return buckets * 2;
    size_t next = buckets_for(expected, PLANNED_LOAD);
    while (next > buckets * MOST_GROWTH)
        next /= MOST_GROWTH / 2;
    return next > buckets * 3 / 2 ? next : buckets * 3 / 2;
}

static void move_slots(Table from, Table to, uint8_t *filled)
{
    for (const Bucket *old = from.buckets; old < from.buckets + from.count; old++) {
        for (int slot = 0; slot < SLOTS && old->tags[slot]; slot++) {
            Bucket *bucket = home_of(to, old->tags[slot]);
            while (filled[bucket - to.buckets] == SLOTS)
                bucket = after(to, bucket);
            int place = filled[bucket - to.buckets]++;
            bucket->tags[place] = old->tags[slot];
            bucket->offsets[place] = old->offsets[slot];
        }
    }
}

static bool reserve_slots(const DupExactSet *set, Shard *shard, size_t more)
{
    Table old = table_in(shard->table);
    size_t needed = buckets_for(shard->count + more, FULL_LOAD);
    if (needed <= old.count)
        return true;
    size_t planned = next_bucket_count(set, old.count);
    size_t size = (planned > needed ? planned : needed) * sizeof(Bucket);

    /* Counting each bucket's slots aside is much faster than reading back what was just written. */
    DupPages table = {0};
    uint8_t *filled = NULL;
    if (!dup_pages_grow(&table, size, true) || !(filled = calloc(table_in(table).count, 1))) {
        dup_pages_clear(&table);
        return false;
    }
    if (old.count > 0)
        move_slots(old, table_in(table), filled);
    free(filled);
    dup_pages_clear(&shard->table);
    shard->table = table;
    return true;
}

static bool has_huge_records(const DupExactSet *set, size_t size)
{
    return !set->frugal && size >= DUP_HUGE_PAGE;
}

static bool reserve_records(const DupExactSet *set, Shard *shard, DupShard keys)
{
    size_t needed = shard->used + keys.count * (5 + set->payload_size) + DUP_PADDING;
    for (size_t i = 0; i < keys.count; i++)
        needed += keys.keys[i].size;
    if (needed <= shard->records.size)
        return true;
    size_t size = 1 << 16;
    while (size < needed)
        size *= 2;
    return needed <= UINT32_MAX &&
           dup_pages_grow(&shard->records, size, has_huge_records(set, size));
}

static void show_size(const DupExactSet *set, Shard *shard)
{
    size_t page = has_huge_records(set, shard->records.size) ? DUP_HUGE_PAGE : 4096;
    size_t resident = shard->table.size + (shard->used + page - 1) / page * page;
    atomic_store_explicit(&shard->shown_count, shard->count, memory_order_relaxed);
    atomic_store_explicit(&shard->shown_buckets, table_in(shard->table).count,
                          memory_order_relaxed);
    atomic_store_explicit(&shard->shown_used, shard->used, memory_order_relaxed);
    atomic_store_explicit(&shard->shown_resident, resident, memory_order_relaxed);
}

/* Fetches what the search will need after the key's own bucket: the record that its tag points to,
 * or the next two buckets if this one is full. Choosing addresses rather than branching keeps the
 * fetches flowing when repeats come at random. */
DUP_ALWAYS_INLINE void prefetch_beyond(Table table, const char *records, const DupHashedKey *key)
{
    const Bucket *bucket = home_of(table, tag_of(key));
    unsigned slots = slots_with(bucket, tag_of(key));
    size_t overflow = (bucket->tags[SLOTS - 1] != 0) * sizeof *bucket;
    uintptr_t record =
        (uintptr_t)records + bucket->offsets[__builtin_ctz(slots | 1 << (SLOTS - 1))];
    uintptr_t next = (uintptr_t)bucket + overflow;
    uintptr_t found = -(uintptr_t)(slots != 0);
    __builtin_prefetch((const void *)((record & found) | (next & ~found)));
    __builtin_prefetch(
        (const void *)(((record + key->size + 1) & found) | ((next + overflow) & ~found)));
}

/* Fetches the buckets of the burst after next, and then what lies beyond those of the next. */
DUP_ALWAYS_INLINE void prefetch_ahead(Table table, const char *records, DupShard keys, size_t at)
{
    DupShard far = dup_shard_slice(keys, at == 0 ? 0 : at + 2 * DUP_BURST, at + 3 * DUP_BURST);
    DupShard near = dup_shard_slice(keys, at == 0 ? 0 : at + DUP_BURST, at + 2 * DUP_BURST);
    for (size_t i = 0; i < far.count; i++)
        __builtin_prefetch(home_of(table, tag_of(&far.keys[i])));
    for (size_t i = 0; i < near.count; i++)
        prefetch_beyond(table, records, &near.keys[i]);
}

/* Compares in strides, which beats memcmp() on keys. Both sides need padding. */
static inline bool same_bytes(const char *a, const char *b, size_t size)
{
    for (;; a += 16, b += 16, size -= 16) {
        unsigned __int128 x, y;
        memcpy(&x, a, sizeof x);
        memcpy(&y, b, sizeof y);
        if (size < 16)
            return ((x ^ y) & (((unsigned __int128)1 << 8 * size) - 1)) == 0;
        if (x != y)
            return false;
    }
}

/* Gives the key's payload, or else NULL with the key entered as the record at `offset`. */
static inline char *find_or_claim(Table table, char *records, const DupHashedKey *key,
                                  size_t offset)
{
    uint32_t tag = tag_of(key);
    for (Bucket *bucket = home_of(table, tag);; bucket = after(table, bucket)) {
        for (unsigned slots = slots_with(bucket, tag); slots; slots &= slots - 1) {
            DupText held = key_in(records + bucket->offsets[__builtin_ctz(slots)]);
            if (held.size == key->size && same_bytes(held.data, key->data, held.size))
                return (char *)held.data + held.size;
        }
        unsigned free_slots = slots_with(bucket, 0);
        if (free_slots) {
            bucket->tags[__builtin_ctz(free_slots)] = tag;
            bucket->offsets[__builtin_ctz(free_slots)] = (uint32_t)offset;
            return NULL;
        }
    }
}

bool dup_exact_set_add(DupExactSet *set, DupShard keys, void **payloads)
{
    Shard *shard = &set->shards[keys.index];
    if (keys.count == 0)
        return true;
    if (!reserve_slots(set, shard, keys.count) || !reserve_records(set, shard, keys))
        return false;

    const Table table = table_in(shard->table);
    const size_t payload_size = set->payload_size;
    char *records = shard->records.data;
    assert(records);
    size_t used = shard->used;
    size_t added = 0;
    for (size_t i = 0; i < keys.count; i++) {
        const DupHashedKey *key = &keys.keys[i];
        if (i % DUP_BURST == 0)
            prefetch_ahead(table, records, keys, i);
        char *payload = find_or_claim(table, records, key, used);
        if (!payload) {
            payload = write_record(records + used, key);
            used = (size_t)(payload - records) + payload_size;
            added++;
        }
        payloads[i] = payload;
    }
    shard->used = used;
    shard->count += added;
    if (added > 0)
        show_size(set, shard);
    return true;
}

void *dup_exact_set_next(const DupExactSet *set, unsigned shard, size_t *cursor, DupText *key)
{
    char *records = set->shards[shard].records.data;
    if (*cursor >= set->shards[shard].used)
        return NULL;
    *key = key_in(records + *cursor);
    size_t payload = (size_t)(key->data - records) + key->size;
    *cursor = payload + set->payload_size;
    return records + payload;
}

void dup_exact_set_expect(DupExactSet *set, uint64_t keys)
{
    atomic_store_explicit(&set->expected_per_shard, keys / DUP_SHARDS + 1, memory_order_relaxed);
}

DupExactSize dup_exact_set_size(const DupExactSet *set)
{
    DupExactSize size = {0};
    for (const Shard *shard = set->shards; shard < set->shards + DUP_SHARDS; shard++) {
        size_t count = atomic_load_explicit(&shard->shown_count, memory_order_relaxed);
        size_t buckets = atomic_load_explicit(&shard->shown_buckets, memory_order_relaxed);
        size_t used = atomic_load_explicit(&shard->shown_used, memory_order_relaxed);
        size.keys += count;
        size.bytes += atomic_load_explicit(&shard->shown_resident, memory_order_relaxed);
        size.record_bytes += used;
        size.exhausted |= used > (size_t)UINT32_MAX / 4 * 3;
        if (buckets_for(count, NEARLY_FULL_LOAD) > buckets)
            size.coming_bytes += (next_bucket_count(set, buckets) - buckets) * sizeof(Bucket);
    }
    return size;
}

uint64_t dup_exact_set_forecast(uint64_t keys, uint64_t key_bytes, size_t payload_size)
{
    uint64_t table = buckets_for(keys, PLANNED_LOAD) * sizeof(Bucket);
    return table + key_bytes + keys * (1 + payload_size);
}
