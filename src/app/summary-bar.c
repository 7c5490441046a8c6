/* It keeps one height in every state, so that the table under it never jumps. */
#include "config.h"

#include "app/summary-bar.h"

#include "app/mend.h"
#include "app/pace.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

/* A check that ends sooner than this shows no progress, which would only be a flash. */
#define QUIET_START_MS 400

struct _DupSummaryBar {
    DupView parent;
    DupPace pace;
    gboolean was_checking;
    gboolean is_holding; /* the last result stays as it is while a quick check replaces it */
    guint quiet_source;

    GtkWidget *figures;
    GtkLabel *rows;
    GtkLabel *repeats;
    GtkLabel *repeats_share;
    GtkLabel *repeats_caption;
    GtkLabel *distinct;
    GtkLabel *memory;
    GtkLabel *time;
    GtkWidget *status;
    GtkImage *status_icon;
    GtkLabel *status_label;
    GtkButton *status_button;
    GtkProgressBar *progress_bar;
};

G_DEFINE_FINAL_TYPE(DupSummaryBar, dup_summary_bar, DUP_TYPE_VIEW)

static void show_figures(DupSummaryBar *self, guint64 rows, guint64 repeats, guint64 bytes,
                         double seconds)
{
    gtk_label_set_text(self->rows, dup_format_count(rows).text);
    gtk_label_set_text(self->repeats, dup_format_count(repeats).text);
    gtk_label_set_text(self->repeats_share,
                       repeats > 0 ? dup_format_share(repeats, rows).text : "");
    gtk_label_set_text(self->distinct, dup_format_count(rows - repeats).text);
    gtk_label_set_text(self->memory, dup_format_size(bytes).text);
    gtk_label_set_text(self->time, dup_format_seconds(seconds).text);
}

static void show_summary(DupSummaryBar *self, const DupSummary *summary)
{
    gtk_label_set_text(self->repeats_caption,
                       summary && !summary->proven ? _("Probable repeats") : _("Repeats"));
    if (summary) {
        show_figures(self, summary->rows, summary->repeats, summary->memory.set_bytes,
                     summary->seconds);
        return;
    }
    GtkLabel *figures[] = {self->rows, self->repeats, self->distinct, self->memory, self->time};
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
        gtk_label_set_text(figures[i], "–");
    gtk_label_set_text(self->repeats_share, "");
}

static void show_status(DupSummaryBar *self, const char *style, const char *icon, const char *text,
                        DupMend mend)
{
    const char *classes[] = {"status", style, NULL};
    gtk_widget_set_css_classes(self->status, classes);
    gtk_image_set_from_icon_name(self->status_icon, icon);
    gtk_widget_set_visible(GTK_WIDGET(self->status_icon), icon != NULL);
    gtk_label_set_text(self->status_label, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->status_label), text);
    dup_mend_offer(mend, self->status_button);
}

static char *describe_columns(const DupSettings *settings)
{
    g_autofree char *joined = settings->keys ? g_strjoinv(", ", settings->keys) : g_strdup("");
    g_autofree char *keys = dup_format_name(joined);
    g_autofree char *partition = settings->partition ? dup_format_name(settings->partition) : NULL;
    if (*keys && partition)
        return g_strdup_printf(_("Rows are compared by “%s”, within each “%s”."), keys, partition);
    if (*keys)
        return g_strdup_printf(_("Rows are compared by “%s”."), keys);
    if (partition)
        return g_strdup_printf(_("Whole rows are compared, within each “%s”."), partition);
    return g_strdup(_("Whole rows are compared. Tick key columns to compare just those."));
}

/* Settings may have been restored from the history, so all that widens a match is named. */
static char *describe_rule(const DupSettings *settings)
{
    const char *const rules[] = {_("case"), _("spaces"), _("accents"), _("punctuation"),
                                 _("leading zeros")};
    g_autoptr(GString) ignored = g_string_new(NULL);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++)
        if (settings->matching.ignore >> rule & 1)
            g_string_append_printf(ignored, "%s%s", ignored->len > 0 ? ", " : "", rules[rule]);

    g_autofree char *columns = describe_columns(settings);
    GString *text = g_string_new(columns);
    if (ignored->len > 0)
        /* Translators: a list such as "case, accents". */
        g_string_append_printf(g_string_append_c(text, ' '), _("Ignored: %s."), ignored->str);
    if (settings->against && settings->against[0])
        g_string_append_printf(text, " %s", _("Earlier files count too."));
    return g_string_free(text, FALSE);
}

static void show_verdict(DupSummaryBar *self, DupResult *result)
{
    const DupSummary *summary = dup_result_summary(result);
    g_autofree char *rule = describe_rule(dup_result_settings(result));
    if (summary->repeats == 0) {
        /* Translators: a sentence that says how rows are compared follows. */
        g_autofree char *text = g_strdup_printf(_("No repeats. %s"), rule);
        show_status(self, "good", "object-select-symbolic", text, (DupMend){0});
    } else if (!summary->proven) {
        show_status(self, NULL, NULL, rule, (DupMend){_("Confirm Exactly"), "flags.confirm"});
    } else {
        show_status(self, NULL, NULL, rule, (DupMend){0});
    }
}

static void show_progress(DupSummaryBar *self)
{
    const DupProgress *progress = dup_document_get_progress(dup_view_get_document(self));
    gint64 elapsed = g_get_monotonic_time() - self->pace.began;
    if (self->quiet_source)
        return;
    g_autofree char *text = dup_pace_show(&self->pace, progress, self->progress_bar);
    gtk_label_set_text(self->status_label, text);
    show_figures(self, progress->rows, MIN(progress->repeats, progress->rows), progress->set_bytes,
                 (double)elapsed / G_USEC_PER_SEC);
}

static gboolean end_quiet_start(gpointer data)
{
    DupSummaryBar *self = data;
    self->quiet_source = 0;
    show_status(self, NULL, NULL, "", (DupMend){_("Cancel"), "win.cancel"});
    gtk_widget_set_visible(GTK_WIDGET(self->progress_bar), TRUE);
    gtk_widget_remove_css_class(self->figures, "dim-label");
    gtk_label_set_text(self->repeats_caption, _("Repeats so far"));
    show_progress(self);
    return G_SOURCE_REMOVE;
}

static void show_state(DupView *view)
{
    DupSummaryBar *self = DUP_SUMMARY_BAR(view);
    DupDocument *document = dup_view_get_document(self);
    DupState state = dup_document_get_state(document);
    DupResult *result = dup_document_get_result(document);
    gboolean is_checking = state == DUP_STATE_CHECKING;
    if (is_checking && self->was_checking)
        return;
    self->was_checking = is_checking;
    dup_pace_start(&self->pace);
    g_clear_handle_id(&self->quiet_source, g_source_remove);
    if (is_checking)
        self->quiet_source = g_timeout_add(QUIET_START_MS, end_quiet_start, self);

    self->is_holding = is_checking ? self->is_holding
                                   : result && dup_document_is_due(document) &&
                                         !dup_document_file_has_changed(document);
    if (self->is_holding)
        return;

    show_summary(self, result ? dup_result_summary(result) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->progress_bar), FALSE);
    const char *classes[] = {"figures", state == DUP_STATE_CHECKED ? NULL : "dim-label", NULL};
    gtk_widget_set_css_classes(self->figures, classes);

    DupMend again = {_("Check Again"), "win.check"};
    if (state == DUP_STATE_CHECKED)
        show_verdict(self, result);
    else if (is_checking || state == DUP_STATE_OPENING || dup_document_is_due(document))
        show_status(self, NULL, NULL, _("Checking…"), (DupMend){0});
    else if (dup_document_file_has_changed(document))
        show_status(self, "stale", "dialog-warning-symbolic",
                    _("Out of date: the file has changed on disk."), again);
    else if (state == DUP_STATE_STALE)
        show_status(self, "stale", "dialog-warning-symbolic",
                    _("Out of date: the settings have changed."), again);
    else if (state == DUP_STATE_FAILED)
        show_status(self, NULL, NULL, _("The check could not be finished."), (DupMend){0});
    else
        show_status(self, NULL, NULL,
                    _("Not checked yet. Tick the columns that identify a row, then press Check."),
                    (DupMend){0});
}

static void dup_summary_bar_constructed(GObject *object)
{
    G_OBJECT_CLASS(dup_summary_bar_parent_class)->constructed(object);
    g_signal_connect_swapped(dup_view_get_document(object), "progress", G_CALLBACK(show_progress),
                             object);
}

static void dup_summary_bar_dispose(GObject *object)
{
    g_clear_handle_id(&DUP_SUMMARY_BAR(object)->quiet_source, g_source_remove);
    G_OBJECT_CLASS(dup_summary_bar_parent_class)->dispose(object);
}

static void dup_summary_bar_class_init(DupSummaryBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_summary_bar_constructed;
    G_OBJECT_CLASS(class)->dispose = dup_summary_bar_dispose;
    DUP_VIEW_CLASS(class)->state_changed = show_state;
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/summary-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, figures);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, rows);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, repeats);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, repeats_share);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, repeats_caption);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, distinct);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, memory);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, time);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, status);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, status_icon);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, status_label);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, status_button);
    gtk_widget_class_bind_template_child(widget_class, DupSummaryBar, progress_bar);
}

static void dup_summary_bar_init(DupSummaryBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
