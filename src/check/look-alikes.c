/* A rule flags as many more rows as it leaves fewer distinct keys. The counts are advice and decide
 * no flag, so hashes stand for the keys: in a sample this small they do not collide, and long keys
 * cost no memory. */
#include "check/look-alikes.h"

#include "core/batch.h"

#define AS_CHECKED DUP_RULE_COUNT
#define SLOTS 32768

G_STATIC_ASSERT(DUP_LOOK_ALIKE_ROWS < SLOTS * 2 / 3);

/* The keys under the check's own rules, or under those and one more. */
typedef struct {
    GMutex lock;
    guint64 repeats;
    guint64 hashes[SLOTS]; /* 0 is a free slot */
} Sample;

struct DupLookAlikes {
    const DupKeyRecipe *recipe;
    gboolean skips_blanks;
    guint64 seed;
    Sample samples[DUP_RULE_COUNT + 1];
};

DupLookAlikes *dup_look_alikes_new(const DupKeyRecipe *recipe, gboolean skips_blanks)
{
    DupLookAlikes *look_alikes = g_new0(DupLookAlikes, 1);
    look_alikes->recipe = recipe;
    look_alikes->skips_blanks = skips_blanks;
    look_alikes->seed = dup_random_seed();
    for (gsize i = 0; i < G_N_ELEMENTS(look_alikes->samples); i++)
        g_mutex_init(&look_alikes->samples[i].lock);
    return look_alikes;
}

void dup_look_alikes_free(DupLookAlikes *look_alikes)
{
    for (gsize i = 0; i < G_N_ELEMENTS(look_alikes->samples); i++)
        g_mutex_clear(&look_alikes->samples[i].lock);
    g_free(look_alikes);
}

static void add_keys(DupLookAlikes *look_alikes, Sample *sample, const DupKeys *keys, gsize count)
{
    g_mutex_lock(&sample->lock);
    for (gsize i = 0; i < count; i++) {
        if (look_alikes->skips_blanks && keys->marks[i] & DUP_MARK_BLANK)
            continue;
        guint64 hash = dup_hash(keys->keys[i], look_alikes->seed) | (guint64)1 << 63;
        gsize slot = hash % SLOTS;
        while (sample->hashes[slot] && sample->hashes[slot] != hash)
            slot = (slot + 1) % SLOTS;
        sample->repeats += sample->hashes[slot] == hash;
        sample->hashes[slot] = hash;
    }
    g_mutex_unlock(&sample->lock);
}

static gboolean add_with_rule(DupLookAlikes *look_alikes, DupRule rule, const DupScan *scan,
                              const char *encoding)
{
    DupKeyRecipe recipe = *look_alikes->recipe;
    if (recipe.matching.ignore >> rule & 1)
        return TRUE;
    recipe.matching = dup_matching_with(recipe.matching, rule);
    DupKeyMaker *maker = dup_key_maker_new(&recipe);
    DupKeys keys;
    gboolean made = maker && dup_key_maker_from_scan(maker, scan, encoding, &keys);
    if (made)
        add_keys(look_alikes, &look_alikes->samples[rule], &keys, keys.count);
    dup_key_maker_free(maker);
    return made;
}

gboolean dup_look_alikes_add(DupLookAlikes *look_alikes, const DupChunk *chunk, const DupKeys *keys,
                             GError **error)
{
    if (chunk->first_row >= DUP_LOOK_ALIKE_ROWS || keys->count == 0)
        return TRUE;
    DupScan scan = chunk->scan;
    scan.row_count = MIN(scan.row_count, DUP_LOOK_ALIKE_ROWS - chunk->first_row);
    add_keys(look_alikes, &look_alikes->samples[AS_CHECKED], keys, scan.row_count);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++)
        if (!add_with_rule(look_alikes, rule, &scan, chunk->encoding))
            return dup_fail_memory(error);
    return TRUE;
}

void dup_look_alikes_report(DupLookAlikes *look_alikes, DupSummary *summary)
{
    guint64 as_checked = look_alikes->samples[AS_CHECKED].repeats;
    summary->look_alikes.rows_examined = MIN(summary->rows, DUP_LOOK_ALIKE_ROWS);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        guint64 repeats = look_alikes->samples[rule].repeats;
        summary->look_alikes.more_repeats[rule] = repeats - MIN(as_checked, repeats);
    }
}
