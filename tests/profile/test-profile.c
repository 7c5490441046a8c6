/* A profile's counts and suggested keys, exact and estimated. */
#include "profile/profiling.h"
#include "profile/wording.h"

#include <math.h>

#define SMALL_BUDGET ((gsize)1 << 20)

static char *spell_keys(const DupProfile *profile)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < profile->keys->len; i++) {
        const DupSuggestedKey *key = &g_array_index(profile->keys, DupSuggestedKey, i);
        for (guint part = 0; part < key->column_count; part++)
            g_string_append_c(text, (char)('a' + key->columns[part]));
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT " ", key->verified ? "=" : "~",
                               key->repeats);
    }
    return g_string_free(text, FALSE);
}

static char *spell_profile(const DupProfile *profile)
{
    g_autofree char *keys = spell_keys(profile);
    GString *text = g_string_new(keys);
    for (guint i = 0; i < profile->column_count; i++) {
        const DupColumnProfile *column = &profile->columns[i];
        g_autofree char *frequent = test_spell_counts(column->frequent);
        g_autofree char *spellings = test_spell_counts(column->spellings);
        g_autofree char *lengths = dup_describe_lengths(column);
        g_string_append_printf(text, "\n%u %u %d %s [%s] [%s]", (guint)column->filled,
                               (guint)column->distinct, column->type, lengths, frequent, spellings);
    }
    return g_string_free(text, FALSE);
}

static void assert_keys(const char *text, gsize exact_bytes, const char *expected)
{
    g_autoptr(DupProfile) profile = test_profile(text, (DupProfileJob){.exact_bytes = exact_bytes});
    g_autofree char *keys = spell_keys(profile);
    g_assert_cmpstr(keys, ==, expected);
}

static void test_values_match_as_in_a_check(void)
{
    g_autoptr(DupProfile) profile = test_profile("name,note\n"
                                                 "Zoë,\"3\"\" nail\"\n"
                                                 " Zoe\u0308\t,3\" nail\n"
                                                 "\"Zoë\",\"  \"\n"
                                                 "zoë\n"
                                                 "\" Al \",\"two\nlines\",surplus\n"
                                                 "Al,\n",
                                                 (DupProfileJob){0});
    const DupColumnProfile *name = &profile->columns[0], *note = &profile->columns[1];
    g_assert_false(profile->estimated);
    g_assert_cmpuint(profile->rows, ==, 6);
    g_assert_cmpuint(name->distinct, ==, 3);
    g_assert_cmpuint(name->shortest, ==, 2);
    g_assert_cmpuint(name->longest, ==, 3);
    assert_counts(name->frequent, "Zoë=3 Al=2");
    g_assert_cmpuint(note->filled, ==, 3);
    g_assert_cmpuint(note->longest, ==, 9);
    assert_counts(note->frequent, "3\" nail=2");
}

static void test_no_rows(void)
{
    g_autoptr(DupProfile) profile = test_profile("a,b\n", (DupProfileJob){0});
    g_assert_cmpuint(profile->rows, ==, 0);
    g_assert_cmpuint(profile->keys->len, ==, 0);
    g_assert_cmpint(profile->columns[1].type, ==, DUP_VALUES_EMPTY);
    g_assert_cmpfloat(dup_profile_distinct_share(profile, 0), ==, 0);
}

enum { COLUMNS = 6, ROWS = 120000 };

/* Column n draws from 10^(n+1) values, the first of which is an empty cell. Counts their uses. */
static GString *make_random_table(guint *uses[COLUMNS])
{
    GString *text = g_string_new("a,b,c,d,e,f,g\n");
    for (guint column = 0; column < COLUMNS; column++)
        uses[column] = g_new0(guint, (gsize)pow(10, column + 1));
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (guint row = 0; row < ROWS; row++) {
        for (guint column = 0, stock = 10; column < COLUMNS; column++, stock *= 10) {
            int value = g_rand_int_range(random, 0, (int)stock);
            uses[column][value]++;
            if (value > 0)
                g_string_append_printf(text, g_rand_boolean(random) ? "v%d" : "\" v%d\"", value);
            g_string_append_c(text, ',');
        }
        g_string_append(text, row % 7 ? "2024-01-05\n" : "5.1.2024\n");
    }
    return text;
}

static void compare_with_uses(const DupProfile *profile, guint *uses[COLUMNS])
{
    for (guint index = 0, stock = 10; index < COLUMNS; index++, stock *= 10) {
        const DupColumnProfile *column = &profile->columns[index];
        guint distinct = 0, most = 0;
        for (guint value = 1; value < stock; value++) {
            distinct += uses[index][value] > 0;
            most = MAX(most, uses[index][value]);
        }
        g_assert_cmpuint(column->filled, ==, ROWS - uses[index][0]);
        g_assert_cmpfloat(fabs((double)column->distinct / distinct - 1), <=,
                          profile->estimated ? 0.02 : 0);
        if (profile->estimated && index > 0)
            continue;
        double top = (double)g_array_index(column->frequent, DupValueCount, 0).count;
        g_assert_cmpfloat(fabs(top / most - 1), <=, profile->estimated ? 0.15 : 0);
    }
}

static void test_random_table(gconstpointer estimated)
{
    guint *uses[COLUMNS];
    g_autoptr(GString) text = make_random_table(uses);
    DupProfileJob job = {.threads = 1, .exact_bytes = estimated ? SMALL_BUDGET : 0};
    g_autoptr(DupProfile) profile = test_profile(text->str, job);
    g_assert_cmpint(profile->estimated, ==, estimated != NULL);
    compare_with_uses(profile, uses);

    job.threads = 5;
    job.chunk_size = 10000;
    g_autoptr(DupProfile) threaded = test_profile(text->str, job);
    g_autofree char *expected = spell_profile(profile), *got = spell_profile(threaded);
    g_assert_cmpstr(got, ==, expected);
    for (guint column = 0; column < COLUMNS; column++)
        g_free(uses[column]);
}

static void test_keys_of_several_columns(void)
{
    g_autoptr(GString) pairs = g_string_new("order,line,price\n");
    g_autoptr(GString) triples = g_string_new("shop,day,product\n");
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(pairs, "%d,%d,%d.5\n", i / 4, i % 4, i);
        g_string_append_printf(triples, "s%d,d%d,p%d\n", i / 100, i / 10 % 10, i % 10);
    }
    assert_keys(pairs->str, 0, "ab=0 ");
    assert_keys(triples->str, 0, "abc=0 ");
    assert_keys("a,b\nx,y\nx,y\nx,y\n", 0, "");
}

static void test_key_of_a_doubled_file(void)
{
    g_autoptr(GString) text = g_string_new("id,colour\n");
    for (int i = 0; i < 200; i++)
        g_string_append_printf(text, "k%d,c%d\n", i % 100, i % 2);
    assert_keys(text->str, 0, "a=100 ");
}

/* No sketch or sample can tell these two columns apart. */
static void test_one_late_repeat_is_not_unique(void)
{
    g_autoptr(GString) text = g_string_new("nearly,unique\n");
    for (int i = 0; i < 100000; i++)
        g_string_append_printf(text, "n%d,u%d\n", i == 99999 ? 77777 : i, i);
    g_autoptr(DupProfile) profile =
        test_profile(text->str, (DupProfileJob){.exact_bytes = SMALL_BUDGET});
    g_autofree char *keys = spell_keys(profile);
    g_assert_true(profile->estimated);
    g_assert_nonnull(strstr(keys, "a=1 "));
    g_assert_nonnull(strstr(keys, "b=0 "));
}

/* In the head the shop never changes, so the other two columns look like a key there. */
static void test_key_of_a_large_sorted_table(void)
{
    g_autoptr(GString) text = g_string_new("shop,day,product\n");
    for (int i = 0; i < 160000; i++)
        g_string_append_printf(text, "s%d,d%d,p%d\n", i / 40000, i / 200 % 200, i % 200);
    assert_keys(text->str, SMALL_BUDGET, "abc=0 ");
}

static void test_many_columns(void)
{
    enum { WIDTH = 5000, HEIGHT = 60 };
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = -1; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++)
            g_string_append_printf(text, "c%d%c",
                                   row < 0          ? column
                                   : column == 4321 ? row
                                                    : row % 3,
                                   column + 1 < WIDTH ? ',' : '\n');
    }
    for (gsize budget = 0; budget <= SMALL_BUDGET; budget += SMALL_BUDGET) {
        g_autoptr(DupProfile) profile =
            test_profile(text->str, (DupProfileJob){.threads = 64, .exact_bytes = budget});
        g_assert_cmpint(profile->estimated, ==, budget > 0);
        g_assert_cmpuint(profile->columns[WIDTH - 1].distinct, ==, 3);
        g_assert_cmpuint(profile->keys->len, ==, 1);
        g_assert_cmpuint(g_array_index(profile->keys, DupSuggestedKey, 0).columns[0], ==, 4321);
    }
}

static void test_failures(void)
{
    g_autoptr(GString) text = g_string_new("a,b\n");
    for (int i = 0; i < 400000; i++)
        g_string_append(text, "1,2\n");
    g_autoptr(DupInput) input = test_open_text(g_string_append(text, "3,\"open\n")->str);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    DupProfileJob job = {.input = input, .cancellable = cancellable, .exact_bytes = SMALL_BUDGET};
    g_autoptr(GError) broken = NULL, cancelled = NULL;
    g_assert_null(dup_profile_run(&job, &broken));
    g_assert_error(broken, DUP_ERROR, DUP_ERROR_QUOTE);
    g_cancellable_cancel(cancellable);
    g_assert_null(dup_profile_run(&job, &cancelled));
    g_assert_error(cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/profile/values-match-as-in-a-check", test_values_match_as_in_a_check);
    g_test_add_func("/profile/no-rows", test_no_rows);
    g_test_add_data_func("/profile/random-table/exact", NULL, test_random_table);
    g_test_add_data_func("/profile/random-table/estimated", "", test_random_table);
    g_test_add_func("/profile/keys/several-columns", test_keys_of_several_columns);
    g_test_add_func("/profile/keys/doubled-file", test_key_of_a_doubled_file);
    g_test_add_func("/profile/keys/one-late-repeat", test_one_late_repeat_is_not_unique);
    g_test_add_func("/profile/keys/large-sorted-table", test_key_of_a_large_sorted_table);
    g_test_add_func("/profile/many-columns", test_many_columns);
    g_test_add_func("/profile/failures", test_failures);
    return g_test_run();
}
