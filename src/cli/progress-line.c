/* Draws a bar, the counts so far and the time left. */
#include "config.h"

#include "cli/progress-line.h"

#include "cli/terminal.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FIRST_DELAY (300 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define BAR_WIDTH 16
#define ERASE_TO_END "\033[K"

gboolean dup_progress_line_init(DupProgressLine *line)
{
    *line = (DupProgressLine){.started = g_get_monotonic_time()};
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static int screen_width(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

void dup_progress_line_update(const DupProgress *progress, gpointer data)
{
    DupProgressLine *line = data;
    gint64 now = g_get_monotonic_time();
    if (now - line->started < FIRST_DELAY || now - line->drawn < INTERVAL)
        return;
    line->drawn = now;

    g_autoptr(GString) text = g_string_new(NULL);
    double fraction = MIN(progress->fraction, 1);
    if (fraction >= 0) {
        for (int i = 0; i < BAR_WIDTH; i++)
            g_string_append(text, i + 0.5 < fraction * BAR_WIDTH ? "█" : "░");
        g_string_append_printf(text, " %3d%%  ", (int)(fraction * 100));
    }
    g_string_append_printf(text, _("Rows: %s"), dup_format_count(progress->rows).text);
    if (progress->repeats > 0)
        g_string_append_printf(g_string_append(text, "  "), _("Repeats: %s"),
                               dup_format_count(progress->repeats).text);
    double seconds = (double)(now - line->started) / G_TIME_SPAN_SECOND;
    if (fraction > 0 && seconds >= 1) {
        g_string_append(text, "  ");
        /* Translators: a length of time, such as "12 s". */
        g_string_append_printf(text, _("%s left"),
                               dup_format_seconds(seconds / fraction - seconds).text);
    }
    g_autofree char *fitted = dup_terminal_fit(text->str, screen_width() - 1);
    fprintf(stderr, "\r%s" ERASE_TO_END, fitted);
}

void dup_progress_line_erase(DupProgressLine *line)
{
    if (line->drawn)
        fputs("\r" ERASE_TO_END, stderr);
    line->drawn = 0;
}
