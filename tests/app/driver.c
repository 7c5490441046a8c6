/* The steps that the tests of the main window share. */
#include "app/driver.h"

DupWindow *test_open_window(const char *path)
{
    DupWindow *window = dup_window_new(GTK_APPLICATION(g_application_get_default()));
    gtk_window_set_default_size(GTK_WINDOW(window), 1024, 640);
    gtk_window_present(GTK_WINDOW(window));
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    if (file)
        dup_window_open(window, file);
    test_settle_window(window);
    return window;
}

void test_settle_window(DupWindow *window)
{
    test_settle(dup_window_get_document(window));
}

DupState test_state(DupWindow *window)
{
    return dup_document_get_state(dup_window_get_document(window));
}

const DupSummary *test_summary(DupWindow *window)
{
    g_assert_no_error((GError *)dup_document_get_error(dup_window_get_document(window)));
    g_assert_cmpint(test_state(window), ==, DUP_STATE_CHECKED);
    return dup_result_summary(dup_document_get_result(dup_window_get_document(window)));
}

void test_press(DupWindow *window, const char *text)
{
    test_click(window, text);
    test_settle_window(window);
}

void test_open_sections(DupWindow *window)
{
    static const char *const sections[] = {"matching-section", "format-section", "against-section",
                                           "limits-section"};
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        gtk_expander_set_expanded(test_find(window, sections[i]), TRUE);
    test_settle_window(window);
}

void test_type(DupWindow *window, const char *option, const char *text)
{
    test_open_sections(window);
    GtkEditable *entry = test_find(window, option);
    gtk_editable_set_text(entry, text);
    g_signal_emit_by_name(entry, "activate");
    test_settle_window(window);
}

void test_pick(DupWindow *window, const char *id, const char *item)
{
    GtkDropDown *drop_down = test_find(test_find(window, "DupSidebar"), id);
    GtkStringList *items = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    guint index = 0;
    for (; g_strcmp0(gtk_string_list_get_string(items, index), item) != 0; index++)
        g_assert_nonnull(gtk_string_list_get_string(items, index));
    gtk_drop_down_set_selected(drop_down, index);
    test_settle_window(window);
}

DupExportDialog *test_begin_export(DupWindow *window, const char *kind)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.export", "s", kind);
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GObject) dialog = g_list_model_get_item(windows, i);
        if (DUP_IS_EXPORT_DIALOG(dialog)) {
            test_wait_until(gtk_widget_get_sensitive(test_find(dialog, "save_button")) ||
                            gtk_widget_get_visible(test_find(dialog, "decisions_row")));
            return DUP_EXPORT_DIALOG(dialog);
        }
    }
    return NULL;
}

DupExportDialog *test_finish_export(DupExportDialog *dialog, const char *path)
{
    DupWindow *window = DUP_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(dialog)));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_object_add_weak_pointer(G_OBJECT(dialog), (gpointer *)&dialog);
    dup_export_dialog_save(dialog, file);
    test_settle_window(window);
    if (dialog)
        g_object_remove_weak_pointer(G_OBJECT(dialog), (gpointer *)&dialog);
    return dialog;
}
