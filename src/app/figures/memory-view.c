/* The chart follows a running check from its progress, and then shows the result's own samples. */
#include "config.h"

#include "app/figures/memory-view.h"

#include "app/box.h"
#include "app/figures/chart.h"
#include "app/rough.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_LIVE_POINTS 1024

struct _DupMemoryView {
    DupView parent;
    GArray *live_points;

    GtkStack *pages;
    GtkWidget *trust;
    GtkLabel *trust_label;
    GtkWidget *confirm_button;
    DupChart *chart;
    GtkWidget *facts_card;
    GtkBox *facts;
};

G_DEFINE_FINAL_TYPE(DupMemoryView, dup_memory_view, DUP_TYPE_VIEW)

static DupFigure format_rows(gpointer owner, double rows)
{
    return dup_format_count((guint64)rows);
}

static DupFigure format_bytes(gpointer owner, double bytes)
{
    return dup_rough_size(bytes);
}

static void add_fact(DupMemoryView *self, const char *name, const char *value)
{
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 18, NULL);
    gtk_box_append(
        row, g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", value, "css-classes",
                                     (const char *[]){"heading", "numeric", NULL}, NULL));
    gtk_box_append(self->facts, GTK_WIDGET(row));
}

static void add_amount_per_key(DupMemoryView *self, const char *name, guint64 amount, guint64 keys)
{
    g_autofree char *text = g_strdup_printf("%'.1f", (double)amount / (double)MAX(keys, 1));
    add_fact(self, name, keys > 0 ? text : "–");
}

static void add_other_method(DupMemoryView *self, DupResult *result)
{
    const DupSummary *summary = dup_result_summary(result);
    DupSettings other = *dup_result_settings(result);
    other.mode = summary->mode == DUP_MODE_EXACT ? DUP_MODE_BLOOM : DUP_MODE_EXACT;
    guint64 bytes = dup_check_forecast_bytes(&other, summary->rows + summary->earlier_rows,
                                             summary->distinct_keys + summary->earlier_rows,
                                             summary->key_bytes);
    g_autofree char *text = g_strdup_printf(_("about %s"), dup_rough_size((double)bytes).text);
    add_fact(self, other.mode == DUP_MODE_BLOOM ? _("Bloom would need") : _("Exact would need"),
             text);
}

static void show_facts(DupMemoryView *self, DupResult *result)
{
    const DupSummary *summary = dup_result_summary(result);
    guint64 keys = summary->distinct_keys + summary->earlier_rows;
    dup_box_remove_all(self->facts);

    if (summary->mode == DUP_MODE_EXACT) {
        add_fact(self, _("Held for the keys"), dup_format_size(summary->memory.set_bytes).text);
        add_amount_per_key(self, _("Bytes per key"), summary->memory.set_bytes, keys);
    } else {
        add_fact(self, _("Bloom filter"), dup_format_size(summary->bloom.filter_bytes).text);
        add_amount_per_key(self, _("Bits per key"), summary->bloom.filter_bytes * 8, keys);
        add_fact(self, _("Filter filled"), dup_format_rate(summary->bloom.fill).text);
        add_fact(self, _("False positives allowed"),
                 dup_format_rate(summary->bloom.target_rate).text);
        add_fact(self, _("False positives reached"),
                 dup_format_rate(summary->bloom.reached_rate).text);
    }
    add_other_method(self, result);
    add_fact(self, _("Peak of the whole program"),
             dup_format_size(summary->memory.peak_bytes).text);
    add_fact(self, _("Memory limit"), dup_format_size(summary->memory.limit_bytes).text);
    add_fact(self, _("Spilled to disk"),
             summary->memory.spilled_bytes > 0 ? dup_format_size(summary->memory.spilled_bytes).text
                                               : _("nothing"));
}

static char *describe_trust(const DupSummary *summary)
{
    guint64 wrong = summary->bloom.false_flags;
    if (summary->proven && wrong == 0)
        return g_strdup(_("Confirmed: every flag was right."));
    if (summary->proven)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Confirmed: %s wrong flag was removed.",
                                           "Confirmed: %s wrong flags were removed.", wrong),
                               dup_format_count(wrong).text);
    if (summary->repeats == 0)
        return g_strdup(_("Nothing was flagged, and Bloom never misses a repeat."));
    wrong = MIN((guint64)llround(summary->bloom.expected_false_flags), summary->repeats);
    if (wrong == 0)
        return g_strdup(_("Probably none of these flags is wrong, but that is not proven."));
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "About %s of these flags may be wrong.",
                                       "About %s of these flags may be wrong.", wrong),
                           dup_format_count(wrong).text);
}

static void show_trust(DupMemoryView *self, const DupSummary *summary)
{
    gboolean in_doubt = !summary->proven && summary->repeats > 0;
    g_autofree char *text = describe_trust(summary);
    gtk_label_set_text(self->trust_label, text);
    gtk_widget_set_visible(self->confirm_button, in_doubt);
    gtk_widget_set_css_classes(self->trust,
                               (const char *[]){"notice", in_doubt ? "caution" : NULL, NULL});
}

static void show_samples(DupMemoryView *self, const DupSummary *summary)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(DupPoint));
    for (guint i = 0; i < summary->memory.samples->len; i++) {
        DupMemorySample sample = g_array_index(summary->memory.samples, DupMemorySample, i);
        DupPoint point = {(double)sample.rows, (double)sample.set_bytes};
        /* The set is measured as a block comes in, so the first block's keys are not yet counted.
         */
        if (sample.rows == 0 || sample.set_bytes > 0)
            g_array_append_val(points, point);
    }
    /* A filter takes its memory before the first row. */
    if (summary->mode == DUP_MODE_BLOOM && points->len > 1)
        g_array_index(points, DupPoint, 0).y = g_array_index(points, DupPoint, 1).y;
    dup_chart_show(self->chart, points, (double)summary->rows, G_MAXUINT);
}

static void show_progress(DupMemoryView *self)
{
    DupDocument *document = dup_view_get_document(self);
    const DupProgress *progress = dup_document_get_progress(document);
    if (!progress || progress->pass != 1)
        return;
    GArray *points = self->live_points;
    if (points->len == MAX_LIVE_POINTS) {
        for (guint i = 0; i < points->len / 2; i++)
            g_array_index(points, DupPoint, i) = g_array_index(points, DupPoint, 2 * i);
        g_array_set_size(points, points->len / 2);
    }
    DupPoint point = {(double)progress->rows, (double)progress->set_bytes};
    g_array_append_val(points, point);
    dup_chart_show(self->chart, points,
                   (double)dup_input_estimate_rows(dup_document_get_input(document)), G_MAXUINT);
}

static void show_state(DupView *view)
{
    DupMemoryView *self = DUP_MEMORY_VIEW(view);
    DupDocument *document = dup_view_get_document(self);
    DupResult *result = dup_document_get_result(document);
    const DupSummary *summary = result ? dup_result_summary(result) : NULL;
    gboolean is_checking = dup_document_get_state(document) == DUP_STATE_CHECKING;

    gtk_stack_set_visible_child_name(self->pages, result || is_checking ? "figures" : "unchecked");
    gtk_widget_set_visible(self->facts_card, result != NULL);
    gtk_widget_set_sensitive(self->facts_card, !is_checking);
    gtk_widget_set_visible(self->trust, summary && summary->mode == DUP_MODE_BLOOM);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "flags.confirm",
                                  dup_document_get_state(document) == DUP_STATE_CHECKED);
    if (!is_checking)
        g_array_set_size(self->live_points, 0);
    if (!summary) {
        dup_chart_show(self->chart, self->live_points, 0, G_MAXUINT);
        return;
    }
    show_facts(self, result);
    show_trust(self, summary);
    show_samples(self, summary);
}

static void dup_memory_view_constructed(GObject *object)
{
    g_signal_connect_swapped(dup_view_get_document(object), "progress", G_CALLBACK(show_progress),
                             object);
    G_OBJECT_CLASS(dup_memory_view_parent_class)->constructed(object);
}

static void dup_memory_view_finalize(GObject *object)
{
    g_array_unref(DUP_MEMORY_VIEW(object)->live_points);
    G_OBJECT_CLASS(dup_memory_view_parent_class)->finalize(object);
}

static void dup_memory_view_class_init(DupMemoryViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_memory_view_constructed;
    G_OBJECT_CLASS(class)->finalize = dup_memory_view_finalize;
    DUP_VIEW_CLASS(class)->result_changed = show_state;
    DUP_VIEW_CLASS(class)->state_changed = show_state;

    g_type_ensure(DUP_TYPE_CHART);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/memory-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, pages);
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, trust);
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, trust_label);
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, confirm_button);
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, chart);
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, facts_card);
    gtk_widget_class_bind_template_child(widget_class, DupMemoryView, facts);
}

static void dup_memory_view_init(DupMemoryView *self)
{
    static const DupChartStyle style = {format_rows, format_bytes};
    self->live_points = g_array_new(FALSE, FALSE, sizeof(DupPoint));
    gtk_widget_init_template(GTK_WIDGET(self));
    dup_chart_set_up(self->chart, &style, self);
}
