/* Options, rows of cells, routes, names and lines, through the public interface. */
#include "checks.h"

#include <math.h>

static const char *const modes[] = {"exact", "bloom"};

static void test_matching(void)
{
    const char *const *values =
        TEXTS("Zo\u00eb", " Zo\u00eb\t", "Zoe\u0308", "ZO\u00cb", "Zoe", "7", "007", "a b", "a-b");
    const struct {
        DupflagOptions options;
        const char *flags;
    } cases[] = {
        {{.width = 1}, "011000000"},
        {{.width = 1, .verbatim = true}, "000000000"},
        {{.width = 1, .ignore = "case"}, "011100000"},
        {{.width = 1, .ignore = "accents, leading-zeros"}, "011010100"},
        {{.width = 1, .ignore = "spaces,punctuation"}, "011000001"},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        DupflagOptions options = cases[i / 2].options;
        options.mode = modes[i % 2];
        g_autoptr(DupflagCheck) check = new_check(options);
        assert_check(check, 1, values, cases[i / 2].flags);
    }
}

static void test_cell_boundaries(void)
{
    g_autoptr(DupflagCheck) check = new_check((DupflagOptions){.width = 2});
    assert_check(check, 2, TEXTS("4", "56", "45", "6", "a,", "b", "a", ",b", "4", "56"), "00001");
}

static void test_blanks(void)
{
    const char *const *rows = TEXTS(NULL, "x", "", "y", " ", "z", NULL, NULL, " ", "", "a", NULL);
    DupflagOptions options = {.width = 2, .key_count = 1, .key = (uint32_t[]){1}};
    g_autoptr(DupflagCheck) matching = new_check(options);
    assert_check(matching, 2, rows, "011000");
    DupflagStatistics figures;
    dupflag_statistics(matching, &figures);
    g_assert_cmpuint(figures.rows, ==, 4);
    g_assert_cmpuint(figures.repeats, ==, 2);
    g_assert_cmpuint(figures.blank_keys, ==, 3);
    g_assert_cmpuint(figures.tidied_keys, ==, 1);
    g_assert_cmpuint(figures.empty_rows, ==, 2);
    g_assert_cmpuint(figures.set_bytes, >, 0);

    options.blank_keys_distinct = true;
    g_autoptr(DupflagCheck) distinct = new_check(options);
    assert_check(distinct, 2, rows, "000000");
}

/* Batches of any size give a naive model's flags, and rows that match share a route. */
static void test_against_model(void)
{
    enum { ROWS = 30000, ROUTES = 7 };
    static const char *const spellings[] = {"k%d", " K%d", "k%d\t"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autofree DupflagCell *cells = g_new(DupflagCell, ROWS * 3);
    g_autofree int *identities = g_new(int, ROWS);
    for (int i = 0; i < ROWS; i++) {
        int identity = identities[i] = g_rand_int_range(random, 0, ROWS);
        g_autofree char *key = g_strdup_printf(spellings[i % 3], identity / 2);
        cells[3 * i] = cell_of(identity % 2 ? "east" : "west");
        cells[3 * i + 1] = cell_of(spellings[i % 3]);
        cells[3 * i + 2] = cell_of(g_string_chunk_insert(texts, key));
    }

    for (size_t mode = 0; mode < 2; mode++) {
        g_autoptr(DupflagCheck) check = new_check(
            (DupflagOptions){3, 1, (uint32_t[]){3}, 1, .ignore = "case", .mode = modes[mode],
                             .fp_rate = &(double){1e-9}, .expected_keys = 100});
        g_autofree uint32_t *routes = g_new(uint32_t, ROWS);
        g_autofree uint8_t *flags = g_malloc(ROWS);
        g_assert_true(dupflag_route_cells(check, cells, ROWS, ROUTES, routes, NULL));
        for (size_t at = 0, size = 0; at < ROWS; at += size, size = MIN(size * 3 + 1, ROWS - at))
            g_assert_true(dupflag_check_cells(check, cells + 3 * at, size, flags + at, NULL));

        g_autofree uint32_t *seen_on = g_new0(uint32_t, ROWS);
        int loads[ROUTES] = {0};
        for (int i = 0; i < ROWS; i++) {
            uint32_t *route = &seen_on[identities[i]];
            g_assert_cmpint(flags[i], ==, *route != 0);
            g_assert_true(routes[i] < ROUTES && (*route == 0 || *route == routes[i] + 1));
            *route = routes[i] + 1;
            loads[routes[i]]++;
        }
        for (int i = 0; i < ROUTES; i++)
            g_assert_cmpint(loads[i], >, ROWS / ROUTES * 9 / 10);
    }
}

/* If routes shared bits with the filter's hash, one route's keys would overload a part of it. */
static void test_bloom_rate_on_one_route(void)
{
    enum { KEYS = 20000 };
    g_autoptr(DupflagCheck) check = new_check((DupflagOptions){
        .width = 1, .mode = "bloom", .fp_rate = &(double){0.01}, .expected_keys = KEYS});
    DupflagStatistics before, after;
    dupflag_statistics(check, &before);
    for (int i = 0, entered = 0; entered < KEYS; i++) {
        char text[16];
        DupflagCell cell = {text, g_snprintf(text, sizeof text, "%d", i)};
        uint32_t route;
        uint8_t flag;
        g_assert_true(dupflag_route_cells(check, &cell, 1, 16, &route, NULL));
        entered += route == 0 && dupflag_check_cells(check, &cell, 1, &flag, NULL);
    }
    dupflag_statistics(check, &after);
    g_assert_cmpuint(after.repeats, <, KEYS / 100);
    g_assert_cmpuint(after.set_bytes, ==, before.set_bytes);
    g_assert_cmpfloat_with_epsilon(after.reached_rate, 0.006, 0.004);
}

static void test_bad_options(void)
{
    const struct {
        DupflagOptions options;
        const char *words;
    } cases[] = {
        {{0}, "from 1 to 65536 columns"},
        {{.width = 2, .key_count = 1, .key = (uint32_t[]){0}}, "no column 0"},
        {{.width = 2, .partition = 3}, "no column 3"},
        {{.width = 1, .mode = "hash"}, "no mode \"hash\""},
        {{.width = 1, .ignore = "case,colour"}, "no rule \"colour\""},
        {{.width = 1, .ignore = "case", .verbatim = true}, "verbatim"},
        {{.width = 1, .fp_rate = &(double){0}}, "not 0."},
        {{.width = 1, .fp_rate = &(double){NAN}}, "false-positive rate"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        DupflagError error;
        g_assert_null(dupflag_new(&cases[i].options, &error));
        assert_error(&error, DUPFLAG_ERROR_ARGUMENT, cases[i].words);
    }
    DupflagError error;
    DupflagOptions huge = {.width = 1, .mode = "bloom", .expected_keys = UINT64_MAX / 2};
    g_assert_null(dupflag_new(&huge, &error));
    assert_error(&error, DUPFLAG_ERROR_MEMORY, "memory");
}

static void test_overlong_key(void)
{
    const size_t size = (64 << 20) + 1;
    g_autofree char *text = g_malloc0(size);
    g_autoptr(DupflagCheck) check = new_check((DupflagOptions){.width = 1});
    DupflagCell cells[] = {cell_of("a"), {text, size}};
    DupflagError error;
    uint8_t flags[2];
    g_assert_false(dupflag_check_cells(check, cells, 2, flags, &error));
    assert_error(&error, DUPFLAG_ERROR_INPUT, "64 MiB");

    /* Trying again would flag the first row as a repeat of itself. */
    g_assert_false(dupflag_check_cells(check, cells, 1, flags, &error));
    assert_error(&error, DUPFLAG_ERROR_ARGUMENT, "failed earlier");
}

static void test_flag_name(void)
{
    g_autoptr(DupflagCheck) exact = new_check((DupflagOptions){.width = 3});
    g_autoptr(DupflagCheck) bloom = new_check((DupflagOptions){.width = 3, .mode = "bloom"});
    const char *const *names = TEXTS("hash_member_flag_2", "Hash_Member_Flag", "bloom_member");
    char name[DUPFLAG_NAME_SIZE];
    dupflag_flag_name(exact, names, 3, name);
    g_assert_cmpstr(name, ==, "hash_member_flag_3");
    dupflag_flag_name(exact, names, 1, name);
    g_assert_cmpstr(name, ==, "hash_member_flag");
    dupflag_flag_name(bloom, names, 3, name);
    g_assert_cmpstr(name, ==, "bloom_member_flag");
}

static void test_split_line(void)
{
    size_t count;
    DupflagCell *cells = dupflag_split_line(cell_of("\"a;\"\"b\"; c;3\" nail;"), ';', &count, NULL);
    const char *const *expected = TEXTS("a;\"b", " c", "3\" nail", "");
    g_assert_cmpuint(count, ==, 4);
    for (size_t i = 0; i < 4; i++)
        g_assert_cmpmem(cells[i].data, cells[i].size, expected[i], strlen(expected[i]));
    dupflag_release(cells);

    for (int i = 0; i < 2; i++) {
        cells = dupflag_split_line(cell_of(i ? " ,\"\"," : ""), ',', &count, NULL);
        g_assert_nonnull(cells);
        g_assert_cmpuint(count, ==, 0);
        dupflag_release(cells);
    }

    DupflagError error;
    g_assert_null(dupflag_split_line(cell_of("a,\"b"), ',', &count, &error));
    assert_error(&error, DUPFLAG_ERROR_INPUT, "not closed");
    g_assert_null(dupflag_split_line(cell_of("a\nb"), ',', &count, &error));
    assert_error(&error, DUPFLAG_ERROR_INPUT, "more than one row");
    g_assert_null(dupflag_split_line(cell_of("a"), '"', &count, &error));
    assert_error(&error, DUPFLAG_ERROR_ARGUMENT, "delimiter");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lib/matching", test_matching);
    g_test_add_func("/lib/cell-boundaries", test_cell_boundaries);
    g_test_add_func("/lib/blanks", test_blanks);
    g_test_add_func("/lib/against-model", test_against_model);
    g_test_add_func("/lib/bloom-rate-on-one-route", test_bloom_rate_on_one_route);
    g_test_add_func("/lib/bad-options", test_bad_options);
    g_test_add_func("/lib/overlong-key", test_overlong_key);
    g_test_add_func("/lib/flag-name", test_flag_name);
    g_test_add_func("/lib/split-line", test_split_line);
    return g_test_run();
}
