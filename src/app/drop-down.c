/* Older GTK opens a drop-down with the focus on its list, where typing does nothing, and newer GTK
 * with the focus on its search, where Enter does nothing. Neither part has a public handle. */
#include "app/drop-down.h"

static GtkWidget *find_part(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_part(child, type);
    return found;
}

static void choose_first_match(GtkWidget *search, GtkListView *list)
{
    /* The entry would tell of what was typed only after a pause. */
    g_signal_emit_by_name(search, "search-changed");
    GtkSelectionModel *matches = gtk_list_view_get_model(list);
    if (g_list_model_get_n_items(G_LIST_MODEL(matches)) == 0)
        return;
    gtk_selection_model_select_item(matches, 0, TRUE);
    g_signal_emit_by_name(list, "activate", 0);
}

void dup_drop_down_choose_by_typing(GtkDropDown *drop_down)
{
    GtkWidget *search = find_part(GTK_WIDGET(drop_down), GTK_TYPE_SEARCH_ENTRY);
    GtkWidget *list = find_part(GTK_WIDGET(drop_down), GTK_TYPE_LIST_VIEW);
    if (!search || !list)
        return;
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(search),
                                            gtk_widget_get_ancestor(search, GTK_TYPE_POPOVER));
    g_signal_connect(search, "activate", G_CALLBACK(choose_first_match), list);
}
