/* Start-up, shut-down, and the actions that belong to no one window. */
#include "config.h"

#include "app/application.h"

#include "app/job.h"
#include "app/preferences.h"
#include "app/window.h"

#include <glib/gi18n-lib.h>

struct _DupApplication {
    AdwApplication parent;
};

G_DEFINE_FINAL_TYPE(DupApplication, dup_application, ADW_TYPE_APPLICATION)

static const struct {
    const char *action;
    const char *keys[3];
} shortcuts[] = {
    {"app.new-window", {"<Control>n"}},
    {"app.quit", {"<Control>q"}},
    {"window.close", {"<Control>w"}},
    {"win.open", {"<Control>o"}},
    {"win.check", {"<Control>Return", "<Control>r"}},
    {"win.export::flagged", {"<Control>e"}},
    {"win.copy-command", {"<Control><Shift>c"}},
    {"win.history", {"<Control>h"}},
    {"win.sidebar", {"F9"}},
    {"sidebar.edit::key", {"<Control>k"}},
    {"win.view::rows", {"<Alt>1"}},
    {"win.view::groups", {"<Alt>2"}},
    {"win.view::partitions", {"<Alt>3"}},
    {"win.view::columns", {"<Alt>4"}},
    {"win.view::memory", {"<Alt>5"}},
    {"win.shortcuts", {"<Control>question"}},
};

static void new_window(GSimpleAction *action, GVariant *unused, gpointer self)
{
    gtk_window_present(GTK_WINDOW(dup_window_new(self)));
}

static void show_about(GSimpleAction *action, GVariant *unused, gpointer self)
{
    adw_show_about_window(gtk_application_get_active_window(self), "application-name", "Dupflag",
                          "application-icon", DUP_APPLICATION_ID, "version", DUP_VERSION,
                          "comments", _("Finds the repeated rows of a table, however large."),
                          "translator-credits", _("translator-credits"), "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

/* Closing each window lets it cancel its jobs and save its state. */
static void quit(GSimpleAction *action, GVariant *unused, gpointer self)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static void load_style_sheets(void)
{
    g_auto(GStrv) names = g_resources_enumerate_children(DUP_RESOURCE_PATH, 0, NULL);
    for (char **name = names; *name; name++) {
        /* libadwaita loads the main one itself. */
        if (!g_str_has_suffix(*name, ".css") || g_str_equal(*name, "style.css"))
            continue;
        g_autofree char *path = g_strconcat(DUP_RESOURCE_PATH "/", *name, NULL);
        g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(provider, path);
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(provider),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}

static void dup_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"new-window", new_window},
        {"about", show_about},
        {"quit", quit},
    };
    G_APPLICATION_CLASS(dup_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(DUP_APPLICATION_ID);
    load_style_sheets();

    GActionMap *map = G_ACTION_MAP(application);
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), application);
    g_autoptr(GAction) record = g_settings_create_action(dup_preferences(), "record-history");
    g_action_map_add_action(map, record);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i].action,
                                              shortcuts[i].keys);
}

static void dup_application_activate(GApplication *application)
{
    new_window(NULL, NULL, application);
}

static void dup_application_open(GApplication *application, GFile **files, int count,
                                 const char *hint)
{
    for (int i = 0; i < count; i++) {
        DupWindow *window = dup_window_new(GTK_APPLICATION(application));
        dup_window_open(window, files[i]);
        gtk_window_present(GTK_WINDOW(window));
    }
}

/* A cancelled export has a temporary file to remove, and the history may still be writing. */
static void dup_application_shutdown(GApplication *application)
{
    while (dup_job_any_running())
        g_main_context_iteration(NULL, TRUE);
    G_APPLICATION_CLASS(dup_application_parent_class)->shutdown(application);
}

static int dup_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("dupflag-gui " DUP_VERSION "\n");
    return 0;
}

static void dup_application_class_init(DupApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    application_class->handle_local_options = dup_application_handle_local_options;
    application_class->startup = dup_application_startup;
    application_class->activate = dup_application_activate;
    application_class->open = dup_application_open;
    application_class->shutdown = dup_application_shutdown;
}

static void dup_application_init(DupApplication *self)
{
    g_set_application_name("Dupflag");
    g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE…]"));
    g_application_add_main_option(G_APPLICATION(self), "version", 0, 0, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
}

DupApplication *dup_application_new(void)
{
    return g_object_new(DUP_TYPE_APPLICATION, "application-id", DUP_APPLICATION_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN, NULL);
}
