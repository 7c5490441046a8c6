/* Choices, the cleaned files that follow from them, and the fingerprints that they are saved under.
 */
#include "table.h"

#include "output/export.h"
#include "review/choices.h"
#include "review/fingerprint.h"

static void test_undo(void)
{
    g_autofree char *path = test_write("table.csv", "id,n\na,0\na,1\nb,2\nb,3\n", -1);
    g_autoptr(DupResult) result = table_check(path, "--key=id");
    g_autoptr(DupChoices) choices = dup_choices_new();
    dup_choices_restore(choices, (DupChoice){0, 1});
    g_assert_false(dup_choices_can_undo(choices));

    dup_choices_make(choices, (DupChoice){0, DUP_KEEP_ALL});
    dup_choices_make(choices, (DupChoice){2, 3});
    dup_choices_make(choices, (DupChoice){2, 3});
    g_assert_cmpuint(dup_choices_undo(choices).survivor, ==, DUP_UNDECIDED);
    g_assert_cmpuint(dup_choices_undo(choices).survivor, ==, 1);
    g_assert_false(dup_choices_can_undo(choices));
    g_assert_cmpuint(dup_choices_redo(choices).leader, ==, 0);
    g_assert_cmpuint(dup_choices_get(choices, result, 0), ==, DUP_KEEP_ALL);
    g_assert_cmpuint(dup_choices_count(choices, result), ==, 1);

    dup_choices_make(choices, (DupChoice){2, 2});
    g_assert_false(dup_choices_can_redo(choices));
}

static void test_misfits_count_for_nothing(void)
{
    g_autofree char *path = test_write("table.csv", "id,n\na,0\na,1\nb,2\n,3\n,4\n", -1);
    g_autoptr(DupResult) result = table_check(path, "--key=id");
    g_autoptr(DupGroups) groups = dup_groups_new(result, NULL, NULL);
    const DupChoice misfits[] = {{0, 2}, {1, 1}, {2, DUP_KEEP_ALL}, {3, 4}, {99, 100}};
    g_autoptr(DupChoices) choices = dup_choices_new();
    for (gsize i = 0; i < G_N_ELEMENTS(misfits); i++)
        dup_choices_restore(choices, misfits[i]);

    g_autoptr(GArray) list = dup_choices_list(choices);
    g_autoptr(GArray) overrides = dup_choices_to_overrides(list, groups, NULL);
    g_assert_cmpuint(overrides->len, ==, 0);
    g_assert_cmpuint(dup_choices_count(choices, result), ==, 0);
}

static char *export_cleaned(DupResult *result, const GArray *overrides)
{
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_result_settings(result));
    settings->rows = DUP_ROWS_UNIQUE;
    g_autofree char *path = test_path("cleaned.csv");
    DupCheck check = {dup_result_input(result), settings,
                      .overrides = (const DupOverride *)overrides->data,
                      .override_count = overrides->len, .chunk_size = 4000};
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSummary) summary = dup_export_run(&check, &(DupExport){path}, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(dup_result_count_selected(result, DUP_ROWS_UNIQUE, overrides), ==,
                     summary->selected_rows);
    return test_read(path, NULL);
}

/* Row i has the key i % KEYS, and key 0 is blank. Each group is left alone, kept whole, or given a
 * survivor, in turn. */
static void test_cleaned_export(gconstpointer options)
{
    enum { KEYS = 300, COPIES = 4 };
    g_autoptr(GString) text = g_string_new("id,row\n");
    for (guint row = 0; row < KEYS * COPIES; row++)
        g_string_append_printf(text, "%.0u,%u\n", row % KEYS, row);
    g_autofree char *path = test_write("table.csv", text->str, -1);
    g_autoptr(DupResult) result = table_check(path, options);
    const DupSettings *settings = dup_result_settings(result);

    g_autoptr(DupChoices) choices = dup_choices_new();
    guint64 survivors[KEYS];
    for (guint key = 0; key < KEYS; key++) {
        const guint64 kinds[] = {key + (key + 1) % COPIES * KEYS, DUP_UNDECIDED, DUP_KEEP_ALL};
        survivors[key] = kinds[key % 3];
        dup_choices_make(choices, (DupChoice){key, survivors[key]});
        if (survivors[key] == DUP_UNDECIDED)
            survivors[key] = settings->keep == DUP_KEEP_LAST ? key + (COPIES - 1) * KEYS : key;
    }
    if (settings->blank_keys != DUP_BLANK_MATCH)
        survivors[0] = DUP_KEEP_ALL;
    g_autoptr(GString) expected = g_string_new("id,row\n");
    for (guint row = 0; row < KEYS * COPIES; row++) {
        gboolean is_kept = survivors[row % KEYS] == row || survivors[row % KEYS] == DUP_KEEP_ALL;
        if (is_kept)
            g_string_append_printf(expected, "%.0u,%u\n", row % KEYS, row);
        if (row % KEYS != 0)
            g_assert_cmpint(dup_choices_is_repeat(choices, result, row), ==, !is_kept);
    }

    g_autoptr(DupGroups) groups = dup_groups_new(result, NULL, NULL);
    g_autoptr(GArray) list = dup_choices_list(choices);
    g_autoptr(GArray) overrides = dup_choices_to_overrides(list, groups, NULL);
    g_autofree char *cleaned = export_cleaned(result, overrides);
    g_assert_cmpstr(cleaned, ==, expected->str);
}

static char *fingerprint(const char *text, const char *options)
{
    g_autofree char *path = test_write("table.csv", text, -1);
    g_autoptr(DupResult) result = table_check(path, options);
    g_autofree char *content = dup_fingerprint_content(dup_result_input(result), NULL, NULL);
    return dup_fingerprint_groups(content, result, NULL);
}

static void test_fingerprints(void)
{
    static const char table[] = "id,site\na,east\na,west\n";
    static const struct {
        const char *text;
        const char *options;
        gboolean is_same;
    } cases[] = {
        {table, "--key=1 --keep=last --mode=bloom --blank-keys=distinct", TRUE},
        {"code,place\na,east\na,west\n", "--key=code", TRUE},
        {"id,site\na,west\na,east\n", "--key=id", FALSE},
        {table, "--key=site", FALSE},
        {table, "", FALSE},
        {table, "--key=id --partition=site", FALSE},
        {table, "--key=id --ignore=case", FALSE},
        {table, "--key=id --verbatim", FALSE},
        {table, "--key=1 --no-header", FALSE},
        {table, "--key=id --no-quotes", FALSE},
    };
    /* Saved decisions are found by this value, so it must never change. */
    static const char saved[] = "e761d2b183da40f77db8ccfd5299ed9987910d380c5b4f2a1342433b8cec3b73";
    g_autofree char *plain = fingerprint(table, "--key=id");
    g_assert_cmpstr(plain, ==, saved);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *other = fingerprint(cases[i].text, cases[i].options);
        g_assert_cmpint(g_str_equal(other, saved), ==, cases[i].is_same);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/choices/undo", test_undo);
    g_test_add_func("/choices/misfits", test_misfits_count_for_nothing);
    g_test_add_data_func("/choices/cleaned/keep-first", "--key=id", test_cleaned_export);
    g_test_add_data_func("/choices/cleaned/keep-last", "--key=id --keep=last", test_cleaned_export);
    g_test_add_data_func("/choices/cleaned/blanks-match", "--key=id --blank-keys=match",
                         test_cleaned_export);
    g_test_add_data_func("/choices/cleaned/bloom", "--key=id --mode=bloom --fp-rate=0.3 --confirm",
                         test_cleaned_export);
    g_test_add_func("/fingerprints", test_fingerprints);
    return g_test_run();
}
