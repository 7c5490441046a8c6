/* Row sets against an array of booleans. */
#include "review/row-set.h"

#define ROWS 5000

static void assert_holds(const DupRowSet *set, const gboolean *members)
{
    guint64 rank = 0;
    guint64 next = dup_row_set_next(set, 0);
    for (guint64 row = 0; row < ROWS; row++) {
        g_assert_cmpint(dup_row_set_has(set, row), ==, members[row]);
        g_assert_cmpuint(dup_row_set_rank(set, row), ==, rank);
        if (!members[row])
            continue;
        g_assert_cmpuint(next, ==, row);
        g_assert_cmpuint(dup_row_set_select(set, rank++), ==, row);
        next = dup_row_set_next(set, row + 1);
    }
    g_assert_cmpuint(next, ==, DUP_NO_ROW);
    g_assert_cmpuint(dup_row_set_count(set), ==, rank);
    g_assert_false(dup_row_set_has(set, DUP_NO_ROW));
}

/* Runs of bits at every alignment, with `share` of them set. */
static DupRowSet *make_set(GRand *random, double share, gboolean *members)
{
    DupRowSet *set = dup_row_set_new();
    for (guint64 first = 0; first + 128 < ROWS; first += g_rand_int_range(random, 1, 700)) {
        guint64 words[2] = {0};
        for (guint bit = 0; bit < 128; bit++) {
            if (g_rand_double(random) < share) {
                words[bit / 64] |= (guint64)1 << (bit % 64);
                members[first + bit] = TRUE;
            }
        }
        g_assert_true(dup_row_set_add_bits(set, first, words, 2));
    }
    return dup_row_set_finish(set, TRUE, NULL);
}

static void test_against_array(void)
{
    static const double shares[] = {0, 0.002, 0.3, 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 64; round++) {
        gboolean first[ROWS] = {0};
        gboolean second[ROWS] = {0};
        g_autoptr(DupRowSet) one = make_set(random, shares[round % 4], first);
        g_autoptr(DupRowSet) other = make_set(random, shares[round / 4 % 4], second);
        assert_holds(one, first);

        g_autoptr(DupRowSet) common = dup_row_set_new_common(one, other, NULL);
        for (guint row = 0; row < ROWS; row++)
            first[row] &= second[row];
        assert_holds(common, first);
    }
}

static void test_past_32_bits(void)
{
    const guint64 far = ((guint64)1 << 32) + 5;
    g_autoptr(DupRowSet) set = dup_row_set_new();
    if (!dup_row_set_add(set, far) || !dup_row_set_add(set, 5) || !dup_row_set_seal(set)) {
        g_test_skip("There is not enough memory");
        return;
    }
    g_assert_cmpuint(dup_row_set_next(set, 6), ==, far);
    g_assert_cmpuint(dup_row_set_rank(set, far + 1), ==, 2);
    g_assert_cmpuint(dup_row_set_select(set, 1), ==, far);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/row-set/against-array", test_against_array);
    g_test_add_func("/row-set/past-32-bits", test_past_32_bits);
    return g_test_run();
}
