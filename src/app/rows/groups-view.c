/* The groups are sorted and compared only while the view is on the screen. The last list stays
 * there until the next is ready, but decisions are taken only on the document's current result. */
#include "config.h"

#include "app/rows/groups-view.h"

#include "app/job.h"
#include "app/message.h"
#include "app/rows/group-list.h"
#include "app/rows/group-notes.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

struct _DupGroupsView {
    DupGridView base;
    DupGroupList *list;
    DupShow show;
    DupJob *job;
    guint64 target; /* the row to go to once there is a list, or DUP_NO_ROW */

    GtkWidget *tools;
    GtkWidget *footer;
    GtkLabel *all_count;
    GtkLabel *conflict_count;
    GtkLabel *identical_count;
};

G_DEFINE_FINAL_TYPE(DupGroupsView, dup_groups_view, DUP_TYPE_GRID_VIEW)

static const char *const show_names[DUP_SHOW_COUNT] = {"all", "conflicts", "identical"};

static DupResult *shown_result(DupGroupsView *self)
{
    return self->list ? dup_groups_result(self->list->groups) : NULL;
}

static DupResult *current_result(DupGroupsView *self)
{
    return dup_document_get_result(dup_view_get_document(self));
}

static guint64 row_at(gpointer owner, guint64 position)
{
    DupGroupsView *self = owner;
    return dup_group_list_at(self->list, self->show, position).row;
}

static void describe(gpointer owner, DupLine *line)
{
    DupGroupsView *self = owner;
    DupGroupFacts facts = {self->base.grid, self->list->groups, self->list->conflicts,
                           dup_grid_view_get_choices(self, shown_result(self))};
    dup_note_group_line(line, dup_group_list_at(self->list, self->show, line->position).number,
                        &facts);
}

static DupGroupPlace cursor_place(DupGroupsView *self)
{
    if (dup_grid_get_count(self->base.grid) == 0)
        return (DupGroupPlace){.leader = DUP_NO_ROW, .row = DUP_NO_ROW};
    return dup_group_list_at(self->list, self->show, dup_grid_get_cursor(self->base.grid));
}

/* NULL while no decision can be taken. The rows of a changed file can no longer be seen. */
static const DupChoices *open_choices(DupGroupsView *self)
{
    if (!self->list || dup_document_file_has_changed(dup_view_get_document(self)))
        return NULL;
    return dup_grid_view_get_choices(self, shown_result(self));
}

static char *describe_progress(DupGroupsView *self, DupGroupPlace place)
{
    const GError *problem = dup_review_get_problem(self->base.review);
    if (problem) {
        g_autofree char *cause = dup_reword_message(problem->message);
        return open_choices(self) ? g_strdup_printf(_("Decisions are not being saved. %s"), cause)
                                  : g_steal_pointer(&cause);
    }
    if (place.leader == DUP_NO_ROW)
        return NULL;

    const DupChoices *choices = dup_grid_view_get_choices(self, shown_result(self));
    guint64 decided = choices ? dup_choices_count(choices, shown_result(self)) : 0;
    DupFigure ordinal = dup_format_count(place.ordinal + 1);
    DupFigure count = dup_format_count(dup_group_list_count_groups(self->list, self->show));
    if (decided == 0)
        return g_strdup_printf(_("Group %s of %s"), ordinal.text, count.text);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Group %s of %s · %s decision",
                                       "Group %s of %s · %s decisions", decided),
                           ordinal.text, count.text, dup_format_count(decided).text);
}

static void update_controls(DupGroupsView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    DupGroupPlace place = cursor_place(self);
    const DupChoices *choices = open_choices(self);
    gboolean is_open = choices && dup_choices_apply(shown_result(self), place.leader);
    gboolean is_decided =
        is_open && dup_choices_get(choices, shown_result(self), place.leader) != DUP_UNDECIDED;
    gtk_widget_action_set_enabled(widget, "view.keep", is_open && place.row != DUP_NO_ROW);
    gtk_widget_action_set_enabled(widget, "view.keep-all", is_open);
    gtk_widget_action_set_enabled(widget, "view.forget", is_decided);
    gtk_widget_action_set_enabled(widget, "view.undo", choices && dup_choices_can_undo(choices));
    gtk_widget_action_set_enabled(widget, "view.redo", choices && dup_choices_can_redo(choices));
    gtk_widget_action_set_enabled(widget, "view.row", place.leader != DUP_NO_ROW);
    gtk_widget_action_set_enabled(widget, "view.next-difference", place.leader != DUP_NO_ROW);
    gtk_widget_action_set_enabled(widget, "view.next-undecided",
                                  choices && place.leader != DUP_NO_ROW);
    gtk_widget_action_set_enabled(widget, "view.previous-group", place.heading > 0);
    gtk_widget_action_set_enabled(widget, "view.next-group",
                                  place.end < dup_grid_get_count(self->base.grid));

    g_autofree char *status = describe_progress(self, place);
    GtkWidget *label = GTK_WIDGET(self->base.status);
    gboolean has_problem = dup_review_get_problem(self->base.review) != NULL;
    gtk_label_set_text(self->base.status, status);
    gtk_widget_set_tooltip_text(label, has_problem ? status : NULL);
    (has_problem ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(label, "error");
    gtk_spinner_set_spinning(self->base.spinner, self->job != NULL);
}

static DupPlaceholder choose_placeholder(DupGroupsView *self)
{
    DupResult *result = current_result(self);
    if (!result && dup_document_get_state(dup_view_get_document(self)) == DUP_STATE_CHECKING)
        return (DupPlaceholder){"view-list-symbolic", _("Checking…"),
                                _("Rows that share a key will stand together here.")};
    if (!result)
        return (DupPlaceholder){"view-list-symbolic", _("Not Checked Yet"),
                                _("Rows that share a key will stand together here."), _("Check"),
                                "win.check"};
    if (dup_row_set_count(dup_result_rows(result, DUP_KIND_LEADER)) == 0)
        return dup_placeholder_for_no_groups(result);
    if (!self->list || dup_group_list_count_groups(self->list, self->show) > 0)
        return (DupPlaceholder){0};
    if (self->show == DUP_SHOW_CONFLICTS)
        return (DupPlaceholder){"object-select-symbolic", _("No Conflicts"),
                                _("In every group, the rows are identical copies.")};
    return (DupPlaceholder){"dialog-information-symbolic", _("No Identical Groups"),
                            _("In every group, the rows share a key but differ elsewhere.")};
}

static void show_state(DupView *view)
{
    DupGroupsView *self = DUP_GROUPS_VIEW(view);
    const DupGroupList *list = self->list;
    GtkLabel *counts[] = {self->all_count, self->conflict_count, self->identical_count};
    for (DupShow show = 0; show < DUP_SHOW_COUNT; show++) {
        gboolean is_known = list && (show == DUP_SHOW_ALL || list->conflicts);
        gtk_label_set_text(counts[show],
                           is_known ? dup_format_count(dup_group_list_count_groups(list, show)).text
                                    : "…");
    }
    g_simple_action_set_enabled(self->base.filter_action, list && list->conflicts);
    gtk_widget_set_visible(self->tools, list || self->job);
    gtk_widget_set_visible(self->footer, list || self->job);
    dup_grid_view_show_placeholder(self, choose_placeholder(self));
    update_controls(self);
}

/* The cursor stays on its line if that is still listed. Takes `list`, which may be NULL. */
static void show_list(DupGroupsView *self, DupGroupList *list, DupShow show)
{
    DupGrid *grid = self->base.grid;
    DupGroupPlace place = cursor_place(self);
    dup_job_discard(self->list, dup_group_list_unref);
    self->list = list;
    self->show = show;
    dup_grid_view_set_filter(self, show_names[show]);
    if (list) {
        const DupSettings *settings = dup_result_settings(shown_result(self));
        dup_grid_show(grid, dup_result_index(shown_result(self)), settings->matching.verbatim,
                      dup_group_list_count_lines(list, show));
        dup_make_room_for_fates(grid);
        dup_grid_set_roles(grid, settings);
        gboolean on_heading = place.row == DUP_NO_ROW;
        guint64 position = dup_group_list_find(list, show, on_heading ? place.leader : place.row);
        if (position == DUP_NO_ROW)
            dup_grid_go_to(grid, 1);
        else
            dup_grid_follow(grid, position - on_heading);
    } else {
        dup_grid_show(grid, NULL, FALSE, 0);
    }
    show_state(DUP_VIEW(self));
}

/* A filter that hides the row gives way to it. */
static void go_to_row(DupGroupsView *self, guint64 row)
{
    gboolean is_ready = self->list && shown_result(self) == current_result(self);
    self->target = is_ready ? DUP_NO_ROW : row;
    if (!is_ready || dup_group_list_find(self->list, DUP_SHOW_ALL, row) == DUP_NO_ROW)
        return;
    if (dup_group_list_find(self->list, self->show, row) == DUP_NO_ROW)
        show_list(self, dup_group_list_ref(self->list), DUP_SHOW_ALL);
    dup_grid_go_to(self->base.grid, dup_group_list_find(self->list, self->show, row));
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static gpointer sort_groups(DupJob *job, gpointer result, GError **error)
{
    return dup_group_list_sort(result, dup_job_cancellable(job), error);
}

static gpointer compare_groups(DupJob *job, gpointer sorted, GError **error)
{
    return dup_group_list_compare(sorted, dup_job_cancellable(job), error);
}

static void catch_up(DupGroupsView *self);

static void on_listed(gpointer owner, gpointer list, const GError *error)
{
    DupGroupsView *self = owner;
    if (!list) {
        show_state(owner);
        dup_document_fail(dup_view_get_document(self), error);
        return;
    }
    /* The first step's list cannot be filtered yet. */
    gboolean is_compared = ((DupGroupList *)list)->conflicts != NULL;
    show_list(self, dup_group_list_ref(list), is_compared ? self->show : DUP_SHOW_ALL);
    go_to_row(self, self->target);
    catch_up(self);
}

static void catch_up(DupGroupsView *self)
{
    static const DupJobSteps sorting = {.run = sort_groups,
                                        .done = on_listed,
                                        .free_data = (GDestroyNotify)dup_result_unref,
                                        .free_result = dup_group_list_unref};
    static const DupJobSteps comparing = {.run = compare_groups,
                                          .done = on_listed,
                                          .free_data = dup_group_list_unref,
                                          .free_result = dup_group_list_unref};
    DupResult *result = current_result(self);
    if (self->job || !gtk_widget_get_mapped(GTK_WIDGET(self)) || !result ||
        dup_row_set_count(dup_result_rows(result, DUP_KIND_LEADER)) == 0)
        return;
    if (result != shown_result(self))
        dup_job_start(&self->job, &sorting, self, dup_result_ref(result));
    else if (!self->list->conflicts)
        dup_job_start(&self->job, &comparing, self, dup_group_list_ref(self->list));
    show_state(DUP_VIEW(self));
}

static void on_result_changed(DupView *view)
{
    DupGroupsView *self = DUP_GROUPS_VIEW(view);
    self->target = DUP_NO_ROW;
    dup_job_cancel(&self->job);
    catch_up(self);
    if (!self->job)
        show_list(self, NULL, DUP_SHOW_ALL);
}

static void on_filter_chosen(DupGridView *view, const char *name)
{
    DupGroupsView *self = DUP_GROUPS_VIEW(view);
    for (DupShow show = 0; show < DUP_SHOW_COUNT; show++)
        if (g_str_equal(show_names[show], name))
            show_list(self, dup_group_list_ref(self->list), show);
}

static void on_review_changed(DupGridView *view)
{
    update_controls(DUP_GROUPS_VIEW(view));
}

static void go_to_next_group(DupGroupsView *self)
{
    guint64 end = cursor_place(self).end;
    if (end < dup_grid_get_count(self->base.grid))
        dup_grid_go_to(self->base.grid, end + 1);
}

static void go_to_previous_group(DupGroupsView *self)
{
    guint64 before = cursor_place(self).heading - 1;
    dup_grid_go_to(self->base.grid, dup_group_list_at(self->list, self->show, before).heading + 1);
}

/* Looks from the next group on, and goes round at the end. */
static void go_to_undecided_group(DupGroupsView *self)
{
    guint64 count = dup_grid_get_count(self->base.grid);
    DupGroupPlace place = cursor_place(self);
    for (guint64 left = dup_group_list_count_groups(self->list, self->show); left > 0; left--) {
        place = dup_group_list_at(self->list, self->show, place.end % count);
        if (dup_choices_get(open_choices(self), shown_result(self), place.leader) ==
            DUP_UNDECIDED) {
            dup_grid_go_to(self->base.grid, place.heading + 1);
            return;
        }
    }
    gtk_widget_activate_action(GTK_WIDGET(self), "win.tell", "s",
                               _("Every group shown is decided"));
}

/* The kept row has no differences of its own, so it goes by those of its heading. */
static void go_to_next_difference(DupGroupsView *self)
{
    DupGrid *grid = self->base.grid;
    const DupLine *line = dup_grid_get_line(grid, dup_grid_get_cursor(grid));
    if (!line->highlights)
        line = dup_grid_get_line(grid, cursor_place(self).heading);
    guint count = line->column_count + 1;
    for (guint step = 1; step <= count; step++) {
        guint column = (dup_grid_get_cursor_column(grid) + step) % count;
        if (dup_line_is_highlighted(line, column)) {
            dup_grid_go_to_column(grid, column);
            return;
        }
    }
}

static void choose(DupGroupsView *self, guint64 survivor)
{
    guint64 leader = cursor_place(self).leader;
    if (open_choices(self) && dup_choices_apply(shown_result(self), leader))
        dup_review_choose(self->base.review, (DupChoice){leader, survivor});
}

static void keep_row(DupGroupsView *self)
{
    guint64 row = cursor_place(self).row;
    if (row != DUP_NO_ROW)
        choose(self, row);
}

static void keep_row_and_go_on(DupGroupsView *self)
{
    keep_row(self);
    go_to_next_group(self);
}

static void keep_all_and_go_on(DupGroupsView *self)
{
    choose(self, DUP_KEEP_ALL);
    go_to_next_group(self);
}

static void forget_choice(DupGroupsView *self)
{
    choose(self, DUP_UNDECIDED);
}

static void undo(DupGroupsView *self)
{
    go_to_row(self, dup_review_undo(self->base.review));
}

static void redo(DupGroupsView *self)
{
    go_to_row(self, dup_review_redo(self->base.review));
}

static void show_row(DupGroupsView *self)
{
    DupGroupPlace place = cursor_place(self);
    dup_document_show_row(dup_view_get_document(self),
                          place.row != DUP_NO_ROW ? place.row : place.leader);
}

static void dup_groups_view_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dup_groups_view_parent_class)->map(widget);
    catch_up(DUP_GROUPS_VIEW(widget));
    gtk_widget_grab_focus(widget); /* so that the keys for deciding work at once */
}

static void dup_groups_view_constructed(GObject *object)
{
    g_signal_connect_swapped(dup_view_get_document(object), "show-group", G_CALLBACK(go_to_row),
                             object);
    G_OBJECT_CLASS(dup_groups_view_parent_class)->constructed(object);
}

static void dup_groups_view_dispose(GObject *object)
{
    DupGroupsView *self = DUP_GROUPS_VIEW(object);
    dup_job_cancel(&self->job);
    G_OBJECT_CLASS(dup_groups_view_parent_class)->dispose(object);
    dup_job_discard(g_steal_pointer(&self->list), dup_group_list_unref);
}

static void dup_groups_view_class_init(DupGroupsViewClass *class)
{
    static const DupViewAction actions[] = {
        {"view.keep", G_CALLBACK(keep_row_and_go_on)},
        {"view.keep-all", G_CALLBACK(keep_all_and_go_on)},
        {"view.forget", G_CALLBACK(forget_choice)},
        {"view.undo", G_CALLBACK(undo)},
        {"view.redo", G_CALLBACK(redo)},
        {"view.row", G_CALLBACK(show_row)},
        {"view.next-group", G_CALLBACK(go_to_next_group)},
        {"view.next-undecided", G_CALLBACK(go_to_undecided_group)},
        {"view.previous-group", G_CALLBACK(go_to_previous_group)},
        {"view.next-difference", G_CALLBACK(go_to_next_difference)},
        {NULL},
    };
    G_OBJECT_CLASS(class)->constructed = dup_groups_view_constructed;
    G_OBJECT_CLASS(class)->dispose = dup_groups_view_dispose;
    DUP_VIEW_CLASS(class)->input_changed = on_result_changed;
    DUP_VIEW_CLASS(class)->result_changed = on_result_changed;
    DUP_VIEW_CLASS(class)->state_changed = show_state;
    class->parent_class.source = (DupGridSource){row_at, describe};
    class->parent_class.filter_chosen = on_filter_chosen;
    class->parent_class.review_changed = on_review_changed;

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->map = dup_groups_view_map;
    dup_grid_view_class_set_up(class, DUP_RESOURCE_PATH "/groups-view.ui", actions);
    gtk_widget_class_bind_template_child(widget_class, DupGroupsView, tools);
    gtk_widget_class_bind_template_child(widget_class, DupGroupsView, footer);
    gtk_widget_class_bind_template_child(widget_class, DupGroupsView, all_count);
    gtk_widget_class_bind_template_child(widget_class, DupGroupsView, conflict_count);
    gtk_widget_class_bind_template_child(widget_class, DupGroupsView, identical_count);
    gtk_widget_class_bind_template_callback(widget_class, keep_row);
    gtk_widget_class_bind_template_callback(widget_class, update_controls);
}

static void dup_groups_view_init(DupGroupsView *self)
{
    dup_grid_view_set_up(self);
}
