/* The forecast is made on a worker from the start of the table. Once a result with the same key is
 * there, its true counts are used instead. */
#include "config.h"

#include "app/method-panel.h"

#include "app/job.h"
#include "app/option-entry.h"
#include "app/rough.h"
#include "output/format.h"
#include "profile/forecast.h"

#include <glib/gi18n-lib.h>

struct _DupMethodPanel {
    DupView parent;
    DupJob *job;
    DupForecast forecast;
    gboolean has_forecast;

    GtkLabel *exact_memory;
    GtkLabel *bloom_memory;
    GtkLabel *promise;
    GtkWidget *bloom_box;
    DupOptionEntry *rate_entry;
    DupOptionEntry *expected_entry;
};

G_DEFINE_FINAL_TYPE(DupMethodPanel, dup_method_panel, DUP_TYPE_VIEW)

static void show_memory(DupMethodPanel *self, GtkLabel *label, DupMode mode)
{
    DupSettings settings = *dup_document_get_settings(dup_view_get_document(self));
    settings.mode = mode;
    guint64 bytes = dup_check_forecast_bytes(
        &settings, self->forecast.rows, self->forecast.distinct_keys, self->forecast.key_bytes);
    /* Translators: an amount of memory. */
    g_autofree char *text = g_strdup_printf(_("about %s"), dup_rough_size((double)bytes).text);
    gtk_label_set_text(label, !self->has_forecast ? "–" : bytes < 1000000 ? _("under 1 MB") : text);
}

static void show_forecast(DupMethodPanel *self)
{
    show_memory(self, self->exact_memory, DUP_MODE_EXACT);
    show_memory(self, self->bloom_memory, DUP_MODE_BLOOM);
}

static gpointer run_forecast(DupJob *job, gpointer data, GError **error)
{
    DupRequest *request = data;
    DupForecast forecast;
    if (!dup_forecast_run(request->input, request->settings, dup_job_cancellable(job), &forecast,
                          error))
        return NULL;
    return g_memdup2(&forecast, sizeof forecast);
}

/* An error is left for the check to report. */
static void on_forecast(gpointer owner, gpointer forecast, const GError *error)
{
    DupMethodPanel *self = owner;
    self->has_forecast = forecast != NULL;
    if (forecast)
        self->forecast = *(DupForecast *)forecast;
    show_forecast(self);
}

static void show_promise(DupMethodPanel *self, const DupSettings *settings)
{
    guint64 odds = (guint64)(1 / settings->fp_rate + 0.5);
    g_autofree char *chance = g_strdup_printf(
        _("Never misses a repeat. At most about 1 in %s other rows is flagged by mistake."),
        dup_format_count(odds).text);
    if (settings->mode == DUP_MODE_EXACT)
        gtk_label_set_text(self->promise, _("Every flag is certain: the values are compared."));
    else if (settings->confirm == DUP_CONFIRM_YES || settings->keep == DUP_KEEP_LAST)
        gtk_label_set_text(self->promise,
                           _("Every flag is certain: a second reading confirms each one."));
    else
        gtk_label_set_text(self->promise, chance);
}

static void show_settings(DupView *view)
{
    static const DupJobSteps steps = {run_forecast, NULL, on_forecast, dup_request_free, g_free};
    DupMethodPanel *self = DUP_METHOD_PANEL(view);
    DupDocument *document = dup_view_get_document(self);
    const DupSettings *settings = dup_document_get_settings(document);
    gtk_widget_set_visible(self->bloom_box, settings->mode == DUP_MODE_BLOOM);
    show_promise(self, settings);
    dup_job_cancel(&self->job);
    if (dup_document_get_input(document))
        dup_job_start(&self->job, &steps, self,
                      dup_request_new(dup_document_get_input(document), settings));
    else
        on_forecast(self, NULL, NULL);
}

static void show_result(DupView *view)
{
    DupMethodPanel *self = DUP_METHOD_PANEL(view);
    DupResult *result = dup_document_get_result(dup_view_get_document(self));
    const DupSummary *summary = result ? dup_result_summary(result) : NULL;
    if (!summary || summary->mode != DUP_MODE_EXACT || summary->earlier_rows > 0)
        return;
    DupForecast known = {summary->rows, summary->distinct_keys, summary->key_bytes, TRUE};
    dup_job_cancel(&self->job);
    on_forecast(self, &known, NULL);
}

static void dup_method_panel_constructed(GObject *object)
{
    DupMethodPanel *self = DUP_METHOD_PANEL(object);
    dup_option_entry_bind(self->rate_entry, dup_view_get_document(self));
    dup_option_entry_bind(self->expected_entry, dup_view_get_document(self));
    G_OBJECT_CLASS(dup_method_panel_parent_class)->constructed(object);
}

static void dup_method_panel_dispose(GObject *object)
{
    dup_job_cancel(&DUP_METHOD_PANEL(object)->job);
    G_OBJECT_CLASS(dup_method_panel_parent_class)->dispose(object);
}

static void dup_method_panel_class_init(DupMethodPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_method_panel_constructed;
    G_OBJECT_CLASS(class)->dispose = dup_method_panel_dispose;
    DUP_VIEW_CLASS(class)->settings_changed = show_settings;
    DUP_VIEW_CLASS(class)->result_changed = show_result;
    g_type_ensure(DUP_TYPE_OPTION_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/method-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, DupMethodPanel, exact_memory);
    gtk_widget_class_bind_template_child(widget_class, DupMethodPanel, bloom_memory);
    gtk_widget_class_bind_template_child(widget_class, DupMethodPanel, promise);
    gtk_widget_class_bind_template_child(widget_class, DupMethodPanel, bloom_box);
    gtk_widget_class_bind_template_child(widget_class, DupMethodPanel, rate_entry);
    gtk_widget_class_bind_template_child(widget_class, DupMethodPanel, expected_entry);
}

static void dup_method_panel_init(DupMethodPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
