/* Starts the application for a test, and finds and works its widgets. */
#include "app/harness.h"

#include "app/job.h"
#include "app/view.h"

#define LONGEST_SLEEP_MS 10

GTimeSpan test_patience = 4 * G_TIME_SPAN_MINUTE;

void test_start_application(void)
{
    GApplication *application = G_APPLICATION(dup_application_new());
    g_application_set_flags(application,
                            g_application_get_flags(application) | G_APPLICATION_NON_UNIQUE);
    g_assert_true(g_application_register(application, NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

void test_app_init(int *argc, char ***argv)
{
    g_set_prgname((*argv)[0]);

    /* Nothing here draws with OpenGL, and Mesa leaks when it is unloaded. */
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);

    /* Isolating a test's folders also hides the system's, so GTK must find its files first. */
    g_auto(GStrv) mime_folders = g_strdupv((GStrv)g_content_type_get_mime_dirs());
    g_setenv("GSETTINGS_SCHEMA_DIR", SCHEMA_DIR, TRUE);
    test_start_application();
    /* However busy the machine, a file is checked again by itself until a check is cancelled. */
    dup_document_quick_seconds = G_MAXINT;
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, "no_g_set_prgname", NULL);
    g_content_type_set_mime_dirs((const char *const *)mime_folders);
}

static gboolean wake_up(gpointer unused)
{
    return G_SOURCE_REMOVE;
}

gboolean test_turn_unless(gboolean is_done, gint64 began, const char *awaited)
{
    if (is_done)
        return FALSE;
    if (g_get_monotonic_time() - began > test_patience)
        g_error("Waited in vain at %s", awaited);
    /* What is awaited may come about without an event, so the sleep has a limit. */
    g_autoptr(GSource) alarm = g_timeout_source_new(LONGEST_SLEEP_MS);
    g_source_set_callback(alarm, wake_up, NULL, NULL);
    g_source_set_priority(alarm, G_PRIORITY_LOW);
    g_source_attach(alarm, NULL);
    g_main_context_iteration(NULL, TRUE);
    g_source_destroy(alarm);
    return TRUE;
}

static gboolean set_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

void test_draw_windows(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (!gtk_widget_get_mapped(window))
            continue;
        g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
        gboolean painted = FALSE;
        gulong id = g_signal_connect_swapped(clock, "after-paint", (GCallback)set_flag, &painted);
        gtk_widget_queue_draw(window);
        test_wait_until(painted || !gtk_widget_get_mapped(window));
        g_signal_handler_disconnect(clock, id);
    }
}

/* A frame that is due goes before idle callbacks, so being drawn does not show that they ran. */
static void run_idle_callbacks(void)
{
    gboolean ran = FALSE;
    g_idle_add_full(G_PRIORITY_LOW, set_flag, &ran, NULL);
    test_wait_until(ran);
}

static gboolean is_busy(DupDocument *document)
{
    return dup_job_any_running() || dup_document_is_due(document);
}

void test_settle(DupDocument *document)
{
    do {
        test_wait_until(!is_busy(document));
        run_idle_callbacks();
        test_draw_windows();
        run_idle_callbacks();
    } while (is_busy(document));
}

GtkWidget *test_show_view(GType type, DupDocument *document)
{
    GtkWidget *view = dup_view_new(type, document);
    gtk_window_present(g_object_new(ADW_TYPE_WINDOW, "content", view, "default-width", 720,
                                    "default-height", 480, NULL));
    test_settle(document);
    return view;
}

void test_close(gpointer widget)
{
    g_object_add_weak_pointer(widget, &widget);
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(widget)));
    test_wait_until(!widget && !dup_job_any_running());
}

typedef gboolean (*Match)(GtkWidget *widget, const char *wanted);

static GtkWidget *search(GtkWidget *widget, Match match, const char *wanted)
{
    GtkWidget *found = match(widget, wanted) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, match, wanted);
    return found;
}

static gboolean has_id(GtkWidget *widget, const char *id)
{
    return g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), id) == 0 ||
           g_str_equal(gtk_widget_get_name(widget), id);
}

gpointer test_find(gpointer root, const char *id)
{
    GtkWidget *found = search(root, has_id, id);
    if (!found)
        g_error("No widget is called %s", id);
    return found;
}

static const char *shown_text(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (GTK_IS_INSCRIPTION(widget))
        return gtk_inscription_get_text(GTK_INSCRIPTION(widget));
    return GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : NULL;
}

static gboolean contains_text(GtkWidget *widget, const char *text)
{
    return shown_text(widget) && strstr(shown_text(widget), text);
}

GtkWidget *test_find_text(gpointer root, const char *text)
{
    return search(root, contains_text, text);
}

static GtkWidget *control_around(GtkWidget *widget)
{
    while (widget && !GTK_IS_BUTTON(widget) && !GTK_IS_CHECK_BUTTON(widget) &&
           !GTK_IS_LIST_BOX_ROW(widget))
        widget = gtk_widget_get_parent(widget);
    return widget;
}

static gboolean labels_control(GtkWidget *widget, const char *text)
{
    return g_strcmp0(shown_text(widget), text) == 0 && control_around(widget);
}

void test_click(gpointer root, const char *text)
{
    GtkWidget *control = control_around(search(root, labels_control, text));
    if (!control || !gtk_widget_is_sensitive(control))
        g_error("Nothing that says “%s” can be clicked", text);
    if (GTK_IS_BUTTON(control))
        g_signal_emit_by_name(control, "clicked");
    else
        gtk_widget_activate(control);
}
