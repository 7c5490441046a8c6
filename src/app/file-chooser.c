/* GTK does not keep a native chooser alive, so its owner holds it as object data. */
#include "config.h"

#include "app/file-chooser.h"

#include "input/portal.h"

#include <glib/gi18n-lib.h>

#define HELD_CHOOSER "dup-file-chooser"

static void on_response(GtkNativeDialog *chooser, int response, gpointer owner)
{
    DupChosenFunc chosen = (DupChosenFunc)g_object_get_data(G_OBJECT(chooser), "chosen");
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser));
    if (response == GTK_RESPONSE_ACCEPT && g_list_model_get_n_items(files) > 0)
        chosen(owner, files);
    g_object_set_data(owner, HELD_CHOOSER, NULL);
}

static void release(gpointer chooser)
{
    gtk_native_dialog_destroy(chooser);
    g_object_unref(chooser);
}

/* A file that came through the portal seems to lie in a folder of its own, where nothing can be
 * saved, and the sample lies in the cache. */
static gboolean is_in_users_folder(const char *path)
{
    return !dup_path_is_from_portal(path) && !g_str_has_prefix(path, g_get_user_cache_dir());
}

static GtkFileChooser *chooser_new(gpointer owner, const char *title, GtkFileChooserAction action,
                                   const char *near, DupChosenFunc chosen)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(owner)), action, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    if (near && is_in_users_folder(near)) {
        g_autofree char *path = g_path_get_dirname(near);
        g_autoptr(GFile) folder = g_file_new_for_path(path);
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
    }
    g_object_set_data(G_OBJECT(chooser), "chosen", (gpointer)chosen);
    g_object_set_data_full(owner, HELD_CHOOSER, chooser, release);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_response), owner, 0);
    return GTK_FILE_CHOOSER(chooser);
}

void dup_choose_tables(gpointer owner, const char *title, const char *near, DupChosenFunc chosen)
{
    static const char *const endings[] = {"csv",  "tsv",  "tab", "psv",    "txt",     "dat",
                                          "xlsx", "xlsm", "db",  "sqlite", "sqlite3", "gz",
                                          "zst",  "bz2",  "xz",  "zip"};
    GtkFileChooser *chooser = chooser_new(owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, near, chosen);
    gtk_file_chooser_set_select_multiple(chooser, TRUE);

    g_autoptr(GtkFileFilter) tables = gtk_file_filter_new();
    gtk_file_filter_set_name(tables, _("Tables"));
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
        gtk_file_filter_add_suffix(tables, endings[i]);
    gtk_file_chooser_add_filter(chooser, tables);

    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void dup_choose_output(gpointer owner, const char *name, const char *near, DupChosenFunc chosen)
{
    GtkFileChooser *chooser =
        chooser_new(owner, _("Export As"), GTK_FILE_CHOOSER_ACTION_SAVE, near, chosen);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

const char *dup_remote_file_message(void)
{
    return _("That file is not on this computer. Use a local copy or folder.");
}
