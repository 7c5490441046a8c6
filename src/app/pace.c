/* Works out speed and time left from a job's progress. */
#include "config.h"

#include "app/pace.h"

#include "app/rough.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void dup_pace_start(DupPace *pace)
{
    gint64 now = g_get_monotonic_time();
    *pace = (DupPace){now, now, 1};
}

static double seconds_since(gint64 time)
{
    return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

char *dup_pace_show(DupPace *pace, const DupProgress *progress, GtkProgressBar *bar)
{
    if (progress->pass != pace->pass) {
        pace->pass = progress->pass;
        pace->pass_began = g_get_monotonic_time();
    }
    double fraction = MIN(progress->fraction, 1);
    double pass_seconds = seconds_since(pace->pass_began);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (fraction < 0) {
        gtk_progress_bar_pulse(bar);
    } else {
        gtk_progress_bar_set_fraction(bar, fraction);
        g_strv_builder_add(parts, dup_format_rate(floor(fraction * 100) / 100).text);
    }
    if (progress->rows > 0 && pass_seconds > 0.04) {
        double speed = (double)progress->rows / pass_seconds;
        g_autofree char *text = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%s row a second", "%s rows a second", (gulong)speed),
            dup_rough_count(speed).text);
        g_strv_builder_add(parts, text);
    }
    if (fraction > 0) {
        double left = seconds_since(pace->began) * (1 - fraction) / fraction;
        /* Translators: such as "12 s left". */
        g_autofree char *text =
            g_strdup_printf(_("%s left"), dup_format_seconds(MAX(left, 0.1)).text);
        g_strv_builder_add(parts, text);
    }
    g_auto(GStrv) texts = g_strv_builder_end(parts);
    return g_strjoinv(" · ", texts);
}
