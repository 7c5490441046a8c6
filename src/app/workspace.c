/* Puts the parts in their places, and shows why a file could not be opened. */
#include "config.h"

#include "app/workspace.h"

#include "app/figures/columns-view.h"
#include "app/figures/memory-view.h"
#include "app/figures/partitions-view.h"
#include "app/mend.h"
#include "app/message.h"
#include "app/notices.h"
#include "app/rows/groups-view.h"
#include "app/rows/rows-view.h"
#include "app/sidebar.h"
#include "app/summary-bar.h"

#include <glib/gi18n-lib.h>

struct _DupWorkspace {
    DupView parent;
    DupSidebar *sidebar;

    GtkBox *panes;
    GtkStack *pages;
    GtkSpinner *spinner;
    AdwStatusPage *failure;
    GtkButton *mend_button;
    GtkBox *heading;
    GtkStack *views;
};

G_DEFINE_FINAL_TYPE(DupWorkspace, dup_workspace, DUP_TYPE_VIEW)

static void show_failure(DupWorkspace *self, const GError *error)
{
    DupDocument *document = dup_view_get_document(self);
    gboolean is_choice = g_error_matches(error, DUP_ERROR, DUP_ERROR_TABLE);
    adw_status_page_set_title(self->failure,
                              is_choice ? _("Choose a Table") : _("Cannot Read This File"));
    adw_status_page_set_icon_name(self->failure,
                                  is_choice ? "view-list-symbolic" : "dialog-warning-symbolic");
    dup_explain_on_page(self->failure, error->message);
    dup_mend_offer(dup_mend_for(document, error), self->mend_button);
}

static void show_state(DupView *view)
{
    DupWorkspace *self = DUP_WORKSPACE(view);
    DupDocument *document = dup_view_get_document(self);
    const GError *error = dup_document_get_error(document);
    gboolean has_table = dup_document_get_input(document) != NULL;
    if (error && !has_table)
        show_failure(self, error);
    gtk_spinner_set_spinning(self->spinner, !has_table && !error);
    gtk_stack_set_visible_child_name(self->pages, has_table ? "table"
                                                  : error   ? "failure"
                                                            : "opening");
}

/* Another file starts at its rows, but the same one read differently stays in its view. */
static void show_input(DupView *view)
{
    if (!dup_document_get_input(dup_view_get_document(view)))
        gtk_stack_set_visible_child_name(DUP_WORKSPACE(view)->views, "rows");
}

static void turn_to_rows(DupWorkspace *self)
{
    gtk_stack_set_visible_child_name(self->views, "rows");
}

static void turn_to_groups(DupWorkspace *self)
{
    gtk_stack_set_visible_child_name(self->views, "groups");
}

void dup_workspace_show_view(DupWorkspace *self, const char *name)
{
    gtk_stack_set_visible_child_name(self->views, name);
    GtkWidget *view = gtk_stack_get_visible_child(self->views);
    if (!gtk_widget_get_focus_child(view) && !gtk_widget_grab_focus(view))
        gtk_widget_child_focus(view, GTK_DIR_TAB_FORWARD);
}

void dup_workspace_edit(DupWorkspace *self, const char *option)
{
    gtk_widget_set_visible(GTK_WIDGET(self->sidebar), TRUE);
    dup_sidebar_edit(self->sidebar, option);
}

GtkWidget *dup_workspace_get_sidebar(DupWorkspace *self)
{
    return GTK_WIDGET(self->sidebar);
}

static void dup_workspace_constructed(GObject *object)
{
    DupWorkspace *self = DUP_WORKSPACE(object);
    DupDocument *document = dup_view_get_document(self);
    const struct {
        GType type;
        const char *name;
        const char *title;
    } views[] = {
        {DUP_TYPE_ROWS_VIEW, "rows", _("Rows")},
        {DUP_TYPE_GROUPS_VIEW, "groups", _("Groups")},
        {DUP_TYPE_PARTITIONS_VIEW, "partitions", _("Partitions")},
        {DUP_TYPE_COLUMNS_VIEW, "columns", _("Columns")},
        {DUP_TYPE_MEMORY_VIEW, "memory", _("Memory")},
    };
    /* Before the views connect, so that each is on the screen when it hears these. */
    g_signal_connect_swapped(document, "show-row", G_CALLBACK(turn_to_rows), self);
    g_signal_connect_swapped(document, "show-partition", G_CALLBACK(turn_to_rows), self);
    g_signal_connect_swapped(document, "show-group", G_CALLBACK(turn_to_groups), self);

    self->sidebar = dup_view_new(DUP_TYPE_SIDEBAR, document);
    gtk_box_prepend(self->panes, GTK_WIDGET(self->sidebar));
    gtk_box_append(self->heading, dup_view_new(DUP_TYPE_SUMMARY_BAR, document));
    gtk_box_append(self->heading, dup_view_new(DUP_TYPE_NOTICES, document));
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++)
        gtk_stack_add_titled(self->views, dup_view_new(views[i].type, document), views[i].name,
                             views[i].title);
    G_OBJECT_CLASS(dup_workspace_parent_class)->constructed(object);
}

static void dup_workspace_class_init(DupWorkspaceClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_workspace_constructed;
    DUP_VIEW_CLASS(class)->input_changed = show_input;
    DUP_VIEW_CLASS(class)->state_changed = show_state;
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/workspace.ui");
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, panes);
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, pages);
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, spinner);
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, failure);
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, mend_button);
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, heading);
    gtk_widget_class_bind_template_child(widget_class, DupWorkspace, views);
}

static void dup_workspace_init(DupWorkspace *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
