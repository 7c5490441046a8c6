/* Saving and restoring. The files in version-1 were saved after enter_rows(0, `rows`), and must
 * never be made again: they pin the layout, the bytes of a key and the bits that it sets. */
#include "checks.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    const char *file;
    const char *mode;
    double rate;
    int rows;
} Case;

/* The second has grown a layer, and the third takes its bits from a second hash. */
static const Case cases[] = {
    {"exact.set", "exact", 0.001, 50},
    {"bloom-grown.set", "bloom", 0.001, 4500},
    {"bloom-strict.set", "bloom", 1e-7, 50},
};

static DupflagOptions options_of(const Case *test)
{
    static const uint32_t key[] = {3, 1};
    return (DupflagOptions){3,
                            2,
                            key,
                            2,
                            .ignore = "case",
                            .mode = test->mode,
                            .fp_rate = &test->rate,
                            .expected_keys = 1};
}

/* Gives how many were flagged. */
static int enter_rows(DupflagCheck *check, int from, int to)
{
    int flagged = 0;
    for (int i = from; i < to; i++) {
        g_autofree char *key = g_strdup_printf(" ZOE\u0308,%d", i);
        DupflagCell cells[] = {cell_of(key), cell_of(i % 2 ? "east" : NULL), cell_of("a\nb")};
        uint8_t flag;
        g_assert_true(dupflag_check_cells(check, cells, 1, &flag, NULL));
        flagged += flag;
    }
    return flagged;
}

static GBytes *save(const DupflagCheck *check)
{
    size_t size;
    void *saved = dupflag_save(check, &size, NULL);
    g_assert_nonnull(saved);
    g_autoptr(GBytes) roomy = g_bytes_new_with_free_func(saved, size, dupflag_release, saved);
    /* With no slack after it, a read past the end shows under ASan. */
    return g_bytes_new(saved, size);
}

static bool restore(DupflagCheck *check, GBytes *saved, DupflagError *error)
{
    return dupflag_restore(check, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), error);
}

static void test_version_1(void)
{
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        g_autofree char *path =
            g_test_build_filename(G_TEST_DIST, "lib/version-1", test->file, NULL);
        g_autofree char *bytes = NULL;
        gsize size;
        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_autoptr(DupflagCheck) check = new_check(options_of(test));
        g_assert_true(dupflag_restore(check, bytes, size, NULL));
        DupflagStatistics figures;
        dupflag_statistics(check, &figures);
        g_assert_cmpuint(figures.rows, ==, test->rows);
        g_assert_cmpuint(figures.tidied_keys, ==, test->rows);
        g_assert_cmpint(enter_rows(check, 0, test->rows), ==, test->rows);
        g_assert_cmpint(enter_rows(check, test->rows, test->rows + 50), ==, 0);
    }
}

/* Beam and Flink keep a set for each route, so a key's route is stored as surely as the key. */
static void test_version_1_routes(void)
{
    g_autoptr(DupflagCheck) check = new_check(options_of(cases));
    DupflagCell cells[] = {cell_of("Zo\u00eb,1"), cell_of("east"), cell_of("a\nb")};
    uint32_t route;
    g_assert_true(dupflag_route_cells(check, cells, 1, INT32_MAX, &route, NULL));
    g_assert_cmpuint(route, ==, 11685467);
}

static void test_carries_on_alike(void)
{
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        for (int rows = 0; rows <= 9000; rows += 9000) {
            g_autoptr(DupflagCheck) first = new_check(options_of(test));
            g_autoptr(DupflagCheck) second = new_check(options_of(test));
            enter_rows(first, 0, rows);
            g_autoptr(GBytes) saved = save(first);
            g_assert_true(restore(second, saved, NULL));
            int flagged = enter_rows(second, 0, 25000);
            g_assert_cmpint(flagged, >=, rows);
            g_assert_cmpint(flagged, ==, enter_rows(first, 0, 25000));
        }
    }
}

static void test_damage(void)
{
    g_autoptr(DupflagCheck) first = new_check(options_of(cases));
    enter_rows(first, 0, 5);
    gsize size;
    g_autofree char *bytes = g_bytes_unref_to_data(save(first), &size);
    g_autoptr(DupflagCheck) check = new_check(options_of(cases));
    DupflagError error;
    for (size_t at = 0; at < size; at++) {
        const char *words = at < 8 ? "not a set" : "damaged";
        g_assert_false(dupflag_restore(check, bytes, at, &error));
        assert_error(&error, DUPFLAG_ERROR_SAVED_SET, words);
        bytes[at] ^= 1;
        g_assert_false(dupflag_restore(check, bytes, size, &error));
        assert_error(&error, DUPFLAG_ERROR_SAVED_SET, words);
        bytes[at] ^= 1;
    }

    bytes[8] = 2;
    uint64_t checksum = XXH3_64bits(bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
    g_assert_false(dupflag_restore(check, bytes, size, &error));
    assert_error(&error, DUPFLAG_ERROR_SAVED_SET, "newer version");
    g_assert_cmpint(enter_rows(check, 0, 5), ==, 0);
}

static void assert_refused(GBytes *saved, DupflagOptions options, const char *words)
{
    g_autoptr(DupflagCheck) check = new_check(options);
    DupflagError error;
    g_assert_false(restore(check, saved, &error));
    assert_error(&error, DUPFLAG_ERROR_SAVED_SET, words);
}

static void test_other_options(void)
{
    g_autoptr(DupflagCheck) check = new_check(options_of(&cases[1]));
    enter_rows(check, 0, 1);
    g_autoptr(GBytes) saved = save(check);
    assert_refused(saved, options_of(&cases[0]), "mode");
    assert_refused(saved, options_of(&cases[2]), "rate");
    DupflagOptions options = options_of(&cases[1]);
    options.ignore = NULL;
    assert_refused(saved, options, "matching rule");
    options.partition = 0;
    assert_refused(saved, options, "columns");

    DupflagError error;
    g_assert_false(restore(check, saved, &error));
    assert_error(&error, DUPFLAG_ERROR_ARGUMENT, "seen no row");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lib/saved/version-1", test_version_1);
    g_test_add_func("/lib/saved/version-1-routes", test_version_1_routes);
    g_test_add_func("/lib/saved/carries-on-alike", test_carries_on_alike);
    g_test_add_func("/lib/saved/damage", test_damage);
    g_test_add_func("/lib/saved/other-options", test_other_options);
    return g_test_run();
}
