/* The real window from opening a file to its result: settings, states, errors and the history. */
#include "app/driver.h"

#include "app/job.h"
#include "app/preferences.h"
#include "history/history.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <unistd.h>

#define ORDERS                                                                                     \
    "id,site,note\n"                                                                               \
    "a1,east,first\n"                                                                              \
    "a2,east,second\n"                                                                             \
    "a1,west,third\n"                                                                              \
    "a1,east,fourth\n"                                                                             \
    "A2,east,fifth\n"                                                                              \
    "a2,east,second\n"

static DupWindow *open_text(const char *text)
{
    g_autofree char *path = test_write("orders.csv", text, -1);
    return test_open_window(path);
}

static const DupSettings *settings_of(DupWindow *window)
{
    return dup_document_get_settings(dup_window_get_document(window));
}

static void start_check(DupWindow *window)
{
    test_click(window, "Check");
    g_assert_cmpint(test_state(window), ==, DUP_STATE_CHECKING);
}

/* After a cancelled check a file counts as slow, and is not checked again by itself. */
static void make_slow(DupWindow *window)
{
    start_check(window);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.cancel", NULL);
    test_settle_window(window);
}

static gboolean can_export(DupWindow *window)
{
    DupExportDialog *dialog = test_begin_export(window, "flagged");
    if (dialog)
        test_close(dialog);
    return dialog != NULL;
}

static void test_sample(void)
{
    DupWindow *window = test_open_window(NULL);
    test_press(window, "Try the Sample");
    g_assert_cmpuint(test_summary(window)->repeats, >, 0);
    test_assert_shows(window, "sample.csv");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.close-file", NULL);
    test_settle_window(window);
    test_assert_shows(window, "Recent Checks");
    test_close(window);
}

static void test_drop(void)
{
    g_autofree char *path = test_write("orders.csv", ORDERS, -1);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_auto(GValue) files = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                       gdk_file_list_new_from_array(&file, 1));
    DupWindow *window = test_open_window(NULL);
    GListModel *controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
    gboolean taken = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) target = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(target))
            g_signal_emit_by_name(target, "drop", &files, 0.0, 0.0, &taken);
    }
    g_object_unref(controllers);
    test_settle_window(window);
    g_assert_true(taken);
    g_assert_cmpuint(test_summary(window)->rows, ==, 6);
    test_close(window);
}

static void test_settings_check_again(void)
{
    DupWindow *window = open_text(ORDERS);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    test_press(window, "id");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 3);
    test_pick(window, "partition", "site");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 2);
    test_assert_shows(window, "Rows are compared by “id”, within each “site”.");

    test_assert_shows(window, "1 more row matches if letter case is ignored.");
    test_press(window, "Ignore Case");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 3);
    g_assert_null(test_find_text(window, "if letter case"));
    test_assert_shows(window, "Ignored: case.");

    test_open_sections(window);
    test_press(window, "Compare byte for byte");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 2);
    test_press(window, "Last of its group");
    g_assert_cmpint(settings_of(window)->keep, ==, DUP_KEEP_LAST);
    test_type(window, "max-repeats", "1");
    test_assert_shows(window, "more repeats than the limit");
    test_close(window);
}

static void test_typed_numbers(void)
{
    DupWindow *window = open_text(ORDERS);
    test_press(window, "Bloom");
    test_type(window, "fp-rate", "0,5");
    g_assert_cmpfloat(settings_of(window)->fp_rate, ==, 0.005);
    test_assert_shows(window, "1 in 200 ");
    test_type(window, "fp-rate", "90");
    g_assert_cmpfloat(settings_of(window)->fp_rate, ==, 0.005);
    g_assert_cmpstr(gtk_editable_get_text(test_find(window, "fp-rate")), ==, "0.5%");
    test_assert_shows(window, "“90” cannot be used.");

    static const char *const millions[] = {"2,000,000", "2.000.000", " 2 000 000 ", "20,00,000"};
    for (gsize i = 0; i < G_N_ELEMENTS(millions); i++) {
        test_type(window, "expected-keys", "");
        test_type(window, "expected-keys", millions[i]);
        g_assert_cmpuint(settings_of(window)->expected_keys, ==, 2000000);
    }
    test_type(window, "memory-limit", "1,5G");
    g_assert_cmpuint(g_settings_get_uint64(dup_preferences(), "memory-limit"), ==, 1536 << 20);
    test_type(window, "memory-limit", "");
    test_close(window);
}

static void test_look_alikes_in_all_rows(void)
{
    g_autoptr(GString) text = g_string_new("name,site\n");
    for (guint i = 0; i < 30000; i++)
        g_string_append_printf(text, "n%u,east\n", i);
    g_string_append(text, "N7,east\nN8,east\n");
    DupWindow *window = open_text(text->str);
    test_assert_shows(window, "No repeats.");
    test_assert_shows(window, "2 more rows match if letter case is ignored.");
    g_assert_null(test_find_text(window, "In the first"));
    test_close(window);
}

static void test_bloom_then_confirm(void)
{
    g_autoptr(GString) text = g_string_new("name,site\n");
    for (guint i = 0; i < 20100; i++)
        g_string_append_printf(text, "n%u,east\n", i % 20000);
    DupWindow *window = open_text(text->str);
    test_press(window, "Bloom");
    test_type(window, "fp-rate", "50%");
    g_assert_cmpuint(test_summary(window)->repeats, >, 100);
    test_assert_shows(window, "Probable repeats");
    test_press(window, "Confirm Exactly");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 100);
    g_assert_null(test_find_text(window, "Probable repeats"));
    test_close(window);
}

static void test_cancel_and_stale(void)
{
    DupWindow *window = open_text(ORDERS);
    DupResult *before = dup_document_get_result(dup_window_get_document(window));
    make_slow(window);
    g_assert_true(dup_document_get_result(dup_window_get_document(window)) == before);

    test_press(window, "id");
    g_assert_cmpint(test_state(window), ==, DUP_STATE_STALE);
    test_assert_shows(window, "the settings have changed");
    g_assert_false(can_export(window));

    test_press(window, "id");
    g_assert_true(can_export(window));
    test_press(window, "id");
    test_press(window, "Check Again");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 3);
    test_close(window);
}

static void test_close_during_check(void)
{
    g_autoptr(GString) text = g_string_new("name,site\n");
    for (guint i = 0; i < 500000; i++)
        g_string_append_printf(text, "n%u,east\n", i);
    DupWindow *window = open_text(text->str);
    DupDocument *document = dup_window_get_document(window);
    g_object_add_weak_pointer(G_OBJECT(document), (gpointer *)&document);
    start_check(window);
    test_close(window);
    g_assert_null(document);
}

static void test_file_replaced(void)
{
    DupWindow *window = open_text(ORDERS);
    g_free(test_write("new.csv", ORDERS "a1,west,third\n", -1));
    g_autofree char *from = test_path("new.csv");
    g_autofree char *to = test_path("orders.csv");
    g_assert_no_errno(g_rename(from, to));
    test_wait_until(test_state(window) == DUP_STATE_STALE);
    test_settle_window(window);
    g_assert_cmpuint(test_summary(window)->rows, ==, 7);

    /* A slow program's file is missing or empty for a while. */
    g_assert_no_errno(g_unlink(to));
    test_wait_until(test_state(window) == DUP_STATE_FAILED);
    g_free(test_write("orders.csv", ORDERS, -1));
    test_wait_until(test_state(window) == DUP_STATE_CHECKED);
    g_assert_cmpuint(test_summary(window)->rows, ==, 6);
    test_close(window);
}

static void test_file_shrinks(void)
{
    g_autoptr(GString) text = g_string_new("name,site\n");
    for (guint i = 0; i < 50000; i++)
        g_string_append_printf(text, "n%u,east\n", i % 40000);
    DupWindow *window = open_text(text->str);
    DupDocument *document = dup_window_get_document(window);
    make_slow(window);
    g_assert_no_errno(truncate(dup_document_get_path(document), strlen("name,site\nn0,east\n")));

    dup_document_show_row(document, 45000);
    test_settle_window(window);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", "groups");
    test_settle_window(window);
    g_assert_false(can_export(window));
    test_assert_shows(window, "has changed on disk");
    test_press(window, "Check Again");
    g_assert_cmpuint(test_summary(window)->rows, ==, 1);
    test_close(window);
}

static void test_earlier_file(void)
{
    g_autofree char *earlier = test_write("earlier.csv", "id,site,note\na1,west,third\n", -1);
    DupWindow *window = open_text(ORDERS);
    g_autoptr(DupSettings) settings = dup_settings_copy(settings_of(window));
    g_assert_true(dup_settings_set(settings, "against", earlier, NULL));
    dup_document_set_settings(dup_window_get_document(window), settings);
    test_open_sections(window);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 2);

    g_free(test_write("earlier.csv", ORDERS, -1));
    g_assert_false(can_export(window));
    test_settle_window(window);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 6);

    g_signal_emit_by_name(test_find(test_find(window, "against_list"), "remove"), "clicked");
    test_settle_window(window);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    test_close(window);
}

static void test_errors_and_mends(void)
{
    g_autofree char *missing = test_path("missing.csv");
    DupWindow *window = test_open_window(missing);
    test_assert_shows(window, "No such file");
    test_assert_shows(window, "Open Another File");
    test_close(window);

    window = open_text("");
    test_assert_shows(window, "empty");
    test_close(window);

    window = open_text("id,size\n1,\"3 inches\n2,4\n2,4\n");
    test_assert_shows(window, "line 2");
    test_press(window, "Read Quotes as Plain Text");
    g_assert_cmpuint(test_summary(window)->rows, ==, 3);

    test_type(window, "encoding", "no-such-encoding");
    test_press(window, "Detect the Format");
    test_press(window, "Read Quotes as Plain Text");
    test_press(window, "size");
    g_free(test_write("orders.csv", "id,length\n1,3\n", -1));
    test_press(window, "Check");
    test_press(window, "Clear Key and Partition");
    g_assert_cmpuint(test_summary(window)->rows, ==, 1);
    test_close(window);
}

static void test_later_header(void)
{
    DupWindow *window = open_text("city,n\nRome,1\n\nday,a,b\n1,5,6\n1,5,6\n2,5,6\n3,5,6\n");
    test_assert_shows(window,
                      "line 4 looks like one too. To start there, skip the lines above it.");
    g_assert_cmpuint(test_summary(window)->rows, ==, 6);
    test_press(window, "Start There");
    g_assert_cmpuint(test_summary(window)->rows, ==, 4);
    g_assert_null(test_find_text(window, "looks like one too"));
    test_close(window);
}

static void test_table_picker(void)
{
    g_autofree char *path = test_path("shop.sqlite");
    sqlite3 *database;
    g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(database,
                                 "CREATE TABLE people AS SELECT 'Ann' AS name;"
                                 "CREATE TABLE sales AS SELECT 7 AS sum UNION ALL SELECT 7",
                                 NULL, NULL, NULL),
                    ==, SQLITE_OK);
    sqlite3_close(database);
    DupWindow *window = test_open_window(path);
    test_pick(window, "table", "sales");
    test_press(window, "sum");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    test_pick(window, "table", "people");
    g_assert_cmpuint(test_summary(window)->rows, ==, 1);
    test_close(window);
}

static void test_wide_table(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint row = 0; row < 4; row++)
        for (guint column = 0; column < 1200; column++)
            g_string_append_printf(text, "%s%u%c", row == 0 ? "field" : "",
                                   row == 0 || column == 1100 ? column : row,
                                   column == 1199 ? '\n' : ',');
    DupWindow *window = open_text(text->str);
    GtkEditable *search = test_find(test_find(window, "DupKeyList"), "search");
    gtk_editable_set_text(search, "LD1100");
    g_signal_emit_by_name(search, "activate");
    test_settle_window(window);
    g_assert_cmpstr(settings_of(window)->keys[0], ==, "field1100");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 2);

    search = test_find(test_find(window, "partition"), "GtkSearchEntry");
    gtk_editable_set_text(search, "field777");
    g_signal_emit_by_name(search, "activate");
    test_settle_window(window);
    g_assert_cmpstr(settings_of(window)->partition, ==, "field777");
    test_close(window);
}

static void visit_views(DupWindow *window)
{
    static const char *const views[] = {"groups", "partitions", "columns", "memory", "rows"};
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", views[i]);
        test_settle_window(window);
    }
    for (int i = 0; i < 2; i++) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.history", NULL);
        test_settle_window(window);
    }
}

/* Markup or bytes that reached Pango would draw a warning, and warnings are fatal here. */
static void test_hostile_text(void)
{
    static const char head[] = "<b>&name,\"two\nlines %s%n\",_\x1b[31m,\n";
    static const char row[] = "<span size='99999'>&x,\xff\xfe\0\x07,\xe2\x80\xae%s%n,";
    g_autoptr(GString) text = g_string_new_len(head, sizeof head - 1);
    g_autofree char *long_cell = g_strnfill(300000, 'w');
    for (int i = 0; i < 2; i++) {
        g_string_append_len(text, row, sizeof row - 1);
        g_string_append_printf(text, "%s\n", long_cell);
    }
    g_autofree char *path = test_write("<i>&_\xff%s.csv", text->str, (gssize)text->len);
    DupWindow *window = test_open_window(NULL);
    g_autoptr(DupSettings) settings = dup_settings_from_args(
        (const char *[]){"--encoding=UTF-8", "--delimiter=,", "--skip-lines=0", NULL}, NULL);
    dup_document_open_with(dup_window_get_document(window), path, settings);
    test_settle_window(window);
    test_press(window, "<b>&name");
    test_pick(window, "partition", "two lines %s%n");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    test_assert_shows(window, "compared by “<b>&name”");
    visit_views(window);

    int width;
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                       NULL);
    g_assert_cmpint(width, <=, 1024);
    g_assert_no_errno(g_unlink(path));
    test_press(window, "Check");
    test_assert_shows(window, "<i>&_");
    test_close(window);
}

static void test_history(void)
{
    DupWindow *window = open_text(ORDERS);
    test_press(window, "id");
    test_close(window);
    g_autoptr(GPtrArray) entries = dup_history_list(NULL, 0, NULL);
    g_assert_cmpuint(((DupHistoryEntry *)entries->pdata[0])->repeats, ==, 3);

    g_autofree char *next = test_write("next.csv", "id,site,note\nb,x,1\nb,y,2\n", -1);
    window = test_open_window(next);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    test_assert_shows(window, "Settings restored");
    test_press(window, "Reset");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 0);
    test_close(window);

    window = test_open_window(NULL);
    test_press(window, "orders.csv");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 3);
    test_close(window);
}

static void test_history_off(void)
{
    g_action_group_activate_action(G_ACTION_GROUP(g_application_get_default()), "record-history",
                                   NULL);
    test_close(open_text(ORDERS));
    g_settings_reset(dup_preferences(), "record-history");
    g_autoptr(GPtrArray) entries = dup_history_list(NULL, 0, NULL);
    g_assert_cmpuint(entries->len, ==, 0);
}

static void test_other_windows(void)
{
    DupWindow *window = test_open_window(NULL);
    GListModel *windows = gtk_window_get_toplevels();
    static const char *const actions[] = {"win.shortcuts", "app.about", "app.new-window"};
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        guint count = g_list_model_get_n_items(windows);
        gtk_widget_activate_action(GTK_WIDGET(window), actions[i], NULL);
        test_settle_window(window);
        g_assert_cmpuint(g_list_model_get_n_items(windows), ==, count + 1);
        g_autoptr(GtkWindow) other = g_list_model_get_item(windows, count);
        gtk_window_close(other);
    }
    test_close(window);
    g_assert_cmpint(g_settings_get_int(dup_preferences(), "window-width"), ==, 1024);
}

int main(int argc, char **argv)
{
    test_app_init(&argc, &argv);
    g_test_add_func("/window/sample", test_sample);
    g_test_add_func("/window/drop", test_drop);
    g_test_add_func("/window/settings-check-again", test_settings_check_again);
    g_test_add_func("/window/typed-numbers", test_typed_numbers);
    g_test_add_func("/window/look-alikes-in-all-rows", test_look_alikes_in_all_rows);
    g_test_add_func("/window/bloom-then-confirm", test_bloom_then_confirm);
    g_test_add_func("/window/cancel-and-stale", test_cancel_and_stale);
    g_test_add_func("/window/close-during-check", test_close_during_check);
    g_test_add_func("/window/file-replaced", test_file_replaced);
    g_test_add_func("/window/file-shrinks", test_file_shrinks);
    g_test_add_func("/window/earlier-file", test_earlier_file);
    g_test_add_func("/window/errors-and-mends", test_errors_and_mends);
    g_test_add_func("/window/later-header", test_later_header);
    g_test_add_func("/window/table-picker", test_table_picker);
    g_test_add_func("/window/wide-table", test_wide_table);
    g_test_add_func("/window/hostile-text", test_hostile_text);
    g_test_add_func("/window/history", test_history);
    g_test_add_func("/window/history-off", test_history_off);
    g_test_add_func("/window/other-windows", test_other_windows);
    return g_test_run();
}
