/* What leaves the real window: exports and the copied command, against the real command line. */
#include "app/driver.h"

#include "app/rows/review.h"
#include "history/store.h"

#include <sqlite3.h>

#define ORDERS                                                                                     \
    "id;note\r\na;\"first\"\r\nb;second\r\na;third\r\n;blank\r\nb;fourth\r\n;blank "               \
    "too\r\nc;last\r\n"

/* The standard output of a shell command that has dupflag on its path. */
static char *run(const char *command)
{
    g_autofree char *path = g_strconcat(DUPFLAG_FOLDER ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    const char *words[] = {"/bin/sh", "-c", command, NULL};
    g_autofree char *complaints = NULL;
    char *output;
    int status;
    g_assert_true(g_spawn_sync(NULL, (GStrv)words, environment, 0, NULL, NULL, &output, &complaints,
                               &status, NULL));
    if (status != 0)
        g_error("%s: %s", command, complaints);
    return output;
}

static void assert_same_as_command(const char *exported, const char *input, const char *options)
{
    g_autofree char *name = g_path_get_basename(exported);
    g_autofree char *other_name = g_strconcat("command-", name, NULL);
    g_autofree char *other = test_path(other_name);
    g_autofree char *command =
        g_strdup_printf("dupflag check '%s' %s -o '%s'", input, options, other);
    g_free(run(command));
    gsize size, expected_size;
    g_autofree char *bytes = test_read(exported, &size);
    g_autofree char *expected = test_read(other, &expected_size);
    g_assert_cmpmem(bytes, size, expected, expected_size);
}

static DupWindow *open_orders(void)
{
    g_autofree char *path = test_write("orders.csv", ORDERS, -1);
    DupWindow *window = test_open_window(path);
    if (!dup_document_get_settings(dup_window_get_document(window))->keys)
        test_press(window, "id");
    return window;
}

static char *export_as(DupWindow *window, const char *kind, const char *name, const char *promise)
{
    char *path = test_path(name);
    DupExportDialog *dialog = test_begin_export(window, kind);
    test_assert_shows(dialog, promise);
    g_assert_null(test_finish_export(dialog, path));
    return path;
}

static void test_world_cities(void)
{
    g_autofree char *path = test_public_data("tables/world_cities.csv");
    if (!path)
        return;
    DupWindow *window = test_open_window(path);
    test_press(window, "name");
    test_pick(window, "partition", "country");
    g_assert_cmpstr(gtk_label_get_text(test_find(test_find(window, "DupSummaryBar"), "rows")), ==,
                    "34,032");
    g_assert_cmpstr(gtk_label_get_text(test_find(test_find(window, "DupSummaryBar"), "repeats")),
                    ==, "1,040");
    g_autofree char *exported =
        export_as(window, "flagged", "out.csv", "34,032 rows will be written");
    assert_same_as_command(exported, path, "-k name -p country");
    test_close(window);
}

static void test_kinds(void)
{
    static const struct {
        const char *kind, *name, *options, *promise;
    } cases[] = {
        {"flagged", "all.csv", "-k id", "7 rows will be written and 0 left out."},
        {"flagged", "all.tsv.gz", "-k id", "7 rows"},
        {"repeats", "repeats.tsv", "-k id --rows repeats",
         "3 rows will be written and 4 left out."},
        {"groups", "groups.csv.zst", "-k id --rows groups",
         "6 rows will be written and 1 left out."},
        {"cleaned", "clean.csv", "-k id --rows unique",
         "5 rows will be written and 2 left out. 1 flagged row is kept because its key is blank."},
    };
    DupWindow *window = open_orders();
    const char *input = dup_document_get_path(dup_window_get_document(window));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = export_as(window, cases[i].kind, cases[i].name, cases[i].promise);
        assert_same_as_command(path, input, cases[i].options);
    }
    test_assert_shows(window, "Exported 5 rows to “clean.csv”");

    g_autofree char *annotated = test_path("annotated.csv");
    DupExportDialog *dialog = test_begin_export(window, "flagged");
    test_click(dialog, "Repeats Only");
    gtk_switch_set_active(test_find(dialog, "annotate"), TRUE);
    g_assert_null(test_finish_export(dialog, annotated));
    assert_same_as_command(annotated, input, "-k id --rows repeats --annotate");
    test_close(window);
}

static void test_other_formats(void)
{
    static const struct {
        const char *kind, *name, *content;
    } cases[] = {
        {"flagged", "out.xlsx", "PK\3\4"},
        {"flagged", "out.sqlite", "SQLite format 3"},
        {"partitions", "out.csv", "repeats"},
        {"report", "out.html", "orders.csv"},
        {"summary", "out.json", "\"distinct_keys\""},
    };
    DupWindow *window = open_orders();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = export_as(window, cases[i].kind, cases[i].name, "will be written");
        g_autofree char *text = test_read(path, NULL);
        g_assert_nonnull(strstr(text, cases[i].content));
    }
    test_close(window);
}

static void test_exports_open_again(void)
{
    static const char *const names[] = {"o.csv",    "o.tsv",    "o.xlsx",
                                        "o.sqlite", "o.csv.gz", "o.tsv.zst"};
    DupWindow *window = open_orders();
    DupDocument *document = dup_window_get_document(window);
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_document_get_settings(document));
    g_autofree char *orders = g_strdup(dup_document_get_path(document));
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = export_as(window, "groups", names[i], "6 rows");
        dup_document_open_with(document, path, settings);
        dup_document_check(document);
        test_settle_window(window);
        g_assert_cmpuint(test_summary(window)->rows, ==, 6);
        g_assert_cmpuint(test_summary(window)->repeats, ==, 3);
        test_assert_shows(window, "hash_member_flag");
        dup_document_open_with(document, orders, settings);
        test_settle_window(window);
    }
    test_close(window);
}

static void test_review_restart_clean(void)
{
    DupWindow *window = open_orders();
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", "groups");
    test_settle_window(window);
    DupReview *review = dup_review_for_document(dup_window_get_document(window));
    dup_review_choose(review, (DupChoice){0, 2});
    dup_review_choose(review, (DupChoice){1, DUP_KEEP_ALL});
    test_close(window);

    window = open_orders();
    g_autofree char *path =
        export_as(window, "cleaned", "clean.csv", "6 rows will be written and 1 left");
    g_autofree char *text = test_read(path, NULL);
    g_assert_cmpstr(
        text, ==,
        "id;note\r\nb;second\r\na;third\r\n;blank\r\nb;fourth\r\n;blank too\r\nc;last\r\n");

    DupExportDialog *dialog = test_begin_export(window, "cleaned");
    gtk_switch_set_active(test_find(dialog, "use_decisions"), FALSE);
    g_assert_null(test_finish_export(dialog, path));
    assert_same_as_command(path, dup_document_get_path(dup_window_get_document(window)),
                           "-k id --rows unique");
    test_close(window);
}

static void test_unreadable_decisions(void)
{
    test_close(open_orders());
    g_autofree char *store = dup_store_path();
    sqlite3 *database;
    g_assert_cmpint(sqlite3_open(store, &database), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(database, "PRAGMA user_version = 999", NULL, NULL, NULL), ==,
                    SQLITE_OK);
    sqlite3_close(database);

    DupWindow *window = open_orders();
    g_autofree char *path = test_path("clean.csv");
    DupExportDialog *dialog = test_begin_export(window, "cleaned");
    test_assert_shows(dialog, "may be missing");
    g_assert_null(test_finish_export(dialog, path));
    test_close(window);
}

static void test_refusals(void)
{
    DupWindow *window = open_orders();
    g_autofree char *input = test_path("orders.csv");
    g_autofree char *nowhere = test_path("missing/out.csv");
    g_autofree char *bare = test_path("out");
    DupExportDialog *dialog = test_begin_export(window, "cleaned");
    g_assert_nonnull(test_finish_export(dialog, input));
    g_autofree char *text = test_read(input, NULL);
    g_assert_cmpstr(text, ==, ORDERS);

    g_assert_nonnull(test_finish_export(dialog, nowhere));
    test_assert_shows(dialog, "No such file or directory");
    adw_combo_row_set_selected(test_find(dialog, "format"), 2);
    g_assert_nonnull(test_finish_export(dialog, bare));
    test_assert_shows(dialog, "must end in “.xlsx”");

    g_autofree char *late = test_path("late.xlsx");
    g_free(test_write("orders.csv", ORDERS "c;again\r\n", -1));
    g_assert_nonnull(test_finish_export(dialog, late));
    test_assert_shows(dialog, "cannot be exported");
    g_assert_false(g_file_test(late, G_FILE_TEST_EXISTS));
    test_close(dialog);
    test_close(window);
}

static void test_cancel(void)
{
    g_autoptr(GString) text = g_string_new("name,site\n");
    for (guint i = 0; i < 300000; i++)
        g_string_append_printf(text, "n%u,east\n", i);
    g_autofree char *input = test_write("in.csv", text->str, -1);
    g_autofree char *output = test_write("out.xlsx", "old", -1);
    g_autoptr(GFile) file = g_file_new_for_path(output);
    DupWindow *window = test_open_window(input);
    DupExportDialog *dialog = test_begin_export(window, "flagged");
    dup_export_dialog_save(dialog, file);
    test_click(dialog, "Cancel");
    test_settle_window(window);
    g_assert_false(dup_document_is_exporting(dup_window_get_document(window)));

    dup_export_dialog_save(test_begin_export(window, "flagged"), file);
    test_close(window);
    g_autofree char *left = test_read(output, NULL);
    g_assert_cmpstr(left, ==, "old");
    g_autofree char *folder = g_path_get_dirname(output);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_assert_true(!strstr(name, "out") || g_str_equal(name, "out.xlsx"));
}

static void test_copied_command(void)
{
    g_autofree char *path = test_write("-it's $HOME.csv",
                                       "\"a,b\",a,b,it's `x` $(y),same,same,,2,--rows\n"
                                       "1,1,1,1,1,1,1,1,n\n"
                                       "1,2,2,1,2,1,1,1,n\n"
                                       "1,3,3,1,3,1,1,1,s\n"
                                       "1,4,4,1,4,1,1,2,n\n"
                                       "1,5,5,1,5,1,1,1,s\n",
                                       -1);
    DupWindow *window = test_open_window(path);
    GtkEditable *search = test_find(test_find(window, "DupKeyList"), "search");
    static const char *const keys[] = {"a,b", "it's", "Column 7", "2"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        gtk_editable_set_text(search, keys[i]);
        g_signal_emit_by_name(search, "activate");
    }
    gtk_editable_set_text(search, "same");
    test_settle_window(window);
    GtkWidget *second_same =
        gtk_widget_get_last_child(test_find(test_find(window, "DupKeyList"), "list"));
    test_click(second_same, "same");
    test_pick(window, "partition", "--rows");
    g_assert_cmpuint(test_summary(window)->repeats, ==, 2);

    gtk_widget_activate_action(GTK_WIDGET(window), "win.copy-command", NULL);
    g_auto(GValue) copied = G_VALUE_INIT;
    GdkContentProvider *content =
        gdk_clipboard_get_content(gtk_widget_get_clipboard(GTK_WIDGET(window)));
    g_assert_true(
        gdk_content_provider_get_value(content, g_value_init(&copied, G_TYPE_STRING), NULL));
    g_autofree char *command = g_strconcat(g_value_get_string(&copied), " | sed 's/.*,//'", NULL);
    g_autofree char *flags = run(command);
    g_assert_cmpstr(flags, ==, "hash_member_flag\n0\n1\n0\n0\n1\n");
    test_close(window);
}

int main(int argc, char **argv)
{
    test_app_init(&argc, &argv);
    g_test_add_func("/export/world-cities", test_world_cities);
    g_test_add_func("/export/kinds", test_kinds);
    g_test_add_func("/export/other-formats", test_other_formats);
    g_test_add_func("/export/exports-open-again", test_exports_open_again);
    g_test_add_func("/export/review-restart-clean", test_review_restart_clean);
    g_test_add_func("/export/unreadable-decisions", test_unreadable_decisions);
    g_test_add_func("/export/refusals", test_refusals);
    g_test_add_func("/export/cancel", test_cancel);
    g_test_add_func("/export/copied-command", test_copied_command);
    return g_test_run();
}
