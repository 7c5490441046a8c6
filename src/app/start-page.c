/* Fills in the start page's list of recent checks. */
#include "config.h"

#include "app/start-page.h"

#include "history/history.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

struct _DupStartPage {
    AdwBin parent;
    GtkImage *icon;
    GtkWidget *recent_box;
    GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE(DupStartPage, dup_start_page, ADW_TYPE_BIN)

static GtkWidget *recent_row_new(const DupHistoryEntry *entry, guint index)
{
    g_autofree char *base = g_filename_display_basename(entry->path);
    g_autofree char *name = dup_format_name(base);
    g_autofree char *path = g_filename_display_name(entry->path);
    g_autofree char *counts = g_strdup_printf(
        /* Translators: the plural form is that of the second number. */
        g_dngettext(GETTEXT_PACKAGE, "%s of %s row flagged", "%s of %s rows flagged", entry->rows),
        dup_format_count(entry->repeats).text, dup_format_count(entry->rows).text);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(entry->time);
    /* Translators: a date, as a format for g_date_time_format(). */
    g_autofree char *date = time ? g_date_time_format(time, _("%-d %b %Y")) : NULL;

    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                     "title-lines", 1, "tooltip-text", path, NULL);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), name);
    adw_action_row_set_subtitle(row, counts);
    GtkWidget *date_label = gtk_label_new(date);
    gtk_widget_add_css_class(date_label, "dim-label");
    adw_action_row_add_suffix(row, date_label);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "u", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-recent");
    return GTK_WIDGET(row);
}

void dup_start_page_show_recent(DupStartPage *self, GPtrArray *entries)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent_list, 0));)
        gtk_list_box_remove(self->recent_list, GTK_WIDGET(row));
    for (guint i = 0; i < entries->len; i++)
        gtk_list_box_append(self->recent_list, recent_row_new(entries->pdata[i], i));
    gtk_widget_set_visible(self->recent_box, entries->len > 0);
}

static void dup_start_page_class_init(DupStartPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/start-page.ui");
    gtk_widget_class_bind_template_child(widget_class, DupStartPage, icon);
    gtk_widget_class_bind_template_child(widget_class, DupStartPage, recent_box);
    gtk_widget_class_bind_template_child(widget_class, DupStartPage, recent_list);
}

static void dup_start_page_init(DupStartPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_image_set_from_icon_name(self->icon, DUP_APPLICATION_ID);
}
