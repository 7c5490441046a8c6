/* The Partitions, Columns, Memory and History views, in the real window. */
#include "app/driver.h"

#include "app/figures/figure-table.h"
#include "app/figures/profiler.h"
#include "app/rough.h"
#include "history/history.h"

#define ORDERS                                                                                     \
    "id,site,day\n"                                                                                \
    "a1,site 10,2024-01-05\n"                                                                      \
    "a2,site 9,2024-01-05\n"                                                                       \
    "a2,site 9,25/01/2024\n"                                                                       \
    "a3,<b>&,2024-01-06\n"                                                                         \
    "a4,,2024-01-07\n"                                                                             \
    "a5,site 10,2024-01-07\n"                                                                      \
    "a6,site 10,2024-01-07\n"

static void choose(DupWindow *window, const char *option, const char *value)
{
    DupDocument *document = dup_window_get_document(window);
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_document_get_settings(document));
    g_assert_true(dup_settings_set(settings, option, value, NULL));
    dup_document_set_settings(document, settings);
    dup_document_check(document);
    test_settle_window(window);
}

static DupWindow *open_view(const char *text, const char *view)
{
    g_autofree char *path = test_write("orders.csv", text, -1);
    DupWindow *window = test_open_window(path);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", view);
    test_settle_window(window);
    return window;
}

static void activate_row(DupFigureTable *table, guint row)
{
    GtkColumnView *view = dup_figure_table_get_view(table);
    test_wait_until(g_list_model_get_n_items(G_LIST_MODEL(gtk_column_view_get_model(view))) > row);
    g_signal_emit_by_name(view, "activate", row);
}

static void note_partition(guint *noted, guint index)
{
    *noted = index;
}

/* The value of the partition that a row leads to. */
static const char *partition_at(DupWindow *window, DupFigureOrder order, guint row)
{
    DupDocument *document = dup_window_get_document(window);
    DupFigureTable *table = test_find(test_find(window, "DupPartitionsView"), "table");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", "partitions");
    dup_figure_table_set_order(table, order);
    test_settle_window(window);

    guint index = G_MAXUINT;
    g_signal_connect_swapped(document, "show-partition", G_CALLBACK(note_partition), &index);
    activate_row(table, row);
    g_signal_handlers_disconnect_by_data(document, &index);
    g_assert_cmpuint(index, <, test_summary(window)->partition_count);
    return test_summary(window)->partitions[index].value;
}

enum { BY_VALUE, BY_ROWS, BY_REPEATS = 3 };

static void test_partitions(void)
{
    DupWindow *window = open_view(ORDERS, "partitions");
    test_assert_shows(window, "No Partition Column");
    choose(window, "key", "id");
    choose(window, "partition", "site");
    GtkWidget *view = test_find(window, "DupPartitionsView");
    test_assert_shows(view, "Repeats in 1 of 4 partitions");
    test_assert_shows(view, "<b>&");
    test_assert_shows(view, "50.0%");

    g_assert_cmpstr(partition_at(window, (DupFigureOrder){BY_REPEATS, TRUE}, 0), ==, "site 9");
    g_assert_cmpstr(partition_at(window, (DupFigureOrder){BY_ROWS, TRUE}, 0), ==, "site 10");
    g_assert_cmpstr(partition_at(window, (DupFigureOrder){BY_VALUE, FALSE}, 0), ==, "");
    g_assert_cmpstr(partition_at(window, (DupFigureOrder){BY_VALUE, FALSE}, 2), ==, "site 9");
    g_assert_false(gtk_widget_get_mapped(view));
    test_close(window);
}

static void test_many_partitions(void)
{
    g_autoptr(GString) text = g_string_new("id,site\n");
    for (int i = 0; i < 100000; i++)
        g_string_append_printf(text, "k,s%d\n", i);
    DupWindow *window = open_view(text->str, "partitions");
    choose(window, "partition", "site");
    g_assert_cmpstr(partition_at(window, (DupFigureOrder){BY_VALUE, TRUE}, 99999), ==, "s0");

    /* Fewer partitions replace those, and the window closes while they are being sorted. */
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", "partitions");
    choose(window, "partition", "id");
    test_assert_shows(window, "Repeats in 0 of 1 partition.");
    dup_figure_table_set_order(test_find(test_find(window, "DupPartitionsView"), "table"),
                               (DupFigureOrder){BY_ROWS});
    test_close(window);
}

static void test_columns(void)
{
    DupWindow *window = open_view(ORDERS, "columns");
    GtkWidget *view = test_find(window, "DupColumnsView");
    test_assert_shows(view, "Date, mixed");
    test_press(window, "1 column mixes spellings");
    test_assert_shows(view, "6 like “2024-01-05”, 1 like “25/01/2024”");
    dup_figure_table_select(test_find(view, "table"), 1);
    test_settle_window(window);
    test_assert_shows(view, "Most frequent in “site”");
    test_assert_shows(view, "× 3");
    test_assert_shows(view, "1 cell is empty.");

    test_click(view, "1 repeat (14.3%)");
    test_settle_window(window);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    g_assert_cmpstr(dup_document_get_settings(dup_window_get_document(window))->keys[0], ==, "id");

    g_autofree char *other = test_write("other.csv", "x\nsame\nsame\n", -1);
    dup_document_open(dup_window_get_document(window), other);
    test_settle_window(window);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", "columns");
    test_settle_window(window);
    test_assert_shows(view, "Most frequent in “x”");
    g_assert_null(test_find_text(view, "14.3%"));
    test_close(window);
}

static void test_columns_of_a_broken_table(void)
{
    g_autoptr(GString) text = g_string_new("id,site\n");
    for (int i = 0; i < 200000; i++)
        g_string_append(text, "key,east\n");
    DupWindow *window = open_view(g_string_append(text, "k,\"open\n")->str, "columns");
    test_assert_shows(test_find(window, "DupColumnsView"), "Cannot Read the Columns");
    test_close(window);
}

static void test_profile_gives_way(void)
{
    g_autofree char *path = test_write("orders.csv", ORDERS, -1);
    g_autoptr(DupDocument) document = dup_document_new();
    dup_document_open(document, path);
    test_settle(document);
    DupProfiler *profiler = dup_profiler_for_document(document);
    g_assert_true(dup_profiler_is_running(profiler));
    dup_document_check(document);
    g_assert_false(dup_profiler_is_running(profiler));
    test_settle(document);

    const DupProfile *profile = dup_profiler_get_profile(profiler);
    g_assert_cmpuint(profile->rows, ==, 7);
    dup_document_check(document);
    test_settle(document);
    g_assert_true(dup_profiler_get_profile(profiler) == profile);
}

static void test_memory(void)
{
    g_autoptr(GString) text = g_string_new("id\n");
    for (int i = 0; i < 20000; i++)
        g_string_append_printf(text, "k%d\n", i);
    DupWindow *window = open_view(text->str, "memory");
    GtkWidget *view = test_find(window, "DupMemoryView");
    test_assert_shows(view, "Bloom would need");
    g_autofree char *held = g_format_size(test_summary(window)->memory.set_bytes);
    test_assert_shows(view, held);
    g_assert_null(test_find_text(view, "Confirm Exactly"));

    choose(window, "mode", "bloom");
    choose(window, "fp-rate", "50%");
    guint64 wrong = test_summary(window)->repeats;
    g_assert_cmpuint(wrong, >, 1);
    test_assert_shows(view, "of these flags may be wrong");
    test_assert_shows(view, "Exact would need");
    test_click(view, "Confirm Exactly");
    test_settle_window(window);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 0);
    test_assert_shows(view, "wrong flags were removed");
    test_close(window);
}

static void test_rough_figures(void)
{
    g_assert_cmpstr(dup_rough_count(1349999).text, ==, "1,300,000");
    g_assert_cmpstr(dup_rough_size(285.8e6).text, ==, "290\u00a0MB");
    g_assert_cmpstr(dup_rough_size(999e6).text, ==, "1\u00a0GB");
    g_assert_cmpstr(dup_rough_size(9240).text, ==, "9.2\u00a0kB");
}

static void record(const char *name, const char *text)
{
    g_autofree char *path = test_write(name, text, -1);
    g_autoptr(DupInput) input = dup_input_open(path, NULL, NULL, NULL);
    g_autoptr(DupSettings) settings =
        dup_settings_from_args((const char *[]){"--key=id", NULL}, NULL);
    g_autoptr(DupSummary) summary =
        dup_check_run(&(DupCheck){.input = input, .settings = settings}, NULL);
    g_assert_true(dup_history_record(input, settings, summary, NULL));
}

static GtkWidget *open_history(DupWindow *window)
{
    gtk_toggle_button_set_active(test_find(window, "history_button"), TRUE);
    test_settle_window(window);
    return test_find(window, "DupHistoryView");
}

static guint count_entries(void)
{
    g_autoptr(GPtrArray) entries = dup_history_list(NULL, 0, NULL);
    return entries->len;
}

static void test_history_reopens(void)
{
    record("may.csv", "id,site\na,n\nb,n\nc,n\na,s\n");
    record("june.csv", "id,site\na,n\na,s\n");
    record("july.csv", "id,site\na,n\nb,s\n");
    DupWindow *window = test_open_window(NULL);
    GtkWidget *view = open_history(window);
    test_assert_shows(view, "0% of the rows repeat, down from 50.0%");
    test_press(window, "Delete");
    g_assert_cmpuint(count_entries(), ==, 2);
    g_assert_null(test_find_text(view, "july.csv"));
    test_assert_shows(view, "50.0% of the rows repeat, up from 25.0%");

    activate_row(test_find(view, "table"), 1);
    test_settle_window(window);
    g_assert_cmpuint(test_summary(window)->rows, ==, 4);
    g_assert_cmpuint(test_summary(window)->repeats, ==, 1);
    test_close(window);
}

static void answer_question(DupWindow *window, const char *answer)
{
    test_press(window, "Clear History…");
    GListModel *windows = gtk_window_get_toplevels();
    g_autoptr(GtkWidget) dialog =
        g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
    test_click(dialog, answer);
    test_settle_window(window);
}

static void test_history_clears(void)
{
    record("may.csv", "id\na\n");
    DupWindow *window = test_open_window(NULL);
    GtkWidget *view = open_history(window);
    answer_question(window, "Cancel");
    g_assert_cmpuint(count_entries(), ==, 1);
    answer_question(window, "Clear");
    g_assert_cmpuint(count_entries(), ==, 0);
    test_assert_shows(view, "No Checks Yet");
    test_close(window);
}

int main(int argc, char **argv)
{
    test_app_init(&argc, &argv);
    g_test_add_func("/figures/partitions", test_partitions);
    g_test_add_func("/figures/many-partitions", test_many_partitions);
    g_test_add_func("/figures/columns", test_columns);
    g_test_add_func("/figures/columns-of-a-broken-table", test_columns_of_a_broken_table);
    g_test_add_func("/figures/profile-gives-way", test_profile_gives_way);
    g_test_add_func("/figures/memory", test_memory);
    g_test_add_func("/figures/rough-figures", test_rough_figures);
    g_test_add_func("/figures/history-reopens", test_history_reopens);
    g_test_add_func("/figures/history-clears", test_history_clears);
    return g_test_run();
}
