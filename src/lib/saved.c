/* Saved sets: a header, the set, and an XXH3 hash of both. Numbers are little-endian. An exact set
 * is its keys, each behind a 32-bit size; a Bloom filter is what dup_bloom_save() gives. */
#include "lib/check.h"
#include "lib/error.h"

#define MAGIC "DUPFLAG\x1a"
#define VERSION 1
#define STRIDE 4096

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are stored as they lie");

/* All that decides which keys match. */
typedef struct {
    double fp_rate;
    uint32_t key_count;
    uint32_t ignore;
    uint8_t is_bloom, partitioned, verbatim, blank_keys_distinct;
    uint32_t unused;
} Rules;

typedef struct {
    char magic[8];
    uint64_t version;
    Rules rules;
    DupLibCounts counts;
} Header;

_Static_assert(sizeof(Header) == 80, "the header has no padding");

static Rules rules_of(const DupLibSettings *settings)
{
    return (Rules){.fp_rate = settings->fp_rate,
                   .key_count = settings->key_count,
                   .ignore = settings->matching.ignore,
                   .is_bloom = settings->is_bloom,
                   .partitioned = settings->column_count > settings->key_count,
                   .verbatim = settings->matching.verbatim,
                   .blank_keys_distinct = settings->blank_keys_distinct};
}

static bool save_keys(const DupLedger *ledger, DupBuffer *out)
{
    for (unsigned shard = 0; shard < DUP_SHARDS; shard++) {
        DupLedgerEntry entry;
        for (size_t cursor = 0; dup_ledger_next(ledger, shard, &cursor, &entry);) {
            uint32_t size = (uint32_t)entry.key.size;
            if (!dup_buffer_append(out, &size, sizeof size) ||
                !dup_buffer_append(out, entry.key.data, size))
                return false;
        }
    }
    return true;
}

static bool append_checksum(DupBuffer *out)
{
    uint64_t checksum = dup_hash(dup_buffer_text(out), 0);
    return dup_buffer_append(out, &checksum, sizeof checksum);
}

void *dupflag_save(const DupflagCheck *check, size_t *size, DupflagError *error)
{
    if (!dup_lib_is_usable(check, error))
        return NULL;
    Header header = {MAGIC, VERSION, rules_of(&check->settings), check->counts};
    DupBuffer out = {0};
    if (!dup_buffer_append(&out, &header, sizeof header) ||
        !(check->bloom ? dup_bloom_save(check->bloom, &out) : save_keys(check->ledger, &out)) ||
        !append_checksum(&out)) {
        dup_buffer_clear(&out);
        dup_lib_no_memory(error);
    }
    *size = out.size;
    return out.data;
}

static bool fail_as_damaged(DupflagError *error)
{
    return dup_lib_fail(error, DUPFLAG_ERROR_SAVED_SET, "The saved set is damaged or cut short.");
}

/* Takes up to STRIDE keys from `rest`, and gives how many. */
static size_t take_keys(DupText *rest, DupText *keys)
{
    size_t count = 0;
    uint32_t size;
    while (count < STRIDE && rest->size >= sizeof size) {
        memcpy(&size, rest->data, sizeof size);
        if (size > rest->size - sizeof size)
            break;
        keys[count++] = (DupText){rest->data + sizeof size, size};
        *rest = (DupText){rest->data + sizeof size + size, rest->size - sizeof size - size};
    }
    return count;
}

/* The set reads past the end of a key, which the caller's bytes may not allow. */
static bool enter_copies(DupflagCheck *check, DupText stretch, DupText *keys, size_t count)
{
    __attribute__((cleanup(dup_buffer_clear))) DupBuffer padded = {0};
    if (!dup_buffer_append(&padded, stretch.data, stretch.size))
        return false;
    for (size_t i = 0; i < count; i++)
        keys[i].data = padded.data + (keys[i].data - stretch.data);
    uint8_t marks[STRIDE] = {0};
    return dup_lib_enter(check, &(DupKeys){.count = count, .keys = keys, .marks = marks}, 0);
}

static bool restore_keys(DupflagCheck *check, DupText rest, DupflagError *error)
{
    DupText *keys = dup_buffer_array(&check->values, STRIDE, sizeof *keys);
    if (!keys)
        return dup_lib_no_memory(error);
    while (rest.size > 0) {
        const char *start = rest.data;
        size_t count = take_keys(&rest, keys);
        if (count == 0)
            return fail_as_damaged(error);
        if (!enter_copies(check, (DupText){start, (size_t)(rest.data - start)}, keys, count))
            return dup_lib_no_memory(error);
    }
    return true;
}

static bool read_envelope(DupText saved, Header *header, DupText *set, DupflagError *error)
{
    uint64_t checksum;
    if (saved.size < sizeof header->magic || memcmp(saved.data, MAGIC, sizeof header->magic) != 0)
        return dup_lib_fail(error, DUPFLAG_ERROR_SAVED_SET, "This is not a set saved by Dupflag.");
    if (saved.size < sizeof *header + sizeof checksum)
        return fail_as_damaged(error);
    saved.size -= sizeof checksum;
    memcpy(header, saved.data, sizeof *header);
    memcpy(&checksum, saved.data + saved.size, sizeof checksum);
    if (checksum != dup_hash(saved, 0))
        return fail_as_damaged(error);
    *set = (DupText){saved.data + sizeof *header, saved.size - sizeof *header};
    return header->version == VERSION ||
           dup_lib_fail(error, DUPFLAG_ERROR_SAVED_SET,
                        "The set was saved by a newer version of Dupflag.");
}

static const char *find_difference(Rules a, Rules b)
{
    if (a.is_bloom != b.is_bloom)
        return "mode";
    if (a.fp_rate != b.fp_rate)
        return "false-positive rate";
    if (a.key_count != b.key_count || a.partitioned != b.partitioned)
        return "choice of columns";
    if (a.ignore != b.ignore || a.verbatim != b.verbatim ||
        a.blank_keys_distinct != b.blank_keys_distinct)
        return "matching rule";
    return NULL;
}

bool dupflag_restore(DupflagCheck *check, const void *saved, size_t size, DupflagError *error)
{
    Header header = {0};
    DupText set = {0};
    if (!dup_lib_is_usable(check, error) ||
        !read_envelope((DupText){saved, size}, &header, &set, error))
        return false;
    if (check->counts.rows > 0)
        return dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                            "A set can be restored only into a check that has seen no row.");
    const char *difference = find_difference(header.rules, rules_of(&check->settings));
    if (difference)
        return dup_lib_fail(error, DUPFLAG_ERROR_SAVED_SET, "The set was saved with another %s.",
                            difference);

    check->counts = header.counts;
    if (check->bloom) {
        /* The checksum held, so what is left to go wrong is memory. */
        check->spoilt = !dup_bloom_restore(check->bloom, set) && !dup_lib_no_memory(error);
    } else {
        check->spoilt = !restore_keys(check, set, error);
    }
    return !check->spoilt;
}
