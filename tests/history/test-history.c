/* What is recorded of a check, and what is found again. */
#include "check/check.h"
#include "history/history.h"
#include "history/wording.h"
#include "support/files.h"

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static DupInput *open_table(const char *name, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = text ? test_write(name, text, -1) : test_path(name);
    DupInput *input = dup_input_open(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return input;
}

/* Without a text, the file is left as it is. */
static void record(const char *name, const char *text, const char *const *arguments)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupInput) input = open_table(name, text);
    g_autoptr(DupSettings) settings = dup_settings_from_args(arguments, &error);
    g_assert_no_error(error);
    g_autoptr(DupSummary) summary =
        dup_check_run(&(DupCheck){.input = input, .settings = settings}, &error);
    g_assert_no_error(error);
    dup_history_record(input, settings, summary, &error);
    g_assert_no_error(error);
}

/* Takes the entries, and compares them as "name:repeats" words. */
static void assert_entries(GPtrArray *taken, const char *expected)
{
    g_autoptr(GPtrArray) entries = taken;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *file = dup_history_describe_file(entries->pdata[i]);
        g_autofree char *repeats = dup_history_describe_repeats(entries->pdata[i]);
        g_string_append_printf(text, "%s%s:%s", i > 0 ? " " : "", file, repeats);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_lists(void)
{
    const char *const odd[] = {"--key=it's \"x\"=é", "--partition=site", "--ignore=case", NULL};
    record("a.csv", "it's \"x\"=é,site\nk,n\nK,n\nk,s\n", odd);
    record("b.csv", "id\nk\nk\nk\n", ARGUMENTS("--mode=bloom"));
    record("a.csv", NULL, ARGUMENTS("--verbatim"));
    record("a.csv", NULL, odd);
    assert_entries(dup_history_list(NULL, 0, NULL), "a.csv:1 a.csv:0 b.csv:≤2");
    assert_entries(dup_history_list_recent(5, NULL), "a.csv:1 b.csv:≤2");
    g_autofree char *path = test_path("./b.csv");
    assert_entries(dup_history_list(path, 0, NULL), "b.csv:≤2");

    g_autoptr(GPtrArray) latest = dup_history_list(NULL, 1, NULL);
    const DupHistoryEntry *entry = latest->pdata[0];
    g_assert_cmpuint(latest->len, ==, 1);
    g_assert_cmpstrv(entry->arguments, odd);
    g_assert_cmpuint(entry->rows, ==, 3);
    g_autofree char *settings = dup_history_describe_settings(entry);
    g_assert_cmpstr(settings, ==, "it's \"x\"=é in each site · ignore=case");

    g_assert_true(dup_history_delete(entry->id, NULL));
    assert_entries(dup_history_list(NULL, 0, NULL), "a.csv:0 b.csv:≤2");
    g_assert_true(dup_history_clear(NULL));
    assert_entries(dup_history_list(NULL, 0, NULL), "");
}

static void test_trend(void)
{
    record("may.csv", "id,site\na,n\nb,n\nc,n\n", ARGUMENTS("--key=id"));
    record("may.csv", NULL, ARGUMENTS("--key=site"));
    record("may.csv", NULL, ARGUMENTS("--key=id", "--ignore=case"));
    record("other.csv", "id,town\na,n\na,n\n", ARGUMENTS("--key=id"));
    record("june.csv", "id,site\na,n\na,n\nc,n\n", ARGUMENTS("--key=1"));
    record("june.csv", "id,site\na,n\na,n\na,n\na,n\n", ARGUMENTS("--key=ID", "--threads=1"));
    g_autoptr(GPtrArray) latest = dup_history_list(NULL, 1, NULL);
    assert_entries(dup_history_list_trend(latest->pdata[0], NULL),
                   "may.csv:0 june.csv:1 june.csv:3");
}

static void assert_restores(const char *name, const char *text, const char *const *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupInput) input = open_table(name, text);
    g_autoptr(DupSettings) settings = dup_history_find_settings(input, &error);
    g_auto(GStrv) arguments = settings ? dup_settings_to_args(settings) : NULL;
    g_assert_no_error(error);
    g_assert_cmpstrv(arguments, expected);
}

static void test_restored_settings(void)
{
    const char *table = "id,site\na,n\n";
    g_autofree char *earlier = test_write("earlier.csv", table, -1);
    g_autofree char *against = g_strconcat("--against=", earlier, NULL);
    record("may.csv", table, ARGUMENTS("--key=site"));
    record("june.csv", table, ARGUMENTS("--key=id", against, "--delimiter=,"));
    assert_restores("may.csv", NULL, ARGUMENTS("--key=site"));
    assert_restores("june.csv", NULL, ARGUMENTS("--key=id", against));
    assert_restores("july.csv", "id;site\nb;s\n", ARGUMENTS("--key=id"));
    assert_restores("may.csv", "id,town\nb,s\n", NULL);
}

static gboolean store_holds(const char *text)
{
    gsize size;
    g_autofree char *path = dup_store_path();
    g_autofree char *bytes = test_read(path, &size);
    return memmem(bytes, size, text, strlen(text)) != NULL;
}

/* The first row is taken for a header, and the short row draws a warning. */
static void test_no_cell_values(void)
{
    record("private.csv", "secret1,secret2\nsecret3,secret4\nsecret3,secret4\nsecret5\n",
           ARGUMENTS("--key=1", "--partition=2"));
    g_assert_true(store_holds("private.csv"));
    g_assert_false(store_holds("secret"));
    g_assert_true(dup_history_clear(NULL));
    g_assert_false(store_holds("private.csv"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/history/lists", test_lists);
    g_test_add_func("/history/trend", test_trend);
    g_test_add_func("/history/restored-settings", test_restored_settings);
    g_test_add_func("/history/no-cell-values", test_no_cell_values);
    return g_test_run();
}
