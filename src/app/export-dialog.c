/* The dialog exports the result that it was opened on, and only while that result is current. */
#include "config.h"

#include "app/export-dialog.h"

#include "app/export-plan.h"
#include "app/file-chooser.h"
#include "app/message.h"
#include "app/pace.h"
#include "app/rows/review.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

/* In the order of the template's list of formats. */
static const char *const endings[] = {".csv",    ".tsv",     ".xlsx",   ".sqlite",
                                      ".csv.gz", ".csv.zst", ".tsv.gz", ".tsv.zst"};
enum { CSV, TSV, WORKBOOK, DATABASE };

struct _DupExportDialog {
    AdwWindow parent;
    DupDocument *document;
    DupExportPlan *plan;
    GCancellable *loading; /* NULL once the decisions are known */
    GArray *decisions;
    char *decisions_problem; /* why they could not be loaded */
    DupJob *job;
    DupPace pace;

    GtkWidget *save_button;
    GtkWidget *choices;
    AdwComboRow *format;
    GtkEditable *table;
    GtkWidget *annotate_row;
    GtkSwitch *annotate;
    AdwActionRow *decisions_row;
    GtkSwitch *use_decisions;
    GtkLabel *caution;
    GtkStack *footer;
    GtkLabel *outcome;
    GtkLabel *problem;
    GtkProgressBar *progress_bar;
    GtkLabel *progress_label;
};

G_DEFINE_FINAL_TYPE(DupExportDialog, dup_export_dialog, ADW_TYPE_WINDOW)

static gboolean is_current(DupExportDialog *self)
{
    return dup_document_get_state(self->document) == DUP_STATE_CHECKED &&
           dup_document_get_result(self->document) == self->plan->result;
}

static const char *get_ending(DupExportDialog *self)
{
    switch (self->plan->kind) {
    case DUP_EXPORT_PARTITIONS:
        return ".csv";
    case DUP_EXPORT_REPORT:
        return ".html";
    case DUP_EXPORT_SUMMARY:
        return ".json";
    default:
        return endings[adw_combo_row_get_selected(self->format)];
    }
}

static void show_problem(DupExportDialog *self, const char *message)
{
    g_autofree char *text = dup_reword_message(message);
    gtk_label_set_text(self->problem, text);
    gtk_stack_set_visible_child_name(self->footer, "problem");
}

/* Brings the plan up to date with the controls, and the rest of the dialog with the plan. */
static void update(DupExportDialog *self)
{
    DupExportPlan *plan = self->plan;
    if (!plan)
        return;
    gboolean has_rows = dup_export_kind_has_rows(plan->kind);
    gboolean is_database = has_rows && adw_combo_row_get_selected(self->format) == DATABASE;
    gboolean has_decisions = self->decisions && self->decisions->len > 0;
    plan->annotate = gtk_switch_get_active(self->annotate);
    g_free(plan->table);
    plan->table = is_database && *gtk_editable_get_text(self->table)
                      ? g_strdup(gtk_editable_get_text(self->table))
                      : NULL;
    g_clear_pointer(&plan->overrides, g_array_unref);
    if (has_decisions && gtk_switch_get_active(self->use_decisions))
        plan->overrides = g_array_ref(self->decisions);

    gtk_widget_set_sensitive(self->choices, !self->job);
    gtk_widget_set_sensitive(GTK_WIDGET(self->format), has_rows);
    gtk_widget_set_sensitive(self->annotate_row, has_rows);
    gtk_widget_set_visible(GTK_WIDGET(self->table), is_database);
    gtk_widget_set_visible(GTK_WIDGET(self->decisions_row),
                           has_decisions || self->decisions_problem);
    /* Without the decisions, a cleaned file could lose rows that the user chose to keep. */
    gboolean lacks_decisions =
        self->decisions_problem && gtk_switch_get_active(self->use_decisions);
    gtk_widget_set_sensitive(self->save_button,
                             !self->job && !self->loading && !lacks_decisions && is_current(self));

    g_autofree char *outcome = dup_export_plan_describe(plan);
    gtk_label_set_text(self->outcome, outcome);
    gtk_stack_set_visible_child_name(self->footer, self->job ? "progress" : "outcome");
    if (lacks_decisions)
        show_problem(self, self->decisions_problem);
    if (!self->job && !is_current(self))
        show_problem(self, _("The file has changed, so this result cannot be exported. Close this "
                             "dialog to see the new one."));
}

static void on_progress(gpointer owner, const DupProgress *progress)
{
    DupExportDialog *self = owner;
    g_autofree char *text = dup_pace_show(&self->pace, progress, self->progress_bar);
    gtk_label_set_text(self->progress_label, text);
}

static void on_exported(gpointer owner, gpointer result, const GError *error)
{
    DupExportDialog *self = owner;
    const DupSummary *summary = result;
    dup_document_set_exporting(self->document, FALSE);
    if (error) {
        dup_document_verify(self->document);
        show_problem(self, error->message);
        return;
    }
    g_autofree char *base = g_filename_display_basename(self->plan->path);
    g_autofree char *name = dup_format_name(base);
    g_autofree char *message =
        dup_export_kind_has_rows(self->plan->kind)
            ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Exported %s row to “%s”",
                                          "Exported %s rows to “%s”", summary->selected_rows),
                              dup_format_count(summary->selected_rows).text, name)
            : g_strdup_printf(_("Exported “%s”"), name);
    GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(self));
    gtk_widget_activate_action(GTK_WIDGET(parent), "win.tell", "s", message);
    gtk_window_destroy(GTK_WINDOW(self));
}

/* The name's ending decides the format, and any unknown ending gives plain delimited text. */
static gboolean name_fits_format(DupExportDialog *self, const char *path)
{
    if (!dup_export_kind_has_rows(self->plan->kind) ||
        adw_combo_row_get_selected(self->format) <= TSV)
        return TRUE;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(lower, endings[i]))
            return TRUE;
    return g_str_has_suffix(lower, ".db");
}

void dup_export_dialog_save(DupExportDialog *self, GFile *file)
{
    static const DupJobSteps steps = {dup_export_plan_run, on_progress, on_exported,
                                      (GDestroyNotify)dup_export_plan_free,
                                      (GDestroyNotify)dup_summary_unref};
    dup_document_verify(self->document);
    if (!gtk_widget_get_sensitive(self->save_button))
        return;
    g_free(self->plan->path);
    self->plan->path = g_file_get_path(file);
    if (!self->plan->path) {
        show_problem(self, dup_remote_file_message());
    } else if (!name_fits_format(self, self->plan->path)) {
        g_autofree char *message =
            g_strdup_printf(_("For this format the name must end in “%s”."), get_ending(self));
        show_problem(self, message);
    } else {
        dup_pace_start(&self->pace);
        gtk_progress_bar_set_fraction(self->progress_bar, 0);
        gtk_label_set_text(self->progress_label, _("Exporting…"));
        dup_job_start(&self->job, &steps, self, dup_export_plan_copy(self->plan));
        dup_document_set_exporting(self->document, TRUE);
    }
}

static void on_file_chosen(gpointer owner, GListModel *files)
{
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    dup_export_dialog_save(owner, file);
}

static void on_save(DupExportDialog *self)
{
    g_autofree char *name = dup_export_plan_suggest_name(self->plan, get_ending(self));
    dup_choose_output(self, name, dup_document_get_path(self->document), on_file_chosen);
}

static void on_kind_changed(DupExportDialog *self, GParamSpec *unused, GAction *action)
{
    g_autoptr(GVariant) name = g_action_get_state(action);
    for (DupExportKind kind = 0; kind < DUP_EXPORT_KIND_COUNT; kind++)
        if (g_str_equal(g_variant_get_string(name, NULL), dup_export_kind_name(kind)))
            self->plan->kind = kind;
    update(self);
}

static void show_caution(DupExportDialog *self, const GError *problem)
{
    g_autofree char *cause = dup_reword_message(problem->message);
    /* Translators: an error message follows. */
    g_autofree char *text =
        g_strdup_printf(_("Review decisions that were saved earlier may be missing. %s"), cause);
    gtk_label_set_text(self->caution, text);
    gtk_widget_set_visible(GTK_WIDGET(self->caution), TRUE);
}

static void on_decisions_loaded(GObject *review, GAsyncResult *outcome, gpointer data)
{
    g_autoptr(DupExportDialog) self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) decisions = dup_review_overrides_finish(DUP_REVIEW(review), outcome, &error);
    if (!self->plan)
        return;
    if (error)
        self->decisions_problem = g_strdup_printf(
            /* Translators: an error message comes first. */
            _("%s To export anyway, turn off “Apply Review Decisions”."), error->message);
    else if (dup_review_get_problem(DUP_REVIEW(review)))
        show_caution(self, dup_review_get_problem(DUP_REVIEW(review)));
    self->decisions = g_steal_pointer(&decisions);
    g_clear_object(&self->loading);
    update(self);
    gtk_widget_grab_focus(self->save_button);
}

static void stop(DupExportDialog *self)
{
    if (!self->plan)
        return;
    g_signal_handlers_disconnect_by_data(self->document, self);
    g_cancellable_cancel(self->loading);
    dup_job_cancel(&self->job);
    if (dup_document_is_exporting(self->document))
        dup_document_set_exporting(self->document, FALSE);
    dup_job_discard(g_steal_pointer(&self->plan), (GDestroyNotify)dup_export_plan_free);
}

static void dup_export_dialog_unmap(GtkWidget *widget)
{
    stop(DUP_EXPORT_DIALOG(widget));
    GTK_WIDGET_CLASS(dup_export_dialog_parent_class)->unmap(widget);
}

static void dup_export_dialog_dispose(GObject *object)
{
    DupExportDialog *self = DUP_EXPORT_DIALOG(object);
    stop(self);
    g_clear_object(&self->loading);
    g_clear_pointer(&self->decisions, g_array_unref);
    g_clear_pointer(&self->decisions_problem, g_free);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(dup_export_dialog_parent_class)->dispose(object);
}

static void dup_export_dialog_class_init(DupExportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dup_export_dialog_dispose;
    widget_class->unmap = dup_export_dialog_unmap;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                DUP_RESOURCE_PATH "/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, save_button);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, choices);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, table);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, annotate_row);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, annotate);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, decisions_row);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, use_decisions);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, caution);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, footer);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, outcome);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, problem);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, progress_bar);
    gtk_widget_class_bind_template_child(widget_class, DupExportDialog, progress_label);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void dup_export_dialog_init(DupExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

/* People expect back the kind of file that they opened. */
static guint default_format(DupInput *input)
{
    if (dup_input_format(input) == DUP_FORMAT_WORKBOOK)
        return WORKBOOK;
    if (dup_input_format(input) == DUP_FORMAT_DATABASE)
        return DATABASE;
    return dup_input_layout(input)->dialect.delimiter == '\t' ? TSV : CSV;
}

DupExportDialog *dup_export_dialog_new(GtkWindow *parent, DupDocument *document, const char *kind)
{
    DupExportDialog *self = g_object_new(DUP_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
    self->document = g_object_ref(document);
    self->plan = dup_export_plan_copy(&(DupExportPlan){dup_document_get_result(document)});
    self->loading = g_cancellable_new();
    dup_review_overrides_async(dup_review_for_document(document), self->loading,
                               on_decisions_loaded, g_object_ref(self));
    g_signal_connect_swapped(document, "state-changed", G_CALLBACK(update), self);
    adw_combo_row_set_selected(self->format, default_format(dup_document_get_input(document)));

    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("kind", G_VARIANT_TYPE_STRING, g_variant_new_string(kind));
    g_signal_connect_swapped(action, "notify::state", G_CALLBACK(on_kind_changed), self);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "export", G_ACTION_GROUP(actions));
    on_kind_changed(self, NULL, G_ACTION(action));
    return self;
}
