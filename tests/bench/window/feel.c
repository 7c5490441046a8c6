/* Measures how the real window feels on one table, and compares each figure with its target.
 *
 *   feel DUPFLAG OUTPUT TABLE [OPTION...]
 *
 * Run it through tests/app/sealed. It starts itself again, as the application, to time a launch. */
#include "gauges.h"

#include "app/job.h"
#include "app/rows/grid.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/times.h>
#include <unistd.h>

#define RUNS 5

static const char *dupflag, *output, *table;
static char **options;

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[RUNS])
{
    qsort(values, RUNS, sizeof *values, compare_doubles);
    return values[RUNS / 2];
}

/* Of this process and of the commands that it has waited for. */
static double processor_seconds(void)
{
    struct tms used;
    times(&used);
    return (double)(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK);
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
        printf("%f %f\n", bench_now(), processor_seconds());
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
    double seconds[RUNS], processor[RUNS];
    for (int i = 0; i < RUNS; i++) {
        double began = bench_now();
        g_autofree char *painted = run((const char *[]){"/proc/self/exe", table, NULL});
        char *rest;
        seconds[i] = g_ascii_strtod(painted, &rest) - began;
        processor[i] = g_ascii_strtod(rest, NULL);
    }
    bench_report("Launch to first rows", median(seconds), 0.5, "s");
    printf("  %.2f s of processor time\n", median(processor));
}

static void check_in_window(DupWindow *window)
{
    test_click(window, "Check");
    test_wait_until(test_state(window) != DUP_STATE_CHECKING);
}

static void check_on_command_line(DupWindow *unused)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, dupflag, "check", table, "--rows=none", NULL);
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_free(run((const char **)words));
    bench_excuse_stall();
}

static void measure_check(DupWindow *window)
{
    void (*const checks[])(DupWindow *) = {check_in_window, check_on_command_line};
    double seconds[2][RUNS], processor[2][RUNS];
    test_settle_window(window);
    bench_watch_stalls();
    for (int i = 0; i < RUNS; i++) {
        for (int side = 0; side < 2; side++) {
            double began = bench_now(), used = processor_seconds();
            checks[side](window);
            seconds[side][i] = bench_now() - began;
            processor[side][i] = processor_seconds() - used;
            test_settle_window(window);
        }
    }
    bench_report("Check against the command line's count", median(seconds[0]) / median(seconds[1]),
                 1.3, "x");
    printf("  %.2f s against %.2f s; %.2f s against %.2f s of processor time\n", median(seconds[0]),
           median(seconds[1]), median(processor[0]), median(processor[1]));
    bench_report_stall("checking");
}

/* Ten places all over a list, the last of its lines among them. */
static guint64 scattered(guint64 count, guint jump)
{
    return (count - 1) * (jump * 7 % 11) / 10;
}

static void act(DupWindow *window, gpointer widget, const char *action, const char *target)
{
    g_assert_true(gtk_widget_activate_action(widget, action, target ? "s" : NULL, target));
    test_settle_window(window);
}

static void measure_jumping(DupWindow *window)
{
    for (guint jump = 1; jump <= 10; jump++) {
        dup_document_show_row(dup_window_get_document(window),
                              scattered(test_summary(window)->rows, jump));
        test_settle_window(window);
    }
    bench_report_stall("jumping");
}

static void search_for(DupWindow *window, GtkWidget *view, const char *text)
{
    GtkEditable *entry = test_find(view, "GtkSearchEntry");
    gtk_editable_set_text(entry, text);
    g_signal_emit_by_name(entry, "search-changed");
    test_settle_window(window);
}

static void measure_filtering(DupWindow *window)
{
    static const char *const filters[] = {"repeats", "groups", "irregular", "all"};
    GtkWidget *view = test_find(window, "DupRowsView");
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++)
        act(window, view, "filter.show", filters[i]);
    search_for(window, view, "777");
    search_for(window, view, "");
    bench_report_stall("filtering");
}

static void measure_reviewing(DupWindow *window)
{
    static const char *const decisions[] = {"view.keep", "view.keep-all", "view.undo"};
    static const char *const filters[] = {"conflicts", "identical", "all"};
    GtkWidget *view = test_find(window, "DupGroupsView");
    DupGrid *grid = test_find(view, "DupGrid");
    act(window, window, "win.view", "groups");
    if (dup_grid_get_count(grid) == 0)
        return;
    for (guint jump = 1; jump <= 10; jump++) {
        dup_grid_go_to(grid, scattered(dup_grid_get_count(grid), jump));
        test_settle_window(window);
        act(window, view, decisions[jump % G_N_ELEMENTS(decisions)], NULL);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++)
        act(window, view, "filter.show", filters[i]);
    bench_report_stall("reviewing groups");
}

static void measure_turning(DupWindow *window)
{
    static const char *const views[] = {"partitions", "columns", "memory", "rows"};
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++)
        act(window, window, "win.view", views[i]);
    bench_report_stall("turning to a view");
}

static void measure_export(DupWindow *window)
{
    DupExportDialog *dialog = test_begin_export(window, "flagged");
    test_settle_window(window);
    bench_watch_stalls();
    double began = bench_now();
    g_assert_null(test_finish_export(dialog, output));
    bench_report_stall("exporting");
    printf("  the export took %.2f s\n", bench_now() - began);
    g_unlink(output);
}

/* A check can be quicker than the one before it, so it may take another try to catch one. */
static void check_part_way(DupWindow *window, double seconds)
{
    do {
        double began = bench_now();
        test_click(window, "Check");
        test_wait_until(bench_now() - began >= seconds);
        seconds /= 2;
    } while (test_state(window) != DUP_STATE_CHECKING);
}

/* Both are timed until the workers have stopped, not just until the window answers. */
static void measure_stopping(DupWindow *window)
{
    double part_way = test_summary(window)->seconds / 2;
    check_part_way(window, part_way);
    double began = bench_now();
    gtk_widget_activate_action(GTK_WIDGET(window), "win.cancel", NULL);
    test_wait_until(!dup_job_any_running());
    bench_report("Cancel", bench_now() - began, 0.2, "s");

    check_part_way(window, part_way);
    began = bench_now();
    test_close(window);
    bench_report("Close during a check", bench_now() - began, 0.2, "s");
}

/* The groups need two numbers for each of their rows, and two numbers and a digest each. */
static void measure_memory(DupWindow *window, double idle)
{
    const DupSummary *summary = test_summary(window);
    DupResult *result = dup_document_get_result(dup_window_get_document(window));
    guint64 groups = dup_row_set_count(dup_result_rows(result, DUP_KIND_LEADER));
    double for_groups = (double)(16 * dup_result_grouped_rows(result) + 32 * groups) / 1e6;
    bench_report("Memory beyond idle window and key set",
                 bench_megabytes("VmHWM:") - idle - (double)summary->memory.set_bytes / 1e6,
                 100 + 2 * (double)summary->rows / 1e6 + for_groups, "MB");
    printf("  the target allows %.0f MB for %" G_GUINT64_FORMAT " groups\n", for_groups, groups);
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return be_launched(argc, argv);
    g_assert_cmpint(argc, >=, 4);
    dupflag = argv[1], output = argv[2], table = argv[3], options = argv + 4;
    setlinebuf(stdout);
    measure_launch();

    DupWindow *window = bench_start();
    double idle = bench_megabytes("VmRSS:");
    bench_check(window, table, options);
    measure_check(window);
    measure_jumping(window);
    measure_filtering(window);
    measure_reviewing(window);
    measure_turning(window);
    measure_export(window);
    measure_memory(window, idle);
    measure_stopping(window);
    return bench_all_met() ? 0 : 1;
}
