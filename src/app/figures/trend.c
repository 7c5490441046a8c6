/* Checks come in bursts, so they are spaced evenly and labelled with their dates. */
#include "config.h"

#include "app/figures/trend.h"

#include "app/figures/chart.h"
#include "app/job.h"
#include "history/wording.h"

#include <glib/gi18n-lib.h>

#define MAX_POINTS 500

struct _DupTrend {
    AdwBin parent;
    DupJob *job;
    gint64 id;
    GPtrArray *entries;
    guint first; /* of those that are drawn */

    GtkLabel *title;
    GtkLabel *change;
    DupChart *chart;
};

G_DEFINE_FINAL_TYPE(DupTrend, dup_trend, ADW_TYPE_BIN)

static DupFigure format_date(gpointer owner, double x)
{
    DupTrend *self = owner;
    g_autofree char *time = dup_history_describe_time(self->entries->pdata[self->first + (guint)x]);
    DupFigure figure;
    g_strlcpy(figure.text, time, sizeof figure.text);
    return figure;
}

static DupFigure format_rate(gpointer owner, double rate)
{
    return dup_format_rate(rate);
}

static char *describe_change(const DupHistoryEntry *entry, const DupHistoryEntry *before)
{
    DupFigure now = dup_format_share(entry->repeats, entry->rows);
    if (!before)
        return g_strdup_printf(_("%s of the rows repeat. Later checks of these columns with this "
                                 "key will be compared with it."),
                               now.text);
    DupFigure then = dup_format_share(before->repeats, before->rows);
    if (g_str_equal(now.text, then.text))
        return g_strdup_printf(_("%s of the rows repeat, as in the check before."), now.text);
    return g_strdup_printf(dup_history_entry_rate(entry) > dup_history_entry_rate(before)
                               ? _("%s of the rows repeat, up from %s in the check before.")
                               : _("%s of the rows repeat, down from %s in the check before."),
                           now.text, then.text);
}

static gpointer run_list(DupJob *job, gpointer entry, GError **error)
{
    return dup_history_list_trend(entry, error);
}

/* An error is left for the list of checks to report. */
static void on_listed(gpointer owner, gpointer result, const GError *error)
{
    DupTrend *self = owner;
    GPtrArray *entries = result;
    guint at = 0;
    while (entries && at < entries->len && ((DupHistoryEntry *)entries->pdata[at])->id != self->id)
        at++;
    if (!entries || at == entries->len)
        return;
    g_clear_pointer(&self->entries, g_ptr_array_unref);
    self->entries = g_ptr_array_ref(entries);
    self->first = MIN(at, entries->len - MIN(entries->len, MAX_POINTS));

    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(DupPoint));
    for (guint i = 0; i < MAX_POINTS && self->first + i < entries->len; i++) {
        DupPoint point = {i, dup_history_entry_rate(entries->pdata[self->first + i])};
        g_array_append_val(points, point);
    }
    dup_chart_show(self->chart, points, 0, at - self->first);

    g_autofree char *settings = dup_history_describe_settings(entries->pdata[at]);
    g_autofree char *shown = dup_format_name(settings);
    /* Translators: the key and other settings of a check. */
    g_autofree char *title = g_strdup_printf(_("Repeat rate over time · %s"), shown);
    g_autofree char *change =
        describe_change(entries->pdata[at], at > 0 ? entries->pdata[at - 1] : NULL);
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->change, change);
}

void dup_trend_show(DupTrend *self, const DupHistoryEntry *entry)
{
    static const DupJobSteps steps = {run_list, NULL, on_listed, g_free,
                                      (GDestroyNotify)g_ptr_array_unref};
    DupHistoryEntry wanted = {.id = entry->id};
    self->id = entry->id;
    dup_job_start(&self->job, &steps, self, g_memdup2(&wanted, sizeof wanted));
}

static void dup_trend_dispose(GObject *object)
{
    DupTrend *self = DUP_TREND(object);
    dup_job_cancel(&self->job);
    G_OBJECT_CLASS(dup_trend_parent_class)->dispose(object);
    g_clear_pointer(&self->entries, g_ptr_array_unref);
}

static void dup_trend_class_init(DupTrendClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dup_trend_dispose;
    g_type_ensure(DUP_TYPE_CHART);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/trend.ui");
    gtk_widget_class_bind_template_child(widget_class, DupTrend, title);
    gtk_widget_class_bind_template_child(widget_class, DupTrend, change);
    gtk_widget_class_bind_template_child(widget_class, DupTrend, chart);
}

static void dup_trend_init(DupTrend *self)
{
    static const DupChartStyle style = {format_date, format_rate, .has_dots = TRUE};
    gtk_widget_init_template(GTK_WIDGET(self));
    dup_chart_set_up(self->chart, &style, self);
}
