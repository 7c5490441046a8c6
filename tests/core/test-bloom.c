#include "core/bloom.h"

#include <glib.h>
#include <math.h>

#define RUN 4096

/* Offers the keys numbered [from, to), and counts those that are taken for seen. */
static guint64 offer(DupBloom *bloom, guint64 from, guint64 to, gboolean enter)
{
    static guint64 numbers[RUN + DUP_PADDING];
    static DupText keys[RUN];
    DupBatch batch = {0};
    guint64 seen = 0;
    for (; from < to; from += RUN) {
        gsize count = MIN(RUN, to - from);
        uint8_t marks[RUN] = {0};
        for (gsize i = 0; i < count; i++) {
            numbers[i] = from + i;
            keys[i] = (DupText){(const char *)&numbers[i], sizeof *numbers};
        }
        g_assert_true(dup_batch_fill(&batch, keys, count, NULL, 0, DUP_BLOOM_SEED));
        for (unsigned shard = 0; shard < DUP_SHARDS; shard++) {
            if (enter)
                g_assert_true(dup_bloom_add(bloom, batch.shards[shard], marks, 1));
            else
                dup_bloom_mark_absent(bloom, batch.shards[shard], marks, 1);
        }
        for (gsize i = 0; i < count; i++)
            seen += marks[i] == enter;
    }
    dup_batch_clear(&batch);
    return seen;
}

static void assert_near(guint64 count, double expected)
{
    g_assert_cmpfloat_with_epsilon((double)count, expected,
                                   4 * sqrt(expected) + 0.03 * expected + 1);
}

static void check_rate(double rate, guint64 expected_keys, guint64 keys)
{
    const guint64 probes = 2000000;
    DupBloom *bloom = dup_bloom_new(rate, expected_keys, G_MAXUINT64);
    guint64 false_flags = offer(bloom, 0, keys, TRUE);
    g_assert_cmpuint(offer(bloom, 0, keys, FALSE), ==, keys);
    guint64 wrong = offer(bloom, keys, keys + probes, FALSE);
    g_test_message("target %g, measured %g", rate, (double)wrong / probes);
    g_assert_cmpfloat((double)wrong / probes, <=, rate);

    DupBloomFigures figures = dup_bloom_figures(bloom);
    g_assert_cmpfloat(figures.rate, <=, rate);
    assert_near(wrong, figures.rate * probes);
    assert_near(false_flags, figures.false_flags);
    g_assert_cmpuint(offer(bloom, 0, keys, TRUE), ==, keys);
    dup_bloom_free(bloom);
}

static void test_holds_its_rate(void)
{
    static const double rates[] = {0.5, 0.1, 0.01, 0.001, 1e-4, 1e-9};
    for (gsize i = 0; i < G_N_ELEMENTS(rates); i++)
        check_rate(rates[i], 300000, 300000);
}

static void test_holds_its_rate_when_overfilled(void)
{
    check_rate(0.01, 10000, 1000000);
    check_rate(0.001, 10000, 1000000);
}

static void test_size_is_near_the_optimum(void)
{
    const guint64 keys = 10000000;
    for (int step = 0; step <= 100; step++) {
        double rate = pow(10, -2 - step / 25.0);
        double optimum = -(double)keys * log(rate) / (M_LN2 * M_LN2) / 8;
        g_assert_cmpfloat((double)dup_bloom_forecast(rate, keys, keys) / optimum, <=, 1.15);
    }
    DupBloom *bloom = dup_bloom_new(0.001, keys, G_MAXUINT64);
    g_assert_cmpuint(dup_bloom_bytes(bloom), ==, dup_bloom_forecast(0.001, keys, keys));
    dup_bloom_free(bloom);
    g_assert_null(dup_bloom_new(0.001, keys, 1 << 20));
}

static void test_save_and_restore(void)
{
    DupBloom *bloom = dup_bloom_new(0.01, 1000, G_MAXUINT64);
    offer(bloom, 0, 50000, TRUE);
    DupBuffer saved = {0};
    g_assert_true(dup_bloom_save(bloom, &saved));

    DupBloom *copy = dup_bloom_new(0.01, 1000, G_MAXUINT64);
    g_assert_true(dup_bloom_restore(copy, dup_buffer_text(&saved)));
    g_assert_cmpuint(offer(copy, 0, 200000, TRUE), ==, offer(bloom, 0, 200000, TRUE));
    dup_bloom_free(copy);

    copy = dup_bloom_new(0.01, 1000, G_MAXUINT64);
    g_assert_false(dup_bloom_restore(copy, (DupText){saved.data, saved.size - 1}));
    dup_bloom_free(copy);
    dup_bloom_free(bloom);
    dup_buffer_clear(&saved);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bloom/holds-its-rate", test_holds_its_rate);
    g_test_add_func("/bloom/holds-its-rate-when-overfilled", test_holds_its_rate_when_overfilled);
    g_test_add_func("/bloom/size-is-near-the-optimum", test_size_is_near_the_optimum);
    g_test_add_func("/bloom/save-and-restore", test_save_and_restore);
    return g_test_run();
}
