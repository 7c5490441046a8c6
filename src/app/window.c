/* Turns the user's commands into calls on the document, and shows the page that fits its state. */
#include "config.h"

#include "app/window.h"

#include "app/export-dialog.h"
#include "app/figures/history-view.h"
#include "app/file-chooser.h"
#include "app/message.h"
#include "app/option-entry.h"
#include "app/options.h"
#include "app/preferences.h"
#include "app/recorder.h"
#include "app/start-page.h"
#include "app/workspace.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

struct _DupWindow {
    AdwApplicationWindow parent;
    DupDocument *document;
    DupRecorder *recorder;
    DupWorkspace *workspace;
    AdwToast *toast; /* weak */

    AdwToastOverlay *toasts;
    AdwWindowTitle *title;
    GMenu *recent_menu;
    GtkWidget *sidebar_button;
    GtkWidget *export_button;
    GtkToggleButton *history_button;
    GtkStack *pages;
    DupStartPage *start_page;
    AdwBin *history_page;
};

G_DEFINE_FINAL_TYPE(DupWindow, dup_window, ADW_TYPE_APPLICATION_WINDOW)

/* Each toast replaces the last, since an old one would speak of what is no longer so. */
static AdwToast *tell(DupWindow *self, const char *message)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    /* A toast's own title is markup, and is cut short where this one wraps. */
    g_autofree char *text = dup_reword_message(message);
    AdwToast *toast = adw_toast_new("");
    adw_toast_set_custom_title(toast, g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE,
                                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "ellipsize",
                                                   PANGO_ELLIPSIZE_END, "lines", 4, NULL));
    g_set_weak_pointer(&self->toast, toast);
    adw_toast_overlay_add_toast(self->toasts, toast);
    return toast;
}

static void on_history_notice(DupWindow *self, const char *message)
{
    adw_toast_set_timeout(tell(self, message), 0);
}

static void on_settings_restored(DupWindow *self)
{
    AdwToast *toast = tell(self, _("Settings restored from an earlier check"));
    adw_toast_set_button_label(toast, _("Reset"));
    adw_toast_set_action_name(toast, "option.reset");
}

static char *describe_size(DupDocument *document)
{
    DupInput *input = dup_document_get_input(document);
    DupResult *result = dup_document_get_result(document);
    if (!result)
        return g_strdup(input ? dup_format_size(dup_input_file_size(input)).text : "");
    guint64 rows = dup_result_summary(result)->rows;
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s row · %s", "%s rows · %s", rows),
                           dup_format_count(rows).text,
                           dup_format_size(dup_input_file_size(input)).text);
}

static void show_title(DupWindow *self)
{
    const char *path = dup_document_get_path(self->document);
    g_autofree char *base = path ? g_filename_display_basename(path) : g_strdup("Dupflag");
    g_autofree char *name = dup_format_name(base);
    g_autofree char *size = describe_size(self->document);
    gboolean in_history = gtk_toggle_button_get_active(self->history_button);
    gtk_window_set_title(GTK_WINDOW(self), name);
    adw_window_title_set_title(self->title, in_history ? _("History") : name);
    adw_window_title_set_subtitle(self->title, in_history ? "" : size);
}

static void show_state(DupWindow *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    DupState state = dup_document_get_state(self->document);
    gboolean in_history = gtk_toggle_button_get_active(self->history_button);
    gboolean at_work = state != DUP_STATE_EMPTY && !in_history;
    gboolean is_running = state == DUP_STATE_OPENING || state == DUP_STATE_CHECKING;

    gtk_widget_action_set_enabled(widget, "win.check", at_work);
    gtk_widget_action_set_enabled(widget, "win.cancel", is_running);
    gtk_widget_action_set_enabled(widget, "win.export", state == DUP_STATE_CHECKED);
    gtk_widget_action_set_enabled(widget, "win.copy-command", state != DUP_STATE_EMPTY);
    gtk_widget_action_set_enabled(widget, "win.close-file", state != DUP_STATE_EMPTY);
    gtk_widget_action_set_enabled(widget, "sidebar.edit", at_work);
    gtk_widget_action_set_enabled(widget, "win.view", at_work);
    gtk_widget_set_visible(self->sidebar_button, at_work);
    gtk_widget_set_visible(self->export_button, at_work);
    gtk_widget_set_sensitive(self->export_button, state == DUP_STATE_CHECKED);
    gtk_stack_set_visible_child_name(self->pages, in_history ? "history"
                                                  : at_work  ? "workspace"
                                                             : "start");
    show_title(self);
}

static void on_input_changed(DupWindow *self)
{
    gtk_toggle_button_set_active(self->history_button, FALSE);
}

static void on_history_toggled(DupWindow *self)
{
    dup_recorder_update(self->recorder);
    if (!gtk_toggle_button_get_active(self->history_button))
        adw_bin_set_child(self->history_page, NULL);
    show_state(self);
}

static void on_recent_changed(DupWindow *self)
{
    GPtrArray *entries = dup_recorder_get_recent(self->recorder);
    dup_start_page_show_recent(self->start_page, entries);
    g_menu_remove_all(self->recent_menu);
    for (guint i = 0; i < entries->len; i++) {
        const DupHistoryEntry *entry = entries->pdata[i];
        g_autofree char *name = g_filename_display_basename(entry->path);
        g_autoptr(GString) label = g_string_new(name);
        g_string_replace(label, "_", "__", 0); /* or it would mark a mnemonic */
        g_autofree char *action = g_strdup_printf("win.open-recent(uint32 %u)", i);
        g_menu_append(self->recent_menu, label->str, action);
    }
    /* It is made only now, so that it lists the result that has just been recorded. */
    if (gtk_toggle_button_get_active(self->history_button) &&
        !adw_bin_get_child(self->history_page))
        adw_bin_set_child(self->history_page, dup_view_new(DUP_TYPE_HISTORY_VIEW, self->document));
}

void dup_window_open(DupWindow *self, GFile *file)
{
    const char *path = g_file_peek_path(file);
    if (path)
        dup_document_open(self->document, path);
    else
        tell(self, dup_remote_file_message());
}

/* The first of several files comes to this window, and each other gets a new one. */
static void open_chosen(gpointer owner, GListModel *files)
{
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        DupWindow *window = i == 0 ? owner : dup_window_new(gtk_window_get_application(owner));
        dup_window_open(window, file);
        gtk_window_present(GTK_WINDOW(window));
    }
}

static gboolean on_drop(DupWindow *self, const GValue *value)
{
    g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
    for (GSList *file = g_value_get_boxed(value); file; file = file->next)
        g_list_store_append(files, file->data);
    open_chosen(self, G_LIST_MODEL(files));
    return TRUE;
}

static void open_file(GtkWidget *widget, const char *action, GVariant *unused)
{
    dup_choose_tables(widget, _("Open a Table"),
                      dup_document_get_path(DUP_WINDOW(widget)->document), open_chosen);
}

static void open_recent(GtkWidget *widget, const char *action, GVariant *index)
{
    DupWindow *self = DUP_WINDOW(widget);
    GPtrArray *entries = dup_recorder_get_recent(self->recorder);
    if (g_variant_get_uint32(index) >= entries->len)
        return;
    const DupHistoryEntry *entry = entries->pdata[g_variant_get_uint32(index)];
    g_autoptr(DupSettings) settings =
        dup_settings_from_args((const char *const *)entry->arguments, NULL);
    dup_document_open_with(self->document, entry->path, settings);
}

/* The engine reads files, so the sample is unpacked into one. It is left alone if it is there
 * already, or another window that shows it would find that it had changed. */
static void open_sample(GtkWidget *widget, const char *action, GVariant *unused)
{
    DupWindow *self = DUP_WINDOW(widget);
    g_autoptr(GBytes) sample = g_resources_lookup_data(DUP_RESOURCE_PATH "/sample.csv", 0, NULL);
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "dupflag", NULL);
    g_autofree char *path = g_build_filename(folder, "sample.csv", NULL);
    g_autofree char *unpacked = NULL;
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0700);
    g_file_get_contents(path, &unpacked, NULL, NULL);
    const char *text = g_bytes_get_data(sample, NULL);
    if (g_strcmp0(unpacked, text) == 0 || g_file_set_contents(path, text, -1, &error))
        dup_document_open(self->document, path);
    else
        tell(self, error->message);
}

static void close_file(GtkWidget *widget, const char *action, GVariant *unused)
{
    dup_document_close(DUP_WINDOW(widget)->document);
}

/* A shortcut does not move the focus, so a setting may be typed and not yet applied. */
static gboolean apply_typing(DupWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    GtkWidget *entry = focus ? gtk_widget_get_ancestor(focus, DUP_TYPE_OPTION_ENTRY) : NULL;
    return !entry || dup_option_entry_apply(DUP_OPTION_ENTRY(entry));
}

static void check(GtkWidget *widget, const char *action, GVariant *unused)
{
    DupWindow *self = DUP_WINDOW(widget);
    if (apply_typing(self) && dup_document_get_state(self->document) != DUP_STATE_CHECKING)
        dup_document_check(self->document);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *unused)
{
    dup_document_cancel(DUP_WINDOW(widget)->document);
}

static void export(GtkWidget *widget, const char *action, GVariant *kind)
{
    DupWindow *self = DUP_WINDOW(widget);
    dup_document_verify(self->document);
    if (!apply_typing(self) || dup_document_get_state(self->document) != DUP_STATE_CHECKED)
        return;
    dup_recorder_update(self->recorder);
    gtk_window_present(GTK_WINDOW(
        dup_export_dialog_new(GTK_WINDOW(self), self->document, g_variant_get_string(kind, NULL))));
}

static void copy_command(GtkWidget *widget, const char *action, GVariant *unused)
{
    DupWindow *self = DUP_WINDOW(widget);
    if (!apply_typing(self))
        return;
    g_autofree char *command = dup_settings_to_command(dup_document_get_settings(self->document),
                                                       dup_document_get_path(self->document));
    if (!g_utf8_validate(command, -1, NULL)) {
        tell(self, _("The file’s name is not valid text, so the command cannot be copied"));
        return;
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), command);
    tell(self, _("Command copied"));
}

static void show_view(GtkWidget *widget, const char *action, GVariant *name)
{
    dup_workspace_show_view(DUP_WINDOW(widget)->workspace, g_variant_get_string(name, NULL));
}

static void edit(GtkWidget *widget, const char *action, GVariant *option)
{
    dup_workspace_edit(DUP_WINDOW(widget)->workspace, g_variant_get_string(option, NULL));
}

static void tell_action(GtkWidget *widget, const char *action, GVariant *message)
{
    tell(DUP_WINDOW(widget), g_variant_get_string(message, NULL));
}

static void show_shortcuts(GtkWidget *widget, const char *action, GVariant *unused)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(DUP_RESOURCE_PATH "/shortcuts.ui");
    GtkWindow *shortcuts = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
    gtk_window_set_transient_for(shortcuts, GTK_WINDOW(widget));
    gtk_window_present(shortcuts);
}

/* A sandbox or a network share may send no notice of a change, so look when the user returns. */
static void on_active_changed(DupWindow *self)
{
    if (self->document && gtk_window_is_active(GTK_WINDOW(self)))
        dup_document_verify(self->document);
}

static gboolean dup_window_close_request(GtkWindow *window)
{
    int width, height;
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set_int(dup_preferences(), "window-width", width);
    g_settings_set_int(dup_preferences(), "window-height", height);
    g_settings_set_boolean(dup_preferences(), "window-maximized", gtk_window_is_maximized(window));
    /* Stops every job now, whoever may still hold a reference to the window. */
    dup_document_close(DUP_WINDOW(window)->document);
    return GTK_WINDOW_CLASS(dup_window_parent_class)->close_request(window);
}

static void dup_window_dispose(GObject *object)
{
    DupWindow *self = DUP_WINDOW(object);
    g_clear_weak_pointer(&self->toast);
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_clear_object(&self->recorder);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(dup_window_parent_class)->dispose(object);
}

static void dup_window_class_init(DupWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dup_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = dup_window_close_request;

    g_type_ensure(DUP_TYPE_START_PAGE);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, DupWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, title);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, sidebar_button);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, history_button);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, start_page);
    gtk_widget_class_bind_template_child(widget_class, DupWindow, history_page);
    gtk_widget_class_bind_template_callback(widget_class, on_history_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_active_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_drop);

    gtk_widget_class_install_action(widget_class, "win.open", NULL, open_file);
    gtk_widget_class_install_action(widget_class, "win.open-recent", "u", open_recent);
    gtk_widget_class_install_action(widget_class, "win.open-sample", NULL, open_sample);
    gtk_widget_class_install_action(widget_class, "win.close-file", NULL, close_file);
    gtk_widget_class_install_action(widget_class, "win.check", NULL, check);
    gtk_widget_class_install_action(widget_class, "win.cancel", NULL, cancel);
    gtk_widget_class_install_action(widget_class, "win.export", "s", export);
    gtk_widget_class_install_action(widget_class, "win.copy-command", NULL, copy_command);
    gtk_widget_class_install_action(widget_class, "win.view", "s", show_view);
    gtk_widget_class_install_action(widget_class, "sidebar.edit", "s", edit);
    gtk_widget_class_install_action(widget_class, "win.tell", "s", tell_action);
    gtk_widget_class_install_action(widget_class, "win.shortcuts", NULL, show_shortcuts);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "win.cancel", NULL);
}

static void add_property_action(DupWindow *self, const char *name, gpointer object,
                                const char *property)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(name, object, property);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

static void dup_window_init(DupWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->document = dup_document_new();
    self->recorder = dup_recorder_new(self->document);
    g_autoptr(GSimpleActionGroup) options = dup_options_new(self->document);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "option", G_ACTION_GROUP(options));

    self->workspace = dup_view_new(DUP_TYPE_WORKSPACE, self->document);
    gtk_stack_add_named(self->pages, GTK_WIDGET(self->workspace), "workspace");
    g_object_bind_property(dup_workspace_get_sidebar(self->workspace), "visible",
                           self->sidebar_button, "active",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    add_property_action(self, "sidebar", self->sidebar_button, "active");
    add_property_action(self, "history", self->history_button, "active");

    g_object_connect(self->document, "swapped-signal::state-changed", show_state, self,
                     "swapped-signal::input-changed", on_input_changed, self,
                     "swapped-signal::settings-restored", on_settings_restored, self, NULL);
    g_object_connect(self->recorder, "swapped-signal::changed", on_recent_changed, self,
                     "swapped-signal::noticed", on_history_notice, self, NULL);
    show_state(self);
}

DupWindow *dup_window_new(GtkApplication *application)
{
    GSettings *preferences = dup_preferences();
    return g_object_new(DUP_TYPE_WINDOW, "application", application, "default-width",
                        g_settings_get_int(preferences, "window-width"), "default-height",
                        g_settings_get_int(preferences, "window-height"), "maximized",
                        g_settings_get_boolean(preferences, "window-maximized"), NULL);
}

DupDocument *dup_window_get_document(DupWindow *self)
{
    return self->document;
}
