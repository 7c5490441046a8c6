/* The Rows view and its grid, on a real display. */
#include "fixture.h"

#include "app/driver.h"
#include "app/rows/rows-view.h"

#include <unistd.h>

static const char people[] = "id,name,site\n"
                             "a,Ann,east\n"
                             "b,Bob,west\n"
                             "a,Anne,east\n"
                             "c,Zoë\n"
                             "b,=Bob,east\n"
                             "a,\"Ann\tJr\",west\n";

static Fixture *show(const char *text, gssize size, const char *options)
{
    g_autofree char *path = test_write("table.csv", text, size);
    return fixture_new(DUP_TYPE_ROWS_VIEW, path, options);
}

static void type_into(Fixture *fixture, const char *entry, const char *text, const char *signal)
{
    gtk_editable_set_text(test_find(fixture->view, entry), text);
    g_signal_emit_by_name(test_find(fixture->view, entry), signal);
    test_settle(fixture->document);
}

static void assert_cell(Fixture *fixture, guint64 position, guint column, const char *expected)
{
    g_autofree char *text = dup_line_text(dup_grid_get_line(fixture->grid, position), column, 20);
    g_assert_cmpstr(text, ==, expected);
}

static void test_filters(void)
{
    g_autoptr(Fixture) fixture = show(people, -1, "--key=id");
    fixture_assert_lines(fixture, "1 2 3 4 5 6");
    fixture_click(fixture, "With Originals");
    fixture_assert_lines(fixture, "1 2 3 5 6");
    fixture_click(fixture, "Irregular");
    fixture_assert_cursor(fixture, "Row 4 · 0 · short row");
    fixture_click(fixture, "Repeats");
    fixture_assert_lines(fixture, "3 5 6");

    type_into(fixture, "search_entry", "ANN", "search-changed");
    fixture_assert_lines(fixture, "3 6");
    g_assert_nonnull(test_find_text(fixture->view, "2 of 6 rows"));
    g_assert_true(dup_line_is_highlighted(dup_grid_get_line(fixture->grid, 0), 1));
    g_assert_false(dup_line_is_highlighted(dup_grid_get_line(fixture->grid, 0), 0));

    type_into(fixture, "search_entry", "zoe", "search-changed");
    fixture_click(fixture, "Show All Rows");
    fixture_assert_lines(fixture, "1 2 3 4 5 6");
}

static void test_partition(void)
{
    g_autoptr(Fixture) fixture = show(people, -1, "--key=id --partition=site");
    dup_document_show_partition(fixture->document, 1);
    test_settle(fixture->document);
    fixture_assert_lines(fixture, "2 6");
    fixture_click(fixture, "Partition: west");
    fixture_assert_lines(fixture, "1 2 3 4 5 6");

    dup_document_show_partition(fixture->document, 2);
    test_settle(fixture->document);
    fixture_check(fixture, "--key=id");
    fixture_assert_lines(fixture, "1 2 3 4 5 6");
}

static void test_repeats_lead_to_originals(void)
{
    g_autoptr(Fixture) fixture = show(people, -1, "--key=id");
    fixture_act(fixture, "view.previous-repeat");
    fixture_assert_cursor(fixture, "Row 6 · 1 · repeats #1");
    fixture_act(fixture, "view.next-repeat");
    fixture_act(fixture, "view.next-repeat");
    fixture_click(fixture, "Repeats");
    fixture_assert_cursor(fixture, "Row 5 · 1 · repeats #2");

    fixture_press(fixture, GDK_KEY_Return, 0);
    fixture_assert_cursor(fixture, "Row 2 · 0 · original");
    fixture_assert_lines(fixture, "1 2 3 5 6");
    fixture_act(fixture, "view.back");
    fixture_assert_cursor(fixture, "Row 5 · 1 · repeats #2");

    fixture_check(fixture, "--key=id --keep=last");
    fixture_assert_cursor(fixture, "Row 5 · 0 · original");
    fixture_press(fixture, GDK_KEY_Home, 0);
    fixture_assert_cursor(fixture, "Row 1 · 1 · repeats #6");
}

static void test_bloom_then_confirm(void)
{
    g_autoptr(Fixture) fixture = show(people, -1, "--key=id --mode=bloom");
    fixture_act(fixture, "view.next-repeat");
    fixture_assert_cursor(fixture, "Row 3 · 1 · probable repeat");
    fixture_click(fixture, "With Originals");
    fixture_click(fixture, "Confirm Exactly");
    fixture_assert_lines(fixture, "1 2 3 5 6");
}

static void take_text(GObject *clipboard, GAsyncResult *result, gpointer text)
{
    *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void assert_clipboard(Fixture *fixture, const char *expected)
{
    g_autofree char *text = NULL;
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(fixture->view), NULL, take_text, &text);
    test_wait_until(text);
    g_assert_cmpstr(text, ==, expected);
}

static void test_copy(void)
{
    g_autoptr(Fixture) fixture = show(people, -1, "--key=id");
    type_into(fixture, "row_entry", "4", "activate");
    fixture_press(fixture, GDK_KEY_End, GDK_SHIFT_MASK);
    fixture_act(fixture, "grid.copy-rows");
    assert_clipboard(fixture, "c\tZoë\t\nb\t'=Bob\teast\na\t\"Ann\tJr\"\twest\n");

    fixture_press(fixture, GDK_KEY_Up, 0);
    fixture_press(fixture, GDK_KEY_Right, 0);
    fixture_act(fixture, "grid.copy-cell");
    assert_clipboard(fixture, "=Bob");
    gtk_test_accessible_assert_property(gtk_widget_get_first_child(GTK_WIDGET(fixture->grid)),
                                        GTK_ACCESSIBLE_PROPERTY_LABEL,
                                        "name: =Bob. Row 5 · 1 · repeats #2");
}

static void test_hostile_text(void)
{
    static const char start[] =
        "id,<b>text\n1,<b>&\n2,a\0b\x1b\n3,\u202eab\n4,\"a\r\nb\"\n5,a,b,c\n6,";
    g_autoptr(GString) text = g_string_new_len(start, sizeof start - 1);
    for (guint i = 0; i < 500000; i++)
        g_string_append(text, "é€");
    g_autoptr(Fixture) fixture =
        show(text->str, (gssize)text->len, "--key=id --encoding=UTF-8 --delimiter=,");
    assert_cell(fixture, 0, 1, "<b>&");
    assert_cell(fixture, 1, 1, "a‹00›b‹1B›");
    assert_cell(fixture, 2, 1, "‹202E›ab");
    assert_cell(fixture, 3, 1, "a↵b");
    assert_cell(fixture, 4, 2, "b │ c");
    assert_cell(fixture, 5, 1, "é€é€é€é€é€é€é€é€é€é€…");
}

static char *write_numbers(guint count)
{
    g_autoptr(GString) text = g_string_new("number,twice\n");
    for (guint i = 1; i <= count; i++)
        g_string_append_printf(text, "%u,%u\n", i, 2 * i);
    return test_write("table.csv", text->str, -1);
}

/* The missing earlier file fails every check, so the table stays a preview. */
static void test_preview_reaches_any_row(void)
{
    g_autofree char *path = write_numbers(300000);
    g_autoptr(Fixture) fixture = fixture_new(DUP_TYPE_ROWS_VIEW, path, "");
    g_autofree char *missing = test_path("missing.csv");
    g_autoptr(DupSettings) settings = dup_settings_new();
    g_assert_true(dup_settings_set(settings, "against", missing, NULL));
    dup_document_open_with(fixture->document, path, settings);
    test_settle(fixture->document);
    g_assert_null(dup_document_get_result(fixture->document));

    guint64 first_count = dup_grid_get_count(fixture->grid);
    g_assert_cmpuint(first_count, <, 20000);
    fixture_press(fixture, GDK_KEY_End, 0);
    g_assert_cmpuint(dup_grid_get_count(fixture->grid), >, first_count);

    type_into(fixture, "row_entry", "#250,000", "activate");
    fixture_assert_cursor(fixture, "Row 250,000");
    assert_cell(fixture, 249999, 1, "500000");
    type_into(fixture, "row_entry", "1.5", "activate");
    fixture_assert_cursor(fixture, "Row 250,000");
    type_into(fixture, "row_entry", "999999999", "activate");
    fixture_assert_cursor(fixture, "Row 300,000");
    type_into(fixture, "search_entry", "299999", "search-changed");
    fixture_assert_lines(fixture, "299999");
}

static void test_shrunken_file(void)
{
    g_autofree char *path = write_numbers(50000);
    g_autoptr(Fixture) fixture = fixture_new(DUP_TYPE_ROWS_VIEW, path, "");
    g_assert_cmpint(truncate(path, 1000), ==, 0);
    dup_grid_go_to(fixture->grid, 40000);
    g_assert_null(dup_grid_get_line(fixture->grid, 40000)->record);
    test_settle(fixture->document);
    g_assert_cmpuint(dup_grid_get_count(fixture->grid), ==, 144);
}

static guint64 wrap_row(gpointer owner, guint64 position)
{
    return position % 6;
}

static void say_nothing(gpointer owner, DupLine *line)
{
}

/* Their height is far past what 32 bits can hold. */
static void test_five_billion_lines(void)
{
    static const DupGridSource source = {wrap_row, say_nothing};
    const guint64 count = 5000000000;
    g_autoptr(Fixture) fixture = show(people, -1, "--key=id");
    DupGrid *grid = g_object_new(DUP_TYPE_GRID, NULL);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, NULL);
    gtk_window_present(
        g_object_new(GTK_TYPE_WINDOW, "child", scroller, "default-height", 400, NULL));
    dup_grid_set_source(grid, &source, NULL, NULL);
    dup_grid_show(grid, dup_result_index(dup_document_get_result(fixture->document)), FALSE, count);
    test_settle(fixture->document);

    Fixture own = {fixture->document, scroller, grid};
    fixture_press(&own, GDK_KEY_End, 0);
    fixture_assert_cursor(&own, "Row 2");
    g_assert_cmpuint(dup_grid_get_sight_end(grid), ==, count);
    dup_grid_go_to(grid, 3000000002);
    fixture_press(&own, GDK_KEY_Down, 0);
    fixture_assert_cursor(&own, "Row 4");
    test_close(grid);
}

static void test_wide_table(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint cell = 0; cell < 3 * 2000; cell++)
        g_string_append_printf(text, "c%u%c", cell, cell % 2000 == 1999 ? '\n' : ',');
    g_autoptr(Fixture) fixture = show(text->str, -1, "--key=c1500");
    GtkAdjustment *sideways = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(fixture->grid));
    double end = gtk_adjustment_get_upper(sideways) - gtk_adjustment_get_page_size(sideways);
    g_assert_cmpfloat_with_epsilon(gtk_adjustment_get_value(sideways) / end, 0.75, 0.02);

    fixture_press(fixture, GDK_KEY_Right, GDK_CONTROL_MASK);
    g_assert_cmpuint(dup_grid_get_cursor_column(fixture->grid), ==, 1999);
    g_assert_cmpfloat(gtk_adjustment_get_value(sideways), ==, end);
}

/* Each new key widens its column. The window's other parts are being laid out at the same time. */
static void test_keys_ticked_in_turn(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint cell = 0; cell < 100 * 20; cell++)
        g_string_append_printf(text, "column_%u%c", cell % 140, cell % 20 == 19 ? '\n' : ',');
    g_autofree char *path = test_write("table.csv", text->str, -1);
    DupWindow *window = test_open_window(path);
    DupDocument *document = dup_window_get_document(window);
    GtkScrollable *grid = test_find(test_find(window, "DupRowsView"), "grid");
    for (guint column = 1; column <= 4; column++) {
        double width = gtk_adjustment_get_upper(gtk_scrollable_get_hadjustment(grid));
        g_autofree char *number = g_strdup_printf("%u", column);
        g_autoptr(DupSettings) settings = dup_settings_copy(dup_document_get_settings(document));
        g_assert_true(dup_settings_set(settings, "key", number, NULL));
        dup_document_set_settings(document, settings);
        test_settle(document);
        g_assert_cmpfloat(gtk_adjustment_get_upper(gtk_scrollable_get_hadjustment(grid)), >, width);
    }
    test_close(window);
}

int main(int argc, char **argv)
{
    g_setenv("GTK_A11Y", "test", TRUE);
    test_app_init(&argc, &argv);
    g_test_add_func("/rows/filters", test_filters);
    g_test_add_func("/rows/partition", test_partition);
    g_test_add_func("/rows/originals", test_repeats_lead_to_originals);
    g_test_add_func("/rows/bloom-then-confirm", test_bloom_then_confirm);
    g_test_add_func("/rows/copy", test_copy);
    g_test_add_func("/rows/hostile-text", test_hostile_text);
    g_test_add_func("/rows/preview", test_preview_reaches_any_row);
    g_test_add_func("/rows/shrunken-file", test_shrunken_file);
    g_test_add_func("/rows/five-billion-lines", test_five_billion_lines);
    g_test_add_func("/rows/wide-table", test_wide_table);
    g_test_add_func("/rows/keys-ticked-in-turn", test_keys_ticked_in_turn);
    return g_test_run();
}
