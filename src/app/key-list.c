/* The list holds a GtkStringObject for each column, which knows the column's index. Only the rows
 * that are bound have widgets, and they are brought up to date together. */
#include "config.h"

#include "app/key-list.h"

#include "app/column-title.h"
#include "app/figures/profiler.h"
#include "input/columns.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

/* A long list keeps at least this height, and ends in half a row to show that it scrolls. */
#define LEAST_HEIGHT 126
#define ROW_HEIGHT 28

struct _DupKeyList {
    DupView parent;
    GListStore *columns;
    gboolean *ticked; /* for each column */
    GPtrArray *bound; /* GtkListItem */
    gboolean is_showing;

    GtkWidget *clear_button;
    GtkSearchEntry *search;
    GtkFilterListModel *matches;
    GtkStack *pages;
    GtkScrolledWindow *scroller;
    GtkLabel *caption;
};

G_DEFINE_FINAL_TYPE(DupKeyList, dup_key_list, DUP_TYPE_VIEW)

static guint column_index(gpointer column)
{
    return GPOINTER_TO_UINT(g_object_get_data(column, "index"));
}

static const DupLayout *get_layout(DupKeyList *self)
{
    DupInput *input = dup_document_get_input(dup_view_get_document(self));
    return input ? dup_input_layout(input) : NULL;
}

static char *describe_share(DupKeyList *self, guint index)
{
    DupProfile *profile =
        dup_profiler_get_profile(dup_profiler_for_document(dup_view_get_document(self)));
    if (!profile || index >= profile->column_count)
        return g_strdup("");
    guint64 distinct = MIN(profile->columns[index].distinct, profile->rows);
    DupFigure share = dup_format_share(distinct, profile->rows);
    gboolean is_bound = share.text[0] == '<' || share.text[0] == '>';
    return g_strconcat(profile->estimated && !is_bound ? "~" : "", share.text, NULL);
}

static void show_row(GtkListItem *item, DupKeyList *self)
{
    guint index = column_index(gtk_list_item_get_item(item));
    GtkWidget *check = gtk_list_item_get_child(item);
    g_autofree char *share = describe_share(self, index);
    self->is_showing = TRUE;
    gtk_check_button_set_active(GTK_CHECK_BUTTON(check), self->ticked[index]);
    self->is_showing = FALSE;
    gtk_inscription_set_text(g_object_get_data(G_OBJECT(item), "share"), share);
}

static void show_rows(DupKeyList *self)
{
    g_ptr_array_foreach(self->bound, (GFunc)show_row, self);
}

static void show_profile(DupKeyList *self, DupProfiler *profiler)
{
    gtk_label_set_text(self->caption, dup_profiler_get_profile(profiler)
                                          ? _("The percentage is the share of distinct values.")
                                      : dup_profiler_is_running(profiler)
                                          ? _("Counting each column’s values…")
                                          : "");
    show_rows(self);
}

static void apply_ticks(DupKeyList *self)
{
    DupDocument *document = dup_view_get_document(self);
    const DupLayout *layout = get_layout(self);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; layout && i < layout->column_count; i++) {
        g_autofree char *name = self->ticked[i] ? dup_columns_name(layout, i) : NULL;
        if (name)
            g_strv_builder_add(builder, name);
    }
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    DupSettings settings = *dup_document_get_settings(document);
    settings.keys = keys;
    dup_document_set_settings(document, &settings);
}

static void on_toggled(GtkCheckButton *check, GtkListItem *item)
{
    DupKeyList *self = g_object_get_data(G_OBJECT(item), "list");
    if (self->is_showing)
        return;
    self->ticked[column_index(gtk_list_item_get_item(item))] = gtk_check_button_get_active(check);
    apply_ticks(self);
}

static void on_clear(DupKeyList *self)
{
    memset(self->ticked, 0,
           g_list_model_get_n_items(G_LIST_MODEL(self->columns)) * sizeof(gboolean));
    apply_ticks(self);
}

/* Enter in the search ticks the first match, and makes way for the next search. */
static void on_search_activate(DupKeyList *self)
{
    g_autoptr(GObject) column = g_list_model_get_item(G_LIST_MODEL(self->matches), 0);
    if (!column || !*gtk_editable_get_text(GTK_EDITABLE(self->search)))
        return;
    self->ticked[column_index(column)] ^= TRUE;
    apply_ticks(self);
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}

/* The entry takes Escape for itself, so with nothing to clear it hands the key on. */
static void on_stop_search(DupKeyList *self)
{
    if (*gtk_editable_get_text(GTK_EDITABLE(self->search)))
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    else
        gtk_widget_activate_action(GTK_WIDGET(self), "win.cancel", NULL);
}

static void on_matches_changed(DupKeyList *self)
{
    gboolean any = g_list_model_get_n_items(G_LIST_MODEL(self->matches)) > 0 || !get_layout(self);
    gtk_stack_set_visible_child_name(self->pages, any ? "list" : "none");
}

/* The arrow keys move within the list. Tab would stop at each of a thousand columns. */
static gboolean on_key_pressed(DupKeyList *self, guint key, guint code, GdkModifierType modifiers)
{
    if (key == GDK_KEY_ISO_Left_Tab)
        return gtk_widget_grab_focus(GTK_WIDGET(self->search));
    return key == GDK_KEY_Tab &&
           gtk_widget_activate_action(GTK_WIDGET(self), "sidebar.edit", "s", "partition");
}

/* Setting a tooltip asks the display where the pointer is, which is too slow for every row. */
static gboolean show_whole_name(GtkInscription *name, int x, int y, gboolean by_keyboard,
                                GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, gtk_inscription_get_text(name));
    return TRUE;
}

/* Inscriptions cost nothing to measure, which counts when a wide table fills the list. */
static void on_setup(DupKeyList *self, GtkListItem *item)
{
    GtkWidget *name = g_object_new(GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                                   GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    GtkWidget *share = g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "min-chars", 6, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *check = gtk_check_button_new();
    gtk_widget_add_css_class(share, "share");
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), share);
    gtk_check_button_set_child(GTK_CHECK_BUTTON(check), box);
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), item);
    gtk_widget_set_has_tooltip(check, TRUE);
    g_signal_connect_swapped(check, "query-tooltip", G_CALLBACK(show_whole_name), name);
    gtk_list_item_set_child(item, check);
    gtk_list_item_set_activatable(item, FALSE);
    g_object_set_data(G_OBJECT(item), "list", self);
    g_object_set_data(G_OBJECT(item), "name", name);
    g_object_set_data(G_OBJECT(item), "share", share);
}

static void on_bind(DupKeyList *self, GtkListItem *item)
{
    const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));
    GtkWidget *check = gtk_list_item_get_child(item);
    gtk_inscription_set_text(g_object_get_data(G_OBJECT(item), "name"), name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    g_ptr_array_add(self->bound, item);
    show_row(item, self);
}

static void on_unbind(DupKeyList *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->bound, item);
}

static void show_settings(DupView *view)
{
    DupKeyList *self = DUP_KEY_LIST(view);
    const char *const *keys =
        (const char *const *)dup_document_get_settings(dup_view_get_document(self))->keys;
    const DupLayout *layout = get_layout(self);
    gtk_widget_set_visible(self->clear_button, keys && keys[0]);
    if (!layout)
        return;
    memset(self->ticked, 0, layout->column_count * sizeof(gboolean));
    /* One by one, so that a column that has gone does not hide the others. */
    for (; keys && *keys; keys++) {
        const char *names[] = {*keys, NULL};
        g_autoptr(GArray) found = dup_columns_find_all(layout, names, NULL);
        for (guint i = 0; found && i < found->len; i++)
            self->ticked[g_array_index(found, guint, i)] = TRUE;
    }
    show_rows(self);
}

static void show_input(DupView *view)
{
    DupKeyList *self = DUP_KEY_LIST(view);
    const DupLayout *layout = get_layout(self);
    guint count = layout ? layout->column_count : 0;
    gtk_scrolled_window_set_min_content_height(self->scroller,
                                               MIN((int)MAX(count, 1) * ROW_HEIGHT, LEAST_HEIGHT));
    g_list_store_remove_all(self->columns);
    g_autofree char *hint = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Search %s column", "Search %s columns", count),
        dup_format_count(count).text);
    g_object_set(self->search, "text", "", "placeholder-text", count > 0 ? hint : "", NULL);
    g_free(self->ticked);
    self->ticked = g_new0(gboolean, count + 1);

    g_autoptr(GPtrArray) columns = g_ptr_array_new_full(count, g_object_unref);
    for (guint i = 0; i < count; i++) {
        g_autofree char *title = dup_column_title(layout, i);
        GtkStringObject *column = gtk_string_object_new(title);
        g_object_set_data(G_OBJECT(column), "index", GUINT_TO_POINTER(i));
        g_ptr_array_add(columns, column);
    }
    g_list_store_splice(self->columns, 0, 0, columns->pdata, count);
}

static gboolean dup_key_list_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(DUP_KEY_LIST(widget)->search));
}

static void dup_key_list_constructed(GObject *object)
{
    DupKeyList *self = DUP_KEY_LIST(object);
    gtk_filter_list_model_set_model(self->matches, G_LIST_MODEL(self->columns));
    g_signal_connect_object(dup_profiler_for_document(dup_view_get_document(self)), "changed",
                            G_CALLBACK(show_profile), self, G_CONNECT_SWAPPED);
    G_OBJECT_CLASS(dup_key_list_parent_class)->constructed(object);
}

static void dup_key_list_finalize(GObject *object)
{
    DupKeyList *self = DUP_KEY_LIST(object);
    g_object_unref(self->columns);
    g_ptr_array_unref(self->bound);
    g_free(self->ticked);
    G_OBJECT_CLASS(dup_key_list_parent_class)->finalize(object);
}

static void dup_key_list_class_init(DupKeyListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_key_list_constructed;
    G_OBJECT_CLASS(class)->finalize = dup_key_list_finalize;
    widget_class->grab_focus = dup_key_list_grab_focus;
    DUP_VIEW_CLASS(class)->input_changed = show_input;
    DUP_VIEW_CLASS(class)->settings_changed = show_settings;
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/key-list.ui");
    gtk_widget_class_bind_template_child(widget_class, DupKeyList, clear_button);
    gtk_widget_class_bind_template_child(widget_class, DupKeyList, search);
    gtk_widget_class_bind_template_child(widget_class, DupKeyList, matches);
    gtk_widget_class_bind_template_child(widget_class, DupKeyList, pages);
    gtk_widget_class_bind_template_child(widget_class, DupKeyList, scroller);
    gtk_widget_class_bind_template_child(widget_class, DupKeyList, caption);
    gtk_widget_class_bind_template_callback(widget_class, on_clear);
    gtk_widget_class_bind_template_callback(widget_class, on_stop_search);
    gtk_widget_class_bind_template_callback(widget_class, on_search_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_matches_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_unbind);
}

static void dup_key_list_init(DupKeyList *self)
{
    self->columns = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    self->bound = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
