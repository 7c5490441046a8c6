#include "gauges.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    double wall;
    double own; /* the main thread's processor time, which a busy machine does not stretch */
} Times;

static gboolean all_met = TRUE;
static Times last_poll, longest_stall;

double bench_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

void bench_report(const char *figure, double value, double target, const char *unit)
{
    all_met &= value <= target;
    printf("%-38s %8.2f %-3s target %7.2f  %s\n", figure, value, unit, target,
           value <= target ? "met" : "MISSED");
}

gboolean bench_all_met(void)
{
    return all_met;
}

static Times read_clocks(void)
{
    struct timespec own;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    return (Times){bench_now(), (double)own.tv_sec + (double)own.tv_nsec / 1e9};
}

void bench_excuse_stall(void)
{
    last_poll = read_clocks();
}

static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    Times now = read_clocks();
    longest_stall.wall = MAX(longest_stall.wall, now.wall - last_poll.wall);
    longest_stall.own = MAX(longest_stall.own, now.own - last_poll.own);
    int ready = g_poll(descriptors, count, timeout);
    last_poll = read_clocks();
    return ready;
}

void bench_watch_stalls(void)
{
    g_main_context_set_poll_func(NULL, timed_poll);
    longest_stall = (Times){0};
    last_poll = read_clocks();
}

void bench_report_stall(const char *doing)
{
    g_autofree char *figure = g_strconcat("Longest stall, ", doing, NULL);
    bench_report(figure, longest_stall.wall * 1000, 50, "ms");
    printf("  %.0f ms of processor time\n", longest_stall.own * 1000);
    bench_watch_stalls();
}

double bench_megabytes(const char *field)
{
    g_autofree char *status = NULL;
    g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    return g_ascii_strtod(strstr(status, field) + strlen(field), NULL) * 1024 / 1e6;
}

DupWindow *bench_start(void)
{
    test_patience = G_MAXINT64;
    test_start_application();
    return test_open_window(NULL);
}

void bench_check(DupWindow *window, const char *table, char **options)
{
    DupDocument *document = dup_window_get_document(window);
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSettings) settings = dup_settings_from_args((const char *const *)options, &error);
    if (settings) {
        dup_document_open_with(document, table, settings);
        test_wait_until(test_state(window) != DUP_STATE_OPENING);
        if (test_state(window) == DUP_STATE_PREVIEW)
            dup_document_check(document);
        test_wait_until(test_state(window) != DUP_STATE_CHECKING);
    }
    const GError *problem = error ? error : dup_document_get_error(document);
    if (problem) {
        g_printerr("%s\n", problem->message);
        _Exit(2);
    }
}
