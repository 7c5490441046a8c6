/* The buttons are in the order of the profile's keys, and the one that is in force is marked. */
#include "config.h"

#include "app/figures/suggested-keys.h"

#include "app/column-title.h"
#include "app/figures/profiler.h"
#include "input/columns.h"
#include "profile/wording.h"

#include <glib/gi18n-lib.h>

struct _DupSuggestedKeys {
    DupView parent;
    GtkFlowBox *buttons;
    GtkWidget *none;
    GtkWidget *proviso;
};

G_DEFINE_FINAL_TYPE(DupSuggestedKeys, dup_suggested_keys, DUP_TYPE_VIEW)

static const DupProfile *get_profile(DupSuggestedKeys *self)
{
    return dup_profiler_get_profile(dup_profiler_for_document(dup_view_get_document(self)));
}

static const DupLayout *get_layout(DupSuggestedKeys *self)
{
    return dup_input_layout(dup_document_get_input(dup_view_get_document(self)));
}

static const DupSuggestedKey *key_at(DupSuggestedKeys *self, int index)
{
    return &g_array_index(get_profile(self)->keys, DupSuggestedKey, index);
}

static void mark_key_in_force(DupView *view)
{
    DupSuggestedKeys *self = DUP_SUGGESTED_KEYS(view);
    DupDocument *document = dup_view_get_document(self);
    if (!get_profile(self) || !dup_document_get_input(document))
        return;
    const DupSettings *settings = dup_document_get_settings(document);
    gtk_widget_set_visible(self->proviso, settings->partition || settings->matching.ignore ||
                                              settings->matching.verbatim);
    g_autoptr(GArray) chosen =
        dup_columns_find_all(get_layout(self), (const char **)settings->keys, NULL);
    GtkFlowBoxChild *child;
    for (int i = 0; (child = gtk_flow_box_get_child_at_index(self->buttons, i)); i++) {
        const DupSuggestedKey *key = key_at(self, i);
        gtk_toggle_button_set_active(
            GTK_TOGGLE_BUTTON(gtk_flow_box_child_get_child(child)),
            chosen && chosen->len == key->column_count &&
                memcmp(chosen->data, key->columns, chosen->len * sizeof(guint)) == 0);
    }
}

static void apply_key(DupSuggestedKeys *self, GtkWidget *button)
{
    DupDocument *document = dup_view_get_document(self);
    int index = gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(gtk_widget_get_parent(button)));
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_document_get_settings(document));
    g_strfreev(settings->keys);
    settings->keys = dup_suggested_key_names(key_at(self, index), get_layout(self));
    dup_document_set_settings(document, settings);
    mark_key_in_force(DUP_VIEW(self));
}

static GtkWidget *label_new(const char *text, const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 26, "css-classes",
                        (const char *[]){style, NULL}, NULL);
}

static void append_button(DupSuggestedKeys *self, const DupSuggestedKey *key)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < key->column_count; i++) {
        g_autofree char *title = dup_column_title(get_layout(self), key->columns[i]);
        g_string_append_printf(name, "%s%s", i > 0 ? " + " : "", title);
    }
    g_autofree char *verdict = dup_describe_key(key, get_profile(self)->rows);
    g_autofree char *tooltip = g_strdup_printf(_("Use %s as the key"), name->str);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), label_new(name->str, "name"));
    gtk_box_append(GTK_BOX(box),
                   label_new(verdict, dup_suggested_key_is_unique(key) ? "unique" : "nearly"));
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "tooltip-text", tooltip, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, verdict, -1);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(apply_key), self);
    gtk_flow_box_append(self->buttons, button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
}

static void show_keys(DupSuggestedKeys *self)
{
    const DupProfile *profile = get_profile(self);
    for (GtkFlowBoxChild *child; (child = gtk_flow_box_get_child_at_index(self->buttons, 0));)
        gtk_flow_box_remove(self->buttons, GTK_WIDGET(child));
    for (guint i = 0; profile && i < profile->keys->len; i++)
        append_button(self, key_at(self, (int)i));
    gtk_widget_set_visible(self->none, profile && profile->keys->len == 0);
    mark_key_in_force(DUP_VIEW(self));
}

static void dup_suggested_keys_constructed(GObject *object)
{
    DupSuggestedKeys *self = DUP_SUGGESTED_KEYS(object);
    g_signal_connect_object(dup_profiler_for_document(dup_view_get_document(self)), "changed",
                            G_CALLBACK(show_keys), self, G_CONNECT_SWAPPED);
    show_keys(self);
    G_OBJECT_CLASS(dup_suggested_keys_parent_class)->constructed(object);
}

static void dup_suggested_keys_class_init(DupSuggestedKeysClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_suggested_keys_constructed;
    DUP_VIEW_CLASS(class)->settings_changed = mark_key_in_force;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                DUP_RESOURCE_PATH "/suggested-keys.ui");
    gtk_widget_class_bind_template_child(widget_class, DupSuggestedKeys, buttons);
    gtk_widget_class_bind_template_child(widget_class, DupSuggestedKeys, none);
    gtk_widget_class_bind_template_child(widget_class, DupSuggestedKeys, proviso);
}

static void dup_suggested_keys_init(DupSuggestedKeys *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
