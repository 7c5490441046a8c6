#include "core/exact-set.h"

#include <glib.h>

/* Keys of many lengths that differ only in their last bytes, or only in length. */
static DupHashedKey make_key(char *space, guint number, uint64_t hash_mask)
{
    guint size = number % 300;
    memset(space, number % 2 ? 'k' : '\0', size + DUP_PADDING);
    if (number >= 300)
        size += g_snprintf(space + size, 16, "#%u", number);
    return (DupHashedKey){dup_hash((DupText){space, size}, 0) & hash_mask, space, size, 0};
}

static void add_and_find(guint count, uint64_t hash_mask)
{
    DupExactSet *set = dup_exact_set_new(sizeof(guint), false);
    char space[400];
    for (int round = 0; round < 2; round++) {
        for (guint number = 0; number < count; number++) {
            DupHashedKey key = make_key(space, number, hash_mask);
            void *payload;
            g_assert_true(dup_exact_set_add(set, (DupShard){&key, 1, 0}, &payload));
            guint held, mine = number + 1;
            memcpy(&held, payload, sizeof held);
            g_assert_cmpuint(held, ==, round == 0 ? 0 : mine);
            memcpy(payload, &mine, sizeof mine);
        }
    }
    g_assert_cmpuint(dup_exact_set_size(set).keys, ==, count);

    DupText key;
    guint listed = 0;
    for (size_t cursor = 0; dup_exact_set_next(set, 0, &cursor, &key); listed++) {
        DupHashedKey wanted = make_key(space, listed, 0);
        g_assert_cmpmem(key.data, key.size, wanted.data, wanted.size);
    }
    g_assert_cmpuint(listed, ==, count);
    dup_exact_set_free(set);
}

static void test_grows(void)
{
    add_and_find(100000, G_MAXUINT64);
}

static void test_every_hash_is_equal(void)
{
    add_and_find(2000, 0);
}

/* Half of these start in the last buckets, and wrap round to the first. */
static void test_few_hashes(void)
{
    add_and_find(4000, 0xfe00000000000000);
}

static void test_refuses_what_it_cannot_hold(void)
{
    DupExactSet *set = dup_exact_set_new(1, false);
    char space[400];
    DupHashedKey key = make_key(space, 7, G_MAXUINT64);
    void *payload;
    DupHashedKey huge[2] = {{1, space, UINT32_MAX, 0}, {2, space, UINT32_MAX, 1}};
    g_assert_true(dup_exact_set_add(set, (DupShard){&key, 1, 0}, &payload));
    *(char *)payload = 'p';
    g_assert_false(dup_exact_set_add(set, (DupShard){huge, 2, 0}, NULL));
    g_assert_true(dup_exact_set_add(set, (DupShard){&key, 1, 0}, &payload));
    g_assert_cmpint(*(guchar *)payload, ==, 'p');
    dup_exact_set_free(set);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/exact-set/grows", test_grows);
    g_test_add_func("/exact-set/every-hash-is-equal", test_every_hash_is_equal);
    g_test_add_func("/exact-set/few-hashes", test_few_hashes);
    g_test_add_func("/exact-set/refuses-what-it-cannot-hold", test_refuses_what_it_cannot_hold);
    return g_test_run();
}
