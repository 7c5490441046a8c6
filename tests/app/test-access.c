/* Every control has a name for a screen reader, and every page fits the smallest screen. */
#include "app/driver.h"

static gboolean is_control(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) ||
           GTK_IS_ENTRY(widget) || GTK_IS_SEARCH_ENTRY(widget) || GTK_IS_DROP_DOWN(widget) ||
           GTK_IS_SWITCH(widget);
}

static gboolean has_name(GtkWidget *widget)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    return gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
           gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY) ||
           (!GTK_IS_EDITABLE(widget) && !GTK_IS_DROP_DOWN(widget) && test_find_text(widget, ""));
}

/* The parts of a control, and of the toolkit's own compound widgets, are the toolkit's to name. */
static guint count_named_controls(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget) ||
        ADW_IS_SPLIT_BUTTON(widget) || ADW_IS_ENTRY_ROW(widget))
        return 0;
    if (is_control(widget) && !has_name(widget))
        g_test_fail_printf("A %s (%s) has no name", G_OBJECT_TYPE_NAME(widget),
                           gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)));
    if (is_control(widget))
        return 1;
    guint count = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_named_controls(child);
    return count;
}

static void inspect(DupWindow *window, gpointer shown)
{
    test_settle_window(window);
    g_assert_cmpuint(count_named_controls(shown), >, 2);
    GtkRequisition least;
    gtk_widget_get_preferred_size(gtk_window_get_child(shown), &least, NULL);
    g_assert_cmpint(least.width, <=, 1024);
    g_assert_cmpint(least.height, <=, 640);
}

static void test_every_page(void)
{
    static const char *const views[] = {"rows", "groups", "partitions", "columns", "memory"};
    DupWindow *window = test_open_window(NULL);
    inspect(window, window);
    test_press(window, "Try the Sample");
    test_press(window, "order_id");
    test_pick(window, "partition", "country");
    test_press(window, "Bloom");
    test_press(window, "Confirm Exactly");
    test_open_sections(window);
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", views[i]);
        inspect(window, window);
    }

    DupExportDialog *dialog = test_begin_export(window, "cleaned");
    adw_combo_row_set_selected(test_find(dialog, "format"), 3);
    gtk_widget_set_visible(test_find(dialog, "decisions_row"), TRUE);
    inspect(window, dialog);
    test_close(dialog);

    gtk_widget_activate_action(GTK_WIDGET(window), "win.history", NULL);
    inspect(window, window);
    test_close(window);
}

int main(int argc, char **argv)
{
    test_app_init(&argc, &argv);
    g_test_add_func("/access/every-page", test_every_page);
    return g_test_run();
}
