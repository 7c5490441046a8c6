/* One job deletes what was asked, if anything, and then reads the list again. */
#include "config.h"

#include "app/figures/history-view.h"

#include "app/figures/figure-table.h"
#include "app/figures/trend.h"
#include "app/job.h"
#include "app/message.h"
#include "history/wording.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

#define DELETE_NOTHING 0
#define DELETE_ALL (-1)

struct _DupHistoryView {
    DupView parent;
    DupJob *job;
    GPtrArray *entries;

    GtkStack *pages;
    AdwStatusPage *failure;
    DupTrend *trend;
    DupFigureTable *table;
    GtkLabel *path;
};

G_DEFINE_FINAL_TYPE(DupHistoryView, dup_history_view, DUP_TYPE_VIEW)

enum { TIME, NAME, SETTINGS, ROWS, REPEATS, RATE };

static const DupFigureColumn columns[] = {
    [TIME] = {N_("Checked"), DUP_FIGURE_TEXT, 17},
    [NAME] = {N_("File"), DUP_FIGURE_TEXT, 16, .expands = TRUE},
    [SETTINGS] = {N_("Key and settings"), DUP_FIGURE_TEXT, 28, .expands = TRUE},
    [ROWS] = {N_("Rows"), DUP_FIGURE_NUMBER, 11},
    [REPEATS] = {N_("Repeats"), DUP_FIGURE_NUMBER, 11},
    [RATE] = {N_("Repeat rate"), DUP_FIGURE_NUMBER, 7},
};

static void fill_cell(gpointer owner, guint row, guint column, DupFigureCell *cell)
{
    const DupHistoryEntry *entry = DUP_HISTORY_VIEW(owner)->entries->pdata[row];
    if (column == TIME) {
        cell->text = dup_history_describe_time(entry);
    } else if (column == NAME || column == SETTINGS) {
        g_autofree char *text = column == NAME ? dup_history_describe_file(entry)
                                               : dup_history_describe_settings(entry);
        cell->text = dup_format_name(text);
    } else if (column == ROWS) {
        cell->text = g_strdup(dup_format_count(entry->rows).text);
    } else if (column == REPEATS) {
        cell->text = dup_history_describe_repeats(entry);
    } else {
        cell->text = g_strdup(dup_format_share(entry->repeats, entry->rows).text);
    }
}

static const DupHistoryEntry *get_selected(DupHistoryView *self)
{
    guint row = dup_figure_table_get_selected(self->table);
    return row == GTK_INVALID_LIST_POSITION ? NULL : self->entries->pdata[row];
}

static void show_selected(DupHistoryView *self)
{
    const DupHistoryEntry *entry = get_selected(self);
    gboolean has_file = entry && !g_str_equal(entry->path, "-");
    g_autofree char *path = g_filename_display_name(has_file ? entry->path : "");
    gtk_label_set_text(self->path, path);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "history.open", has_file);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "history.delete", entry != NULL);
    if (entry)
        dup_trend_show(self->trend, entry);
}

static gpointer run_update(DupJob *job, gpointer data, GError **error)
{
    gint64 doomed = *(gint64 *)data;
    gboolean done =
        doomed == DELETE_NOTHING ||
        (doomed == DELETE_ALL ? dup_history_clear(error) : dup_history_delete(doomed, error));
    return done ? dup_history_list(NULL, 0, error) : NULL;
}

static void on_updated(gpointer owner, gpointer entries, const GError *error)
{
    DupHistoryView *self = owner;
    g_autofree char *notice = dup_store_take_notice();
    if (notice)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.tell", "s", notice);
    if (error) {
        dup_explain_on_page(self->failure, error->message);
        gtk_stack_set_visible_child_name(self->pages, "failure");
        return;
    }
    gboolean is_first = self->entries == NULL;
    dup_job_discard(self->entries, (GDestroyNotify)g_ptr_array_unref);
    self->entries = g_ptr_array_ref(entries);
    dup_figure_table_show(self->table, self->entries->len);
    gtk_stack_set_visible_child_name(self->pages, self->entries->len > 0 ? "table" : "empty");
    show_selected(self);
    if (is_first)
        gtk_widget_grab_focus(GTK_WIDGET(self->table));
}

static void update(DupHistoryView *self, gint64 doomed)
{
    static const DupJobSteps steps = {run_update, NULL, on_updated, g_free,
                                      (GDestroyNotify)g_ptr_array_unref};
    dup_job_start(&self->job, &steps, self, g_memdup2(&doomed, sizeof doomed));
}

static void on_map(DupHistoryView *self)
{
    update(self, DELETE_NOTHING);
}

/* Opening a file may dispose of this view, and of the entry with it. */
static void open_selected(GtkWidget *widget, const char *action, GVariant *unused)
{
    const DupHistoryEntry *entry = get_selected(DUP_HISTORY_VIEW(widget));
    g_autoptr(DupDocument) document = g_object_ref(dup_view_get_document(widget));
    g_autofree char *path = g_strdup(entry->path);
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSettings) settings =
        dup_settings_from_args((const char *const *)entry->arguments, &error);
    if (settings)
        dup_document_open_with(document, path, settings);
    else
        dup_document_fail(document, error);
}

static void on_activated(DupHistoryView *self, guint row)
{
    dup_figure_table_select(self->table, row);
    gtk_widget_activate_action(GTK_WIDGET(self), "history.open", NULL);
}

static void delete_selected(GtkWidget *widget, const char *action, GVariant *unused)
{
    DupHistoryView *self = DUP_HISTORY_VIEW(widget);
    update(self, get_selected(self)->id);
}

static void delete_all(DupHistoryView *self)
{
    update(self, DELETE_ALL);
}

static void ask_to_clear(GtkWidget *widget, const char *action, GVariant *unused)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(widget)), _("Clear the History?"),
        _("Every recorded check is deleted. Your files and review decisions stay.")));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "clear", _("C_lear"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "clear", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_signal_connect_object(dialog, "response::clear", G_CALLBACK(delete_all), widget,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void dup_history_view_dispose(GObject *object)
{
    DupHistoryView *self = DUP_HISTORY_VIEW(object);
    dup_job_cancel(&self->job);
    G_OBJECT_CLASS(dup_history_view_parent_class)->dispose(object);
    dup_job_discard(g_steal_pointer(&self->entries), (GDestroyNotify)g_ptr_array_unref);
}

static void dup_history_view_class_init(DupHistoryViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dup_history_view_dispose;
    gtk_widget_class_install_action(widget_class, "history.open", NULL, open_selected);
    gtk_widget_class_install_action(widget_class, "history.delete", NULL, delete_selected);
    gtk_widget_class_install_action(widget_class, "history.clear", NULL, ask_to_clear);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "history.delete", NULL);

    g_type_ensure(DUP_TYPE_FIGURE_TABLE);
    g_type_ensure(DUP_TYPE_TREND);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/history-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DupHistoryView, pages);
    gtk_widget_class_bind_template_child(widget_class, DupHistoryView, failure);
    gtk_widget_class_bind_template_child(widget_class, DupHistoryView, trend);
    gtk_widget_class_bind_template_child(widget_class, DupHistoryView, table);
    gtk_widget_class_bind_template_child(widget_class, DupHistoryView, path);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_bind_template_callback(widget_class, show_selected);
}

static void dup_history_view_init(DupHistoryView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dup_figure_table_set_up(self->table, _("Earlier checks"), columns, G_N_ELEMENTS(columns),
                            fill_cell, self);
    show_selected(self);
}
