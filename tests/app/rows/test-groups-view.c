/* The Groups view on a real display, and the decisions that it saves. */
#include "fixture.h"

#include "app/rows/groups-view.h"
#include "app/rows/rows-view.h"
#include "history/store.h"

static const char people[] = "id,name,site\n"
                             "b,Bob,west\n"
                             "a,Ann,east\n"
                             "b,Bob,west\n"
                             "a,Anne,east\n"
                             "c,Cy,east\n"
                             "a,Ann,west\n"
                             ",Di,east\n"
                             ",Ed,east\n";

static Fixture *show(const char *options)
{
    g_autofree char *path = test_write("table.csv", people, -1);
    return fixture_new(DUP_TYPE_GROUPS_VIEW, path, options);
}

static void assert_line(Fixture *fixture, guint64 position, const char *expected)
{
    g_autofree char *actual = dup_line_describe(dup_grid_get_line(fixture->grid, position));
    g_assert_cmpstr(actual, ==, expected);
}

static void take_overrides(GObject *review, GAsyncResult *result, gpointer overrides)
{
    g_autoptr(GError) error = NULL;
    *(GArray **)overrides = dup_review_overrides_finish(DUP_REVIEW(review), result, &error);
    g_assert_no_error(error);
}

/* "2=1 4=0": the numbers of rows, and the flags that they are given. */
static void assert_overrides(DupDocument *document, const char *expected)
{
    g_autoptr(GArray) overrides = NULL;
    dup_review_overrides_async(dup_review_for_document(document), NULL, take_overrides, &overrides);
    test_wait_until(overrides);
    g_autoptr(GString) actual = g_string_new(NULL);
    for (guint i = 0; i < overrides->len; i++) {
        DupOverride override = g_array_index(overrides, DupOverride, i);
        g_string_append_printf(actual, "%u=%d ", (guint) override.row + 1, override.repeat);
    }
    g_assert_cmpstr(g_strchomp(actual->str), ==, expected);
}

/* Keeps row 4 of the first group, and both rows of the second. */
static void decide(Fixture *fixture)
{
    fixture_press(fixture, GDK_KEY_Down, 0);
    fixture_click(fixture, "Keep This Row");
    fixture_click(fixture, "Not Duplicates");
}

static void test_conflicts(void)
{
    g_autoptr(Fixture) fixture = show("--key=id");
    fixture_assert_lines(fixture, "- 2 4 6 - 1 3 - 7 8");
    assert_line(fixture, 0, "Conflict · a · 3 rows · differ in name, site");
    assert_line(fixture, 4, "Identical · b · 2 rows");
    assert_line(fixture, 7,
                "Conflict · Blank key · 2 rows · cleaning keeps them all · differ in name");
    assert_line(fixture, 9, "Row 8 · Keep");
    for (guint position = 1; position <= 3; position++)
        for (guint column = 0; column < 3; column++)
            g_assert_cmpint(
                dup_line_is_highlighted(dup_grid_get_line(fixture->grid, position), column), ==,
                column > 0 && column == position - 1);
    fixture_act(fixture, "view.next-difference");
    g_assert_cmpuint(dup_grid_get_cursor_column(fixture->grid), ==, 1);

    fixture_click(fixture, "Identical");
    fixture_assert_lines(fixture, "- 1 3");
    fixture_click(fixture, "Conflicts");
    fixture_assert_lines(fixture, "- 2 4 6 - 7 8");
    fixture_act(fixture, "view.next-group");
    g_assert_nonnull(test_find_text(fixture->view, "Group 2 of 2"));
    dup_document_show_group(fixture->document, 2);
    test_settle(fixture->document);
    fixture_assert_cursor(fixture, "Row 3 · Remove");
}

static void test_undo(void)
{
    g_autoptr(Fixture) fixture = show("--key=id");
    decide(fixture);
    assert_line(fixture, 1, "Row 2 · Remove");
    assert_overrides(fixture->document, "2=1 3=0 4=0");
    fixture_act(fixture, "view.keep");
    assert_overrides(fixture->document, "2=1 3=0 4=0");

    fixture_act(fixture, "view.undo");
    fixture_assert_cursor(fixture, "Row 1 · Keep");
    assert_overrides(fixture->document, "2=1 4=0");
    fixture_check(fixture, "--key=id --keep=last");
    assert_overrides(fixture->document, "4=0 6=1");
    fixture_act(fixture, "view.redo");
    assert_overrides(fixture->document, "1=0 4=0 6=1");
    fixture_act(fixture, "view.forget");
    assert_overrides(fixture->document, "4=0 6=1");
}

static void test_restart(void)
{
    g_autoptr(Fixture) first = show("--key=id");
    decide(first);
    g_clear_pointer(&first, fixture_free);

    g_autoptr(Fixture) second = show("--key=id");
    g_assert_nonnull(test_find_text(second->view, "2 decisions"));
    assert_line(second, 2, "Row 4 · Keep");
    fixture_act(second, "view.next-undecided");
    fixture_assert_cursor(second, "Row 7 · Keep");
    fixture_check(second, "--key=id --partition=site");
    assert_overrides(second->document, "");
    fixture_check(second, "--key=id --mode=bloom");
    assert_overrides(second->document, "2=1 3=0 4=0");
    fixture_click(second, "Confirm Exactly");
    assert_line(second, 2, "Row 4 · Keep");

    g_autofree char *path = test_write("copy.csv", people, -1);
    g_autoptr(Fixture) rows = fixture_new(DUP_TYPE_ROWS_VIEW, path, "--key=id");
    assert_line(rows, 1, "Row 2 · 1 · repeats #4");
    assert_line(rows, 2, "Row 3 · 0 · kept by you");

    g_autofree char *changed = test_write("changed.csv", people, sizeof people - 2);
    g_autoptr(Fixture) other = fixture_new(DUP_TYPE_GROUPS_VIEW, changed, "--key=id");
    assert_overrides(other->document, "");
}

static void test_export_before_decisions_load(void)
{
    g_autoptr(Fixture) first = show("--key=id");
    decide(first);

    g_autoptr(DupDocument) document = dup_document_new();
    dup_document_open_with(document, dup_document_get_path(first->document),
                           dup_document_get_settings(first->document));
    test_wait_until(dup_document_get_result(document));
    g_assert_null(dup_review_get_choices(dup_review_for_document(document)));
    assert_overrides(document, "2=1 3=0 4=0");
    test_settle(document);
}

/* A file stands where the store's folder should be, for a while. */
static void test_store_out_of_reach(void)
{
    g_autofree char *store = dup_store_path();
    g_autofree char *folder = g_path_get_dirname(store);
    g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0700), ==, 0);
    g_assert_true(g_file_set_contents(folder, "", 0, NULL));
    g_autoptr(Fixture) fixture = show("--key=id");
    decide(fixture);
    g_assert_nonnull(test_find_text(fixture->view, "Decisions are not being saved."));
    assert_overrides(fixture->document, "2=1 3=0 4=0");

    g_assert_cmpint(remove(folder), ==, 0);
    fixture_act(fixture, "view.undo");
    g_assert_null(test_find_text(fixture->view, "Decisions are not being saved."));
    g_clear_pointer(&fixture, fixture_free);
    fixture = show("--key=id");
    assert_overrides(fixture->document, "2=1 4=0");
}

static void test_large_group(void)
{
    g_autoptr(GString) text = g_string_new("id,name\n");
    for (guint i = 0; i < 200000; i++)
        g_string_append(text, "a,same\n");
    g_string_append(text, "a,other\n");
    g_autofree char *path = test_write("table.csv", text->str, -1);
    g_autoptr(Fixture) fixture = fixture_new(DUP_TYPE_GROUPS_VIEW, path, "--key=id");
    assert_line(fixture, 0, "Conflict · a · 200,001 rows");
    fixture_press(fixture, GDK_KEY_End, 0);
    fixture_assert_cursor(fixture, "Row 200,001 · Remove");
    fixture_press(fixture, GDK_KEY_Return, 0);
    assert_overrides(fixture->document, "1=1 200001=0");
}

static void test_nothing_to_review(void)
{
    g_autoptr(Fixture) fixture = show("--key=name --key=site --partition=id --keep=last");
    fixture_click(fixture, "Conflicts");
    g_assert_nonnull(test_find_text(fixture->view, "No Conflicts"));

    g_autofree char *earlier = test_write("earlier.csv", people, -1);
    g_autofree char *options = g_strconcat("--against=", earlier, NULL);
    fixture_check(fixture, options);
    g_assert_nonnull(test_find_text(fixture->view, "No Groups in This File"));

    dup_document_close(fixture->document);
    test_settle(fixture->document);
    g_assert_nonnull(test_find_text(fixture->view, "Not Checked Yet"));
}

int main(int argc, char **argv)
{
    test_app_init(&argc, &argv);
    g_test_add_func("/groups/conflicts", test_conflicts);
    g_test_add_func("/groups/undo", test_undo);
    g_test_add_func("/groups/restart", test_restart);
    g_test_add_func("/groups/export-before-decisions-load", test_export_before_decisions_load);
    g_test_add_func("/groups/store-out-of-reach", test_store_out_of_reach);
    g_test_add_func("/groups/large-group", test_large_group);
    g_test_add_func("/groups/nothing-to-review", test_nothing_to_review);
    return g_test_run();
}
