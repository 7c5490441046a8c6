/* Connects a view's grid and buttons to its subclass, its document and its review. */
#include "config.h"

#include "app/rows/grid-view.h"

#include "app/message.h"

#include <glib/gi18n-lib.h>

G_DEFINE_ABSTRACT_TYPE(DupGridView, dup_grid_view, DUP_TYPE_VIEW)

static DupGridViewClass *class_of(DupGridView *self)
{
    return G_TYPE_INSTANCE_GET_CLASS(self, DUP_TYPE_GRID_VIEW, DupGridViewClass);
}

void dup_grid_view_class_set_up(gpointer class, const char *template, const DupViewAction *actions)
{
    g_type_ensure(DUP_TYPE_GRID);
    gtk_widget_class_set_template_from_resource(class, template);
    gtk_widget_class_bind_template_child(class, DupGridView, grid);
    gtk_widget_class_bind_template_child(class, DupGridView, menu);
    gtk_widget_class_bind_template_child(class, DupGridView, pages);
    gtk_widget_class_bind_template_child(class, DupGridView, status);
    gtk_widget_class_bind_template_child(class, DupGridView, spinner);
    for (; actions->name; actions++)
        gtk_widget_class_install_action(class, actions->name, NULL,
                                        (GtkWidgetActionActivateFunc)actions->activate);
}

void dup_grid_view_set_filter(gpointer view, const char *name)
{
    g_simple_action_set_state(DUP_GRID_VIEW(view)->filter_action, g_variant_new_string(name));
}

static void on_filter_chosen(GSimpleAction *action, GVariant *name, gpointer self)
{
    g_simple_action_set_state(action, name);
    class_of(self)->filter_chosen(self, g_variant_get_string(name, NULL));
}

void dup_grid_view_set_up(gpointer view)
{
    DupGridView *self = view;
    const GActionEntry entry = {"show", NULL, "s", "'all'", on_filter_chosen};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), &entry, 1, self);
    self->filter_action = G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(group), "show"));
    gtk_widget_insert_action_group(view, "filter", G_ACTION_GROUP(group));
    gtk_widget_init_template(view);
}

const DupChoices *dup_grid_view_get_choices(gpointer view, DupResult *result)
{
    gboolean is_current = result == dup_document_get_result(dup_view_get_document(view));
    return is_current ? dup_review_get_choices(DUP_GRID_VIEW(view)->review) : NULL;
}

void dup_grid_view_show_placeholder(gpointer view, DupPlaceholder placeholder)
{
    GtkStack *pages = DUP_GRID_VIEW(view)->pages;
    gtk_stack_set_visible_child_name(pages, placeholder.title ? "placeholder" : "grid");
    if (!placeholder.title)
        return;
    AdwStatusPage *page = ADW_STATUS_PAGE(gtk_stack_get_visible_child(pages));
    adw_status_page_set_icon_name(page, placeholder.icon);
    adw_status_page_set_title(page, placeholder.title);
    dup_explain_on_page(page, placeholder.description ? placeholder.description : "");

    GtkWidget *button = adw_status_page_get_child(page);
    gtk_widget_set_visible(button, placeholder.button != NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), placeholder.action);
    if (placeholder.button)
        gtk_button_set_label(GTK_BUTTON(button), placeholder.button);
}

DupPlaceholder dup_placeholder_for_no_groups(DupResult *result)
{
    const DupSummary *summary = dup_result_summary(result);
    if (summary->repeats == 0)
        return (DupPlaceholder){
            "object-select-symbolic", _("No Repeats"),
            _("Choose fewer key columns, or looser matching, to find near copies.")};
    if (!summary->proven)
        return (DupPlaceholder){
            "dialog-question-symbolic", _("Flags Not Confirmed"),
            _("A Bloom filter tells that a row was probably seen before, but not where. A second "
              "reading confirms each flag and finds its original."),
            _("Confirm Exactly"), "flags.confirm"};
    return (DupPlaceholder){"document-open-recent-symbolic", _("No Groups in This File"),
                            _("The original of every repeat is in an earlier file.")};
}

static void on_review_changed(DupGridView *self)
{
    dup_grid_refresh(self->grid);
    class_of(self)->review_changed(self);
}

static gboolean dup_grid_view_grab_focus(GtkWidget *widget)
{
    GtkWidget *grid = GTK_WIDGET(DUP_GRID_VIEW(widget)->grid);
    return gtk_widget_get_mapped(grid) && gtk_widget_grab_focus(grid);
}

static void dup_grid_view_constructed(GObject *object)
{
    DupGridView *self = DUP_GRID_VIEW(object);
    DupDocument *document = dup_view_get_document(self);
    dup_grid_set_source(self->grid, &class_of(self)->source, self, self->menu);
    self->review = dup_review_for_document(document);
    g_signal_connect_swapped(self->review, "changed", G_CALLBACK(on_review_changed), self);
    g_signal_connect_swapped(self->grid, "failed", G_CALLBACK(dup_document_fail), document);
    G_OBJECT_CLASS(dup_grid_view_parent_class)->constructed(object);
}

static void dup_grid_view_dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(DUP_GRID_VIEW(object)->review, object);
    G_OBJECT_CLASS(dup_grid_view_parent_class)->dispose(object);
}

static void dup_grid_view_class_init(DupGridViewClass *class)
{
    G_OBJECT_CLASS(class)->constructed = dup_grid_view_constructed;
    G_OBJECT_CLASS(class)->dispose = dup_grid_view_dispose;
    GTK_WIDGET_CLASS(class)->grab_focus = dup_grid_view_grab_focus;
}

static void dup_grid_view_init(DupGridView *self)
{
}
