/* What GtkBox lacks. */
#pragma once

#include <gtk/gtk.h>

static inline void dup_box_remove_all(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}
