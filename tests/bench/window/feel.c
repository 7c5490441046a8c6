/* Measures how the real window feels on one table, and compares each figure with its target.
 *
 *   feel DUPFLAG TABLE KEY_COLUMN OUTPUT
 *
 * Run it through tests/app/sealed. It starts itself again, as the application, to time a launch. */
#include "app/driver.h"

#include "app/job.h"
#include "app/rows/grid.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define RUNS 5

static const char *dupflag, *table, *key, *output;
static gboolean all_met = TRUE;

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void report(const char *figure, double value, double target, const char *unit)
{
    all_met &= value <= target;
    printf("%-38s %8.2f %-3s target %7.2f  %s\n", figure, value, unit, target,
           value <= target ? "met" : "MISSED");
    fflush(stdout);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[RUNS])
{
    qsort(values, RUNS, sizeof *values, compare_doubles);
    return values[RUNS / 2];
}

/* The standard output of a command, which must succeed. */
static char *run(const char **words)
{
    g_autofree char *complaints = NULL;
    char *printed;
    int status;
    if (!g_spawn_sync(NULL, (GStrv)words, NULL, 0, NULL, NULL, &printed, &complaints, &status,
                      NULL) ||
        status != 0)
        g_error("%s failed: %s", words[0], complaints);
    return printed;
}

/* Launch: from before the process starts to the first painted frame that has rows. */

static void on_painted(GtkWindow *window)
{
    DupGrid *grid = test_find(test_find(window, "DupRowsView"), "DupGrid");
    if (gtk_widget_get_mapped(GTK_WIDGET(grid)) && dup_grid_get_count(grid) > 0) {
        printf("%f\n", now());
        fflush(stdout);
        _Exit(0);
    }
}

static void on_realized(GtkWidget *window)
{
    g_signal_connect_swapped(gtk_widget_get_frame_clock(window), "after-paint",
                             G_CALLBACK(on_painted), window);
}

static void on_window_added(GtkApplication *application, GtkWindow *window)
{
    g_signal_connect_after(window, "realize", G_CALLBACK(on_realized), NULL);
}

static int be_launched(int argc, char **argv)
{
    g_autoptr(DupApplication) application = dup_application_new();
    g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
    return g_application_run(G_APPLICATION(application), argc, argv);
}

static void measure_launch(void)
{
    double seconds[RUNS];
    for (int i = 0; i < RUNS; i++) {
        double began = now();
        g_autofree char *painted = run((const char *[]){"/proc/self/exe", table, NULL});
        seconds[i] = g_ascii_strtod(painted, NULL) - began;
    }
    report("Launch to first rows", median(seconds), 0.5, "s");
}

/* A stall is the time from one poll of the main loop to the next. It includes drawing. */

static double last_poll, longest_stall;

static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    longest_stall = MAX(longest_stall, now() - last_poll);
    int ready = g_poll(descriptors, count, timeout);
    last_poll = now();
    return ready;
}

static void watch_stalls(void)
{
    g_main_context_set_poll_func(NULL, timed_poll);
    longest_stall = 0;
    last_poll = now();
}

static void report_stall(const char *doing)
{
    g_autofree char *figure = g_strconcat("Longest stall, ", doing, NULL);
    report(figure, longest_stall * 1000, 50, "ms");
    watch_stalls();
}

static double megabytes_resident(const char *field)
{
    g_autofree char *status = NULL;
    g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    return g_ascii_strtod(strstr(status, field) + strlen(field), NULL) * 1024 / 1e6;
}

static double time_check(DupWindow *window)
{
    double began = now();
    test_click(window, "Check");
    test_wait_until(test_state(window) != DUP_STATE_CHECKING);
    return now() - began;
}

static void measure_check(DupWindow *window)
{
    double ours[RUNS], theirs[RUNS];
    for (int i = 0; i < RUNS; i++) {
        test_settle_window(window);
        double began = now();
        g_free(run((const char *[]){dupflag, "check", table, "-k", key, "--rows", "none", NULL}));
        theirs[i] = now() - began;
        last_poll = now();
        ours[i] = time_check(window);
    }
    test_settle_window(window);
    printf("(window %.2f s, command line %.2f s)\n", median(ours), median(theirs));
    report("Check against the command line's count", median(ours) / median(theirs), 1.3, "x");
    report_stall("checking");
}

static void measure_browsing(DupWindow *window)
{
    GtkWidget *view = test_find(window, "DupRowsView");
    guint64 rows = test_summary(window)->rows;
    for (guint64 part = 1; part <= 10; part++) {
        dup_document_show_row(dup_window_get_document(window), rows * (part * 7 % 11) / 10 - 1);
        test_settle_window(window);
    }
    report_stall("jumping");

    static const char *const filters[] = {"repeats", "groups", "irregular", "all"};
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_assert_true(
            gtk_widget_activate_action(test_find(view, "DupGrid"), "filter.show", "s", filters[i]));
        test_settle_window(window);
    }
    gtk_editable_set_text(test_find(view, "GtkSearchEntry"), "777");
    test_wait_until(dup_job_any_running());
    test_settle_window(window);
    gtk_editable_set_text(test_find(view, "GtkSearchEntry"), "");
    test_settle_window(window);
    report_stall("filtering");

    static const char *const views[] = {"groups", "partitions", "columns", "memory", "rows"};
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", views[i]);
        test_settle_window(window);
        printf("(turning to %s: %.0f ms)\n", views[i], longest_stall * 1000);
        watch_stalls();
    }
}

static void measure_export(DupWindow *window)
{
    DupExportDialog *dialog = test_begin_export(window, "flagged");
    test_settle_window(window);
    watch_stalls();
    g_assert_null(test_finish_export(dialog, output));
    report_stall("exporting");
    g_unlink(output);
}

static void check_part_way(DupWindow *window, double seconds)
{
    double began = now();
    test_click(window, "Check");
    test_wait_until(now() - began > seconds);
    g_assert_cmpint(test_state(window), ==, DUP_STATE_CHECKING);
}

/* Both are timed until the workers have stopped, not just until the window answers. */
static void measure_stopping(DupWindow *window)
{
    double part_way = test_summary(window)->seconds / 2;
    check_part_way(window, part_way);
    double began = now();
    gtk_widget_activate_action(GTK_WIDGET(window), "win.cancel", NULL);
    test_wait_until(!dup_job_any_running());
    report("Cancel", now() - began, 0.2, "s");

    check_part_way(window, part_way);
    began = now();
    test_close(window);
    report("Close during a check", now() - began, 0.2, "s");
}

static void open_with_key(DupWindow *window)
{
    g_autoptr(DupSettings) settings = dup_settings_new();
    g_assert_true(dup_settings_set(settings, "key", key, NULL));
    dup_document_open_with(dup_window_get_document(window), table, settings);
    test_settle_window(window);
    watch_stalls();
    time_check(window);
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return be_launched(argc, argv);
    if (argc != 5) {
        g_printerr("Usage: feel DUPFLAG TABLE KEY_COLUMN OUTPUT\n");
        return 2;
    }
    dupflag = argv[1], table = argv[2], key = argv[3], output = argv[4];
    measure_launch();

    test_start_application();
    DupWindow *window = test_open_window(NULL);
    double idle = megabytes_resident("VmRSS:");
    open_with_key(window);
    measure_check(window);
    measure_browsing(window);
    measure_export(window);

    /* The target also allows for the groups of repeats, but this asks for no such allowance. */
    const DupSummary *summary = test_summary(window);
    report("Memory beyond idle window and key set",
           megabytes_resident("VmHWM:") - idle - (double)summary->memory.set_bytes / 1e6,
           100 + 2 * (double)summary->rows / 1e6, "MB");
    measure_stopping(window);
    return all_met ? 0 : 1;
}
