/* Checks a table of any size once in the real window, and goes to its last row.
 *
 *   last-row TABLE [OPTION...]
 *
 * Run it through tests/app/sealed. It does not wait for the profile or the look-alike counts. */
#include "gauges.h"

#include "app/rows/grid.h"

#include <stdio.h>

static gboolean shows_last_row(DupGrid *grid, guint64 rows)
{
    return dup_grid_get_count(grid) == rows && dup_grid_get_sight_end(grid) == rows &&
           dup_grid_get_cursor(grid) == rows - 1;
}

static void print_line(const DupLine *line)
{
    g_assert_nonnull(line->record);
    g_autofree char *description = dup_line_describe(line);
    printf("%s\n", description);
    for (guint column = 0; column < line->column_count; column++) {
        g_autofree char *text = dup_line_text(line, column, 80);
        printf("%s%s", text, column + 1 < line->column_count ? " | " : "\n");
    }
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >=, 2);
    setlinebuf(stdout);
    DupWindow *window = bench_start();
    bench_check(window, argv[1], argv + 2);
    const DupSummary *summary = test_summary(window);
    guint64 rows = summary->rows;
    g_assert_cmpuint(rows, >, 0);
    printf("%" G_GUINT64_FORMAT " rows and %" G_GUINT64_FORMAT " repeats in %.1f s\n", rows,
           summary->repeats, summary->seconds);

    DupGrid *grid = test_find(test_find(window, "DupRowsView"), "DupGrid");
    double began = bench_now();
    dup_document_show_row(dup_window_get_document(window), rows - 1);
    test_wait_until(shows_last_row(grid, rows));
    test_draw_windows();
    printf("The last row was drawn after %.0f ms. Peak memory: %.0f MB\n",
           (bench_now() - began) * 1000, bench_megabytes("VmHWM:"));
    print_line(dup_grid_get_line(grid, rows - 1));
    test_close(window);
    return 0;
}
