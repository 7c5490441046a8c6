/* What the window's benchmarks measure with. */
#pragma once

#include "app/driver.h"

double bench_now(void); /* in seconds */

/* Prints a figure beside its target. */
void bench_report(const char *figure, double value, double target, const char *unit);
gboolean bench_all_met(void);

/* A stall is the time from one poll of the main loop to the next, drawing included. The second
 * reports the longest since either was last called. */
void bench_watch_stalls(void);
void bench_report_stall(const char *doing);

/* Keeps what the benchmark itself has just done out of the current stall. */
void bench_excuse_stall(void);

/* `field` is a line of /proc/self/status, such as "VmHWM:". */
double bench_megabytes(const char *field);

/* Starts the application, and returns an idle window that is waited for however long it takes. */
DupWindow *bench_start(void);

/* Opens a table with options of `dupflag check`, and returns when the check has ended. */
void bench_check(DupWindow *window, const char *table, char **options);
