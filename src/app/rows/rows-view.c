/* Any change to the table or the filters builds a new listing on a worker. The old one stays on the
 * screen until then, and holds its own result, so what is shown is always consistent. */
#include "config.h"

#include "app/rows/rows-view.h"

#include "app/job.h"
#include "app/rows/row-notes.h"
#include "output/format.h"
#include "review/search.h"

#include <glib/gi18n-lib.h>

#define FIRST_PREVIEW_ROWS 300
#define PREVIEW_GROWTH 8

struct _DupRowsView {
    DupGridView base;
    DupFilter filter;
    guint64 rows_wanted;
    DupListing *listing; /* NULL until the first one of this input is built */
    DupFinder *finder;   /* for its text */
    DupJob *job;
    guint64 target;    /* the row to go to once the job is done, or DUP_NO_ROW */
    guint64 came_from; /* the repeat whose original was last gone to, or DUP_NO_ROW */

    GtkEditable *search_entry;
    GtkEditable *row_entry;
    GtkWidget *partition_button;
    GtkLabel *partition_label;
};

G_DEFINE_FINAL_TYPE(DupRowsView, dup_rows_view, DUP_TYPE_GRID_VIEW)

static const char *const kind_names[] = {
    [DUP_ANY_KIND] = "all",
    [DUP_KIND_REPEAT] = "repeats",
    [DUP_KIND_GROUPED] = "groups",
    [DUP_KIND_IRREGULAR] = "irregular",
};

static DupResult *shown_result(DupRowsView *self)
{
    return self->listing ? self->listing->result : NULL;
}

static const DupChoices *shown_choices(DupRowsView *self)
{
    return dup_grid_view_get_choices(self, shown_result(self));
}

static guint64 row_at(gpointer owner, guint64 position)
{
    return dup_listing_row_at(DUP_ROWS_VIEW(owner)->listing, position);
}

static void describe(gpointer owner, DupLine *line)
{
    DupRowsView *self = owner;
    dup_note_row(line, shown_result(self), shown_choices(self));
    for (guint i = 0; self->finder && line->record && i < line->record->count; i++)
        if (dup_finder_matches(self->finder, line->record->cells[i].value))
            dup_line_highlight(line, i);
}

static guint64 cursor_row(DupRowsView *self)
{
    gboolean has_rows = dup_grid_get_count(self->base.grid) > 0;
    return has_rows ? row_at(self, dup_grid_get_cursor(self->base.grid)) : DUP_NO_ROW;
}

static guint64 cursor_original(DupRowsView *self)
{
    DupResult *result = shown_result(self);
    return result ? dup_find_original(result, shown_choices(self), cursor_row(self)) : DUP_NO_ROW;
}

static void update_actions(DupRowsView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    DupResult *result = shown_result(self);
    gboolean has_repeats = result && dup_row_set_count(self->listing->repeats) > 0;
    g_simple_action_set_enabled(self->base.filter_action, result != NULL);
    gtk_widget_action_set_enabled(widget, "view.next-repeat", has_repeats);
    gtk_widget_action_set_enabled(widget, "view.previous-repeat", has_repeats);
    gtk_widget_action_set_enabled(widget, "view.original", cursor_original(self) != DUP_NO_ROW);
    gtk_widget_action_set_enabled(widget, "view.back", self->came_from != DUP_NO_ROW);
    gtk_widget_action_set_enabled(
        widget, "view.group", result && dup_result_leader(result, cursor_row(self)) != DUP_NO_ROW);
}

static DupPlaceholder choose_placeholder(DupRowsView *self)
{
    const DupListing *listing = self->listing;
    if (!listing || dup_listing_count(listing) > 0)
        return (DupPlaceholder){0};
    const DupFilter *filter = &listing->filter;
    gboolean is_explained = dup_document_get_error(dup_view_get_document(self)) != NULL;
    if (listing->fault)
        return (DupPlaceholder){"dialog-warning-symbolic", _("Cannot Read the Rows"),
                                is_explained ? NULL : listing->fault->message};
    if (dup_row_index_count(listing->index) == 0)
        return (DupPlaceholder){"view-list-symbolic", _("No Rows"),
                                _("The table has nothing below its header.")};
    if (filter->kind == DUP_KIND_GROUPED && dup_result_grouped_rows(listing->result) == 0)
        return dup_placeholder_for_no_groups(listing->result);
    if (filter->text || filter->partition != DUP_ANY_PARTITION)
        return (DupPlaceholder){"edit-find-symbolic", _("No Matching Rows"), NULL,
                                _("Show All Rows"), "view.show-all"};
    if (filter->kind == DUP_KIND_IRREGULAR)
        return (DupPlaceholder){"object-select-symbolic", _("No Irregular Rows"),
                                _("No row is too short, too long or wrongly quoted.")};
    return dup_placeholder_for_no_groups(listing->result);
}

static void show_placeholder(DupView *view)
{
    dup_grid_view_show_placeholder(view, choose_placeholder(DUP_ROWS_VIEW(view)));
}

static void show_status(DupRowsView *self)
{
    const DupListing *listing = self->listing;
    g_autofree char *status = listing ? dup_describe_listing(listing) : NULL;
    gtk_label_set_text(self->base.status, status);
    gtk_spinner_set_spinning(self->base.spinner, self->job != NULL);

    gboolean has_partition = listing && listing->filter.partition != DUP_ANY_PARTITION;
    gtk_widget_set_visible(self->partition_button, has_partition);
    if (has_partition) {
        const DupSummary *summary = dup_result_summary(listing->result);
        const char *value = summary->partitions[listing->filter.partition].value;
        g_autofree char *name = dup_format_name(value);
        g_autofree char *label =
            *value ? g_strdup_printf(_("Partition: %s"), name) : g_strdup(_("Blank partition"));
        gtk_label_set_text(self->partition_label, label);
    }
}

static void show_roles(DupView *view)
{
    DupDocument *document = dup_view_get_document(view);
    dup_grid_set_roles(DUP_GRID_VIEW(view)->grid, dup_document_get_settings(document));
}

/* The cursor stays on its row if that is still listed. Takes `listing`, which may be NULL. */
static void show_listing(DupRowsView *self, DupListing *listing)
{
    guint64 row = cursor_row(self);
    dup_job_discard(self->listing, dup_listing_unref);
    self->listing = listing;
    g_clear_pointer(&self->finder, dup_finder_free);
    if (listing) {
        DupResult *result = listing->result;
        self->finder = listing->filter.text ? dup_finder_new(listing->filter.text) : NULL;
        dup_grid_show(self->base.grid, listing->index,
                      result && dup_result_settings(result)->matching.verbatim,
                      dup_listing_count(listing));
        dup_make_room_for_flags(self->base.grid, listing);
        show_roles(DUP_VIEW(self));
        guint64 position = dup_listing_find(listing, row);
        dup_grid_follow(self->base.grid, position == DUP_NO_ROW ? 0 : position);
    } else {
        dup_grid_show(self->base.grid, NULL, FALSE, 0);
    }
    show_placeholder(DUP_VIEW(self));
    show_status(self);
    update_actions(self);
}

static void reach_target(DupRowsView *self);

static gpointer build_listing(DupJob *job, gpointer listing, GError **error)
{
    gboolean built = dup_listing_build(listing, dup_job_cancellable(job), error);
    return built ? dup_listing_ref(listing) : NULL;
}

static void on_listed(gpointer owner, gpointer listing, const GError *error)
{
    DupRowsView *self = owner;
    if (listing) {
        show_listing(self, dup_listing_ref(listing));
        reach_target(self);
    } else {
        self->target = DUP_NO_ROW;
        show_status(self);
        dup_document_fail(dup_view_get_document(self), error);
    }
}

static void relist(DupRowsView *self)
{
    static const DupJobSteps steps = {.run = build_listing,
                                      .done = on_listed,
                                      .free_data = dup_listing_unref,
                                      .free_result = dup_listing_unref};
    DupDocument *document = dup_view_get_document(self);
    DupInput *input = dup_document_get_input(document);
    if (input)
        dup_job_start(&self->job, &steps, self,
                      dup_listing_new(input, dup_document_get_result(document), &self->filter,
                                      self->rows_wanted, self->listing));
    show_status(self);
}

static void set_kind(DupRowsView *self, DupRowKind kind)
{
    self->filter.kind = kind;
    dup_grid_view_set_filter(self, kind_names[kind]);
}

static void clear_filter(DupRowsView *self, DupRowKind kind)
{
    set_kind(self, kind);
    self->filter.partition = DUP_ANY_PARTITION;
    g_clear_pointer(&self->filter.text, g_free);
    gtk_editable_set_text(self->search_entry, "");
}

/* Filters that hide the row give way to it, and a preview is read as far as the row. */
static void reach_target(DupRowsView *self)
{
    const DupListing *listing = self->listing;
    if (self->target == DUP_NO_ROW || self->job || !listing)
        return;
    guint64 indexed = dup_row_index_count(listing->index);
    if (self->target >= indexed && !listing->is_whole) {
        self->rows_wanted = self->target + FIRST_PREVIEW_ROWS;
        relist(self);
        return;
    }
    self->target = MIN(self->target, indexed - 1);
    guint64 position = dup_listing_find(listing, self->target);
    if (position == DUP_NO_ROW && indexed > 0) {
        gboolean stays_near_repeats =
            self->filter.kind != DUP_ANY_KIND && listing->result &&
            dup_row_set_has(dup_result_rows(listing->result, DUP_KIND_GROUPED), self->target);
        clear_filter(self, stays_near_repeats ? DUP_KIND_GROUPED : DUP_ANY_KIND);
        relist(self);
        return;
    }
    self->target = DUP_NO_ROW;
    dup_grid_go_to(self->base.grid, position);
    gtk_widget_grab_focus(GTK_WIDGET(self->base.grid));
}

static void go_to_row(DupRowsView *self, guint64 row)
{
    self->target = row;
    reach_target(self);
}

static void show_partition(DupRowsView *self, guint partition)
{
    DupResult *result = dup_document_get_result(dup_view_get_document(self));
    clear_filter(self, self->filter.kind);
    if (result && dup_result_settings(result)->partition)
        self->filter.partition = partition;
    relist(self);
}

static void on_scrolled(DupRowsView *self)
{
    const DupListing *listing = self->listing;
    if (!listing || listing->is_whole || self->job)
        return;
    guint64 count = dup_listing_count(listing);
    if (dup_grid_get_sight_end(self->base.grid) > count / 2) {
        self->rows_wanted = count * PREVIEW_GROWTH;
        relist(self);
    }
}

static void on_filter_chosen(DupGridView *view, const char *name)
{
    DupRowsView *self = DUP_ROWS_VIEW(view);
    for (DupRowKind kind = 0; kind < G_N_ELEMENTS(kind_names); kind++)
        if (g_strcmp0(kind_names[kind], name) == 0)
            self->filter.kind = kind;
    relist(self);
}

static void on_search_changed(DupRowsView *self)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->search_entry)));
    if (g_str_equal(text, self->filter.text ? self->filter.text : ""))
        return;
    g_free(self->filter.text);
    self->filter.text = *text ? g_steal_pointer(&text) : NULL;
    relist(self);
}

static void leave_search(DupRowsView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_search_stopped(DupRowsView *self)
{
    gtk_editable_set_text(self->search_entry, "");
    leave_search(self);
}

/* The number may be typed as it is shown: after a "#", and with its digits in groups. */
static void on_row_entered(DupRowsView *self)
{
    g_autoptr(GRegex) spacers = g_regex_new("^\\s*#|\\s+$|^\\s+|\\D(?=\\d{3})", 0, 0, NULL);
    g_autofree char *digits = g_regex_replace_literal(
        spacers, gtk_editable_get_text(self->row_entry), -1, 0, "", 0, NULL);
    guint64 number;
    if (!g_ascii_string_to_unsigned(digits, 10, 1, G_MAXINT64, &number, NULL)) {
        gtk_widget_add_css_class(GTK_WIDGET(self->row_entry), "error");
        gtk_widget_error_bell(GTK_WIDGET(self->row_entry));
        return;
    }
    gtk_editable_set_text(self->row_entry, "");
    go_to_row(self, number - 1);
}

static void on_row_edited(GtkWidget *entry)
{
    gtk_widget_remove_css_class(entry, "error");
}

static void go_to_original(DupRowsView *self)
{
    self->came_from = cursor_row(self);
    go_to_row(self, cursor_original(self));
}

static void go_back(DupRowsView *self)
{
    guint64 row = self->came_from;
    self->came_from = DUP_NO_ROW;
    go_to_row(self, row);
}

static void step_to_repeat(DupRowsView *self, gboolean forward)
{
    guint64 cursor = dup_grid_get_cursor(self->base.grid);
    dup_grid_go_to(self->base.grid, dup_listing_step_to_repeat(self->listing, cursor, forward));
    gtk_widget_grab_focus(GTK_WIDGET(self->base.grid));
}

static void go_to_next_repeat(DupRowsView *self)
{
    step_to_repeat(self, TRUE);
}

static void go_to_previous_repeat(DupRowsView *self)
{
    step_to_repeat(self, FALSE);
}

static void show_group(DupRowsView *self)
{
    dup_document_show_group(dup_view_get_document(self), cursor_row(self));
}

static void on_activated(DupRowsView *self)
{
    gboolean is_repeat = cursor_original(self) != DUP_NO_ROW;
    gtk_widget_activate_action(GTK_WIDGET(self), is_repeat ? "view.original" : "view.group", NULL);
}

static void show_all(DupRowsView *self)
{
    clear_filter(self, DUP_ANY_KIND);
    relist(self);
}

static void leave_partition(DupRowsView *self)
{
    self->filter.partition = DUP_ANY_PARTITION;
    relist(self);
}

static void start_search(DupRowsView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search_entry));
}

static void ask_for_row(DupRowsView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->row_entry));
}

static void on_input_changed(DupView *view)
{
    DupRowsView *self = DUP_ROWS_VIEW(view);
    dup_job_cancel(&self->job);
    self->rows_wanted = FIRST_PREVIEW_ROWS;
    self->target = self->came_from = DUP_NO_ROW;
    clear_filter(self, DUP_ANY_KIND);
    show_listing(self, NULL);
    relist(self);
}

/* Partitions are numbered anew by each check. */
static void on_result_changed(DupView *view)
{
    leave_partition(DUP_ROWS_VIEW(view));
}

static void on_review_changed(DupGridView *view)
{
    update_actions(DUP_ROWS_VIEW(view));
}

static void dup_rows_view_constructed(GObject *object)
{
    DupRowsView *self = DUP_ROWS_VIEW(object);
    DupDocument *document = dup_view_get_document(self);
    g_signal_connect_swapped(document, "show-row", G_CALLBACK(go_to_row), self);
    g_signal_connect_swapped(document, "show-partition", G_CALLBACK(show_partition), self);
    G_OBJECT_CLASS(dup_rows_view_parent_class)->constructed(object);
}

static void dup_rows_view_dispose(GObject *object)
{
    DupRowsView *self = DUP_ROWS_VIEW(object);
    dup_job_cancel(&self->job);
    G_OBJECT_CLASS(dup_rows_view_parent_class)->dispose(object);
    dup_job_discard(g_steal_pointer(&self->listing), dup_listing_unref);
    g_clear_pointer(&self->finder, dup_finder_free);
    g_clear_pointer(&self->filter.text, g_free);
}

static void dup_rows_view_class_init(DupRowsViewClass *class)
{
    static const DupViewAction actions[] = {
        {"view.search", G_CALLBACK(start_search)},
        {"view.go-to", G_CALLBACK(ask_for_row)},
        {"view.next-repeat", G_CALLBACK(go_to_next_repeat)},
        {"view.previous-repeat", G_CALLBACK(go_to_previous_repeat)},
        {"view.original", G_CALLBACK(go_to_original)},
        {"view.back", G_CALLBACK(go_back)},
        {"view.group", G_CALLBACK(show_group)},
        {"view.show-all", G_CALLBACK(show_all)},
        {"view.leave-partition", G_CALLBACK(leave_partition)},
        {NULL},
    };
    G_OBJECT_CLASS(class)->constructed = dup_rows_view_constructed;
    G_OBJECT_CLASS(class)->dispose = dup_rows_view_dispose;
    DUP_VIEW_CLASS(class)->input_changed = on_input_changed;
    DUP_VIEW_CLASS(class)->settings_changed = show_roles;
    DUP_VIEW_CLASS(class)->result_changed = on_result_changed;
    DUP_VIEW_CLASS(class)->state_changed = show_placeholder;
    class->parent_class.source = (DupGridSource){row_at, describe};
    class->parent_class.filter_chosen = on_filter_chosen;
    class->parent_class.review_changed = on_review_changed;

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    dup_grid_view_class_set_up(class, DUP_RESOURCE_PATH "/rows-view.ui", actions);
    gtk_widget_class_bind_template_child(widget_class, DupRowsView, search_entry);
    gtk_widget_class_bind_template_child(widget_class, DupRowsView, row_entry);
    gtk_widget_class_bind_template_child(widget_class, DupRowsView, partition_button);
    gtk_widget_class_bind_template_child(widget_class, DupRowsView, partition_label);
    gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
    gtk_widget_class_bind_template_callback(widget_class, leave_search);
    gtk_widget_class_bind_template_callback(widget_class, on_row_entered);
    gtk_widget_class_bind_template_callback(widget_class, on_row_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_scrolled);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_bind_template_callback(widget_class, update_actions);
}

static void dup_rows_view_init(DupRowsView *self)
{
    dup_grid_view_set_up(self);
}
