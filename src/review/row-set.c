/* A bit array, and a running count of its members at the start of every few words. */
#include "review/row-set.h"

#include "input/error.h"

#define WORDS_PER_COUNT 8

struct DupRowSet {
    DupBuffer words;
    guint64 *counts;
    guint64 count;
};

static guint64 *words_of(const DupRowSet *set)
{
    return (guint64 *)set->words.data;
}

static gsize word_count_of(const DupRowSet *set)
{
    return set->words.size / sizeof(guint64);
}

/* The compiler's built-in is a library call unless the build names a CPU. */
static guint count_bits(guint64 word)
{
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return (((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56;
}

DupRowSet *dup_row_set_new(void)
{
    return g_atomic_rc_box_new0(DupRowSet);
}

DupRowSet *dup_row_set_ref(DupRowSet *set)
{
    return g_atomic_rc_box_acquire(set);
}

static void clear(gpointer data)
{
    DupRowSet *set = data;
    dup_buffer_clear(&set->words);
    g_free(set->counts);
}

void dup_row_set_unref(DupRowSet *set)
{
    g_atomic_rc_box_release_full(set, clear);
}

static gboolean extend(DupRowSet *set, gsize word_count)
{
    if (word_count <= word_count_of(set))
        return TRUE;
    gsize extra = word_count * sizeof(guint64) - set->words.size;
    if (!dup_buffer_reserve(&set->words, extra))
        return FALSE;
    memset(set->words.data + set->words.size, 0, extra);
    set->words.size += extra;
    return TRUE;
}

gboolean dup_row_set_add(DupRowSet *set, guint64 row)
{
    if (!extend(set, row / 64 + 1))
        return FALSE;
    words_of(set)[row / 64] |= (guint64)1 << (row % 64);
    return TRUE;
}

gboolean dup_row_set_add_bits(DupRowSet *set, guint64 first, const guint64 *words, gsize word_count)
{
    while (word_count > 0 && words[word_count - 1] == 0)
        word_count--;
    if (word_count == 0)
        return TRUE;
    if (!extend(set, first / 64 + word_count + 1))
        return FALSE;

    guint64 *to = words_of(set) + first / 64;
    guint shift = first % 64;
    for (gsize i = 0; i < word_count; i++) {
        to[i] |= words[i] << shift;
        to[i + 1] |= words[i] >> 1 >> (63 - shift);
    }
    return TRUE;
}

gboolean dup_row_set_add_all(DupRowSet *set, const DupRowSet *other)
{
    return dup_row_set_add_bits(set, 0, words_of(other), word_count_of(other));
}

gboolean dup_row_set_seal(DupRowSet *set)
{
    gsize word_count = word_count_of(set);
    set->counts = g_try_new(guint64, word_count / WORDS_PER_COUNT + 1);
    if (!set->counts)
        return FALSE;
    for (gsize i = 0; i < word_count; i++) {
        if (i % WORDS_PER_COUNT == 0)
            set->counts[i / WORDS_PER_COUNT] = set->count;
        set->count += count_bits(words_of(set)[i]);
    }
    return TRUE;
}

DupRowSet *dup_row_set_finish(DupRowSet *set, gboolean filled, GError **error)
{
    if (filled && dup_row_set_seal(set))
        return set;
    dup_row_set_unref(set);
    dup_fail_memory(error);
    return NULL;
}

DupRowSet *dup_row_set_new_common(const DupRowSet *one, const DupRowSet *other, GError **error)
{
    DupRowSet *set = dup_row_set_new();
    gboolean filled = extend(set, MIN(word_count_of(one), word_count_of(other)));
    for (gsize i = 0; i < word_count_of(set); i++)
        words_of(set)[i] = words_of(one)[i] & words_of(other)[i];
    return dup_row_set_finish(set, filled, error);
}

gboolean dup_row_set_has(const DupRowSet *set, guint64 row)
{
    return row / 64 < word_count_of(set) && (words_of(set)[row / 64] >> (row % 64) & 1);
}

guint64 dup_row_set_next(const DupRowSet *set, guint64 row)
{
    guint64 wanted = G_MAXUINT64 << (row % 64);
    for (gsize i = row / 64; i < word_count_of(set); i++, wanted = G_MAXUINT64) {
        guint64 word = words_of(set)[i] & wanted;
        if (word != 0)
            return i * 64 + __builtin_ctzll(word);
    }
    return DUP_NO_ROW;
}

guint64 dup_row_set_count(const DupRowSet *set)
{
    return set->count;
}

guint64 dup_row_set_rank(const DupRowSet *set, guint64 row)
{
    gsize last = row / 64;
    if (last >= word_count_of(set))
        return set->count;
    const guint64 *words = words_of(set);
    guint64 rank = set->counts[last / WORDS_PER_COUNT];
    for (gsize i = last - last % WORDS_PER_COUNT; i < last; i++)
        rank += count_bits(words[i]);
    return rank + count_bits(words[last] & ~(G_MAXUINT64 << (row % 64)));
}

guint64 dup_row_set_select(const DupRowSet *set, guint64 rank)
{
    g_assert(rank < set->count);
    gsize low = 0;
    gsize high = (word_count_of(set) - 1) / WORDS_PER_COUNT;
    while (low < high) {
        gsize middle = (low + high + 1) / 2;
        if (set->counts[middle] <= rank)
            low = middle;
        else
            high = middle - 1;
    }

    const guint64 *words = words_of(set);
    gsize i = low * WORDS_PER_COUNT;
    for (rank -= set->counts[low]; rank >= count_bits(words[i]); i++)
        rank -= count_bits(words[i]);
    guint64 word = words[i];
    for (; rank > 0; rank--)
        word &= word - 1;
    return i * 64 + __builtin_ctzll(word);
}
