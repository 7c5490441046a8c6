/* GtkColumnView makes the widgets of some two hundred rows at once, which would stall the window.
 * So the rows are let in a few at a time until it has them all, and only while the table is shown.
 */
#include "config.h"

#include "app/figures/figure-table.h"

#include "app/figures/places.h"

#include <glib/gi18n-lib.h>

#define ROWS_A_TURN 24
#define ROWS_WITH_WIDGETS 216

typedef struct {
    DupFigureTable *table;
    guint index;
    gboolean is_bar; /* a bar has a column of its own, after that of its number */
    GtkColumnViewColumn *shown;
} Column;

struct _DupFigureTable {
    AdwBin parent;
    const DupFigureColumn *specs;
    Column *columns;
    Column *bars;
    DupFigureFunc fill;
    gpointer owner;
    guint row_count;
    guint grow_source;
    guint wanted_row;  /* to select once it has been let in */
    GHashTable *bound; /* GtkListItem to Column */
    DupFigureOrder order;

    GtkColumnView *view;
    GtkSingleSelection *selection;
    DupPlaces *places;
};

G_DEFINE_FINAL_TYPE(DupFigureTable, dup_figure_table, ADW_TYPE_BIN)

static void set_up_cell(const Column *column, GtkListItem *item)
{
    const DupFigureColumn *spec = &column->table->specs[column->index];
    gtk_list_item_set_child(
        item, column->is_bar
                  ? g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL)
                  : g_object_new(GTK_TYPE_INSCRIPTION, "xalign",
                                 spec->kind == DUP_FIGURE_TEXT ? 0.0 : 1.0, "min-chars",
                                 spec->characters, "nat-chars", spec->characters, "text-overflow",
                                 GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void fill_cell(gpointer item, gpointer data, gpointer unused)
{
    const Column *column = data;
    DupFigureTable *self = column->table;
    guint row = gtk_list_item_get_position(item);
    DupFigureCell cell = {0};
    if (row < self->row_count)
        self->fill(self->owner, row, column->index, &cell);

    GtkWidget *widget = gtk_list_item_get_child(item);
    if (column->is_bar)
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(widget), cell.bar);
    else
        gtk_inscription_set_text(GTK_INSCRIPTION(widget), cell.text);
    if (cell.style != g_object_get_data(G_OBJECT(widget), "style")) {
        g_object_set_data(G_OBJECT(widget), "style", (gpointer)cell.style);
        gtk_widget_set_css_classes(widget, (const char *[]){cell.style, NULL});
    }
    g_free(cell.text);
}

static void bind_cell(Column *column, GtkListItem *item)
{
    g_hash_table_insert(column->table->bound, item, column);
    fill_cell(item, column, NULL);
}

static void unbind_cell(const Column *column, GtkListItem *item)
{
    g_hash_table_remove(column->table->bound, item);
}

/* GTK 4.8 does not tell which column sorts, but asks that column's sorter when it compares. */
static int note_sort_column(gconstpointer a, gconstpointer b, gpointer data)
{
    const Column *column = data;
    column->table->order.column = column->index;
    return -1;
}

static void on_sorter_changed(DupFigureTable *self)
{
    GtkOrdering order =
        gtk_sorter_compare(gtk_column_view_get_sorter(self->view), self, self->view);
    self->order.descending = order == GTK_ORDERING_LARGER;
    g_signal_emit_by_name(self, "sorted");
}

/* A title stands over its figures, with its arrow before it. GTK has no property for that. */
static void align_last_title(DupFigureTable *self)
{
    GtkWidget *title =
        gtk_widget_get_last_child(gtk_widget_get_first_child(GTK_WIDGET(self->view)));
    GtkWidget *box = title ? gtk_widget_get_first_child(title) : NULL;
    if (!GTK_IS_BOX(box))
        return;
    gtk_widget_set_halign(box, GTK_ALIGN_END);
    gtk_box_reorder_child_after(GTK_BOX(box), gtk_widget_get_last_child(box), NULL);
}

static void append_column(DupFigureTable *self, Column *column)
{
    const DupFigureColumn *spec = &self->specs[column->index];
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_cell), column);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_cell), column);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(unbind_cell), column);

    g_autoptr(GtkColumnViewColumn) made =
        gtk_column_view_column_new(column->is_bar ? NULL : _(spec->title), factory);
    gtk_column_view_column_set_expand(made, column->is_bar || spec->expands);
    gtk_column_view_column_set_resizable(made, spec->kind == DUP_FIGURE_TEXT);
    if (spec->sorts && !column->is_bar) {
        g_autoptr(GtkSorter) sorter =
            GTK_SORTER(gtk_custom_sorter_new(note_sort_column, column, NULL));
        gtk_column_view_column_set_sorter(made, sorter);
    }
    gtk_column_view_append_column(self->view, made);
    column->shown = made;
    if (spec->kind != DUP_FIGURE_TEXT)
        align_last_title(self);
}

void dup_figure_table_set_up(DupFigureTable *self, const char *name, const DupFigureColumn *columns,
                             guint column_count, DupFigureFunc fill, gpointer owner)
{
    self->specs = columns;
    self->fill = fill;
    self->owner = owner;
    self->columns = g_new(Column, column_count);
    self->bars = g_new(Column, column_count);
    for (guint i = 0; i < column_count; i++) {
        self->columns[i] = (Column){self, i};
        self->bars[i] = (Column){self, i, .is_bar = TRUE};
        append_column(self, &self->columns[i]);
        if (columns[i].kind == DUP_FIGURE_BAR)
            append_column(self, &self->bars[i]);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
}

static guint count_let_in(DupFigureTable *self)
{
    return g_list_model_get_n_items(G_LIST_MODEL(self->places));
}

static void select_wanted_row(DupFigureTable *self)
{
    guint row = self->wanted_row;
    if (row >= count_let_in(self))
        return;
    self->wanted_row = GTK_INVALID_LIST_POSITION;
    gtk_single_selection_set_selected(self->selection, row);
    gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->view)),
                               "list.scroll-to-item", "u", row);
}

static gboolean let_rows_in(gpointer data)
{
    DupFigureTable *self = data;
    guint count = count_let_in(self) + ROWS_A_TURN;
    if (count > ROWS_WITH_WIDGETS || count > self->row_count)
        count = self->row_count;
    dup_places_set_count(self->places, count);
    select_wanted_row(self);
    if (count == self->row_count)
        self->grow_source = 0;
    return count < self->row_count;
}

static void start_growing(DupFigureTable *self)
{
    g_clear_handle_id(&self->grow_source, g_source_remove);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && let_rows_in(self))
        self->grow_source = g_idle_add(let_rows_in, self);
}

void dup_figure_table_show(DupFigureTable *self, guint row_count)
{
    self->row_count = row_count;
    dup_places_set_count(self->places, MIN(row_count, count_let_in(self)));
    g_hash_table_foreach(self->bound, fill_cell, NULL);
    start_growing(self);
}

guint dup_figure_table_get_selected(DupFigureTable *self)
{
    guint row = gtk_single_selection_get_selected(self->selection);
    return row < self->row_count ? row : GTK_INVALID_LIST_POSITION;
}

void dup_figure_table_select(DupFigureTable *self, guint row)
{
    self->wanted_row = row;
    select_wanted_row(self);
}

DupFigureOrder dup_figure_table_get_order(DupFigureTable *self)
{
    return self->order;
}

void dup_figure_table_set_order(DupFigureTable *self, DupFigureOrder order)
{
    gtk_column_view_sort_by_column(self->view, self->columns[order.column].shown,
                                   order.descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

GtkColumnView *dup_figure_table_get_view(DupFigureTable *self)
{
    return self->view;
}

static void on_activate(DupFigureTable *self, guint row)
{
    g_signal_emit_by_name(self, "activated", row);
}

static void on_selected(DupFigureTable *self)
{
    g_signal_emit_by_name(self, "selected");
}

/* GTK would focus the first row, whichever is selected. */
static gboolean dup_figure_table_grab_focus(GtkWidget *widget)
{
    DupFigureTable *self = DUP_FIGURE_TABLE(widget);
    GHashTableIter items;
    gpointer item;
    g_hash_table_iter_init(&items, self->bound);
    while (g_hash_table_iter_next(&items, &item, NULL)) {
        GtkWidget *cell = gtk_widget_get_parent(gtk_list_item_get_child(item));
        if (gtk_list_item_get_position(item) == dup_figure_table_get_selected(self))
            return gtk_widget_grab_focus(gtk_widget_get_parent(cell));
    }
    /* Not on this widget, whose focus handler would call this function again. */
    return gtk_widget_child_focus(GTK_WIDGET(self->view), GTK_DIR_TAB_FORWARD);
}

static void dup_figure_table_dispose(GObject *object)
{
    DupFigureTable *self = DUP_FIGURE_TABLE(object);
    g_clear_handle_id(&self->grow_source, g_source_remove);
    self->row_count = 0;
    if (adw_bin_get_child(ADW_BIN(self))) {
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->view), self);
        g_signal_handlers_disconnect_by_data(self->selection, self);
        dup_places_set_count(self->places, 0);
    }
    G_OBJECT_CLASS(dup_figure_table_parent_class)->dispose(object);
}

static void dup_figure_table_finalize(GObject *object)
{
    DupFigureTable *self = DUP_FIGURE_TABLE(object);
    g_hash_table_unref(self->bound);
    g_free(self->columns);
    g_free(self->bars);
    G_OBJECT_CLASS(dup_figure_table_parent_class)->finalize(object);
}

static void dup_figure_table_class_init(DupFigureTableClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    GType type = DUP_TYPE_FIGURE_TABLE;
    G_OBJECT_CLASS(class)->dispose = dup_figure_table_dispose;
    G_OBJECT_CLASS(class)->finalize = dup_figure_table_finalize;
    widget_class->grab_focus = dup_figure_table_grab_focus;
    g_signal_new("activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
    g_signal_new("selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("sorted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

    g_type_ensure(DUP_TYPE_PLACES);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/figure-table.ui");
    gtk_widget_class_bind_template_child(widget_class, DupFigureTable, view);
    gtk_widget_class_bind_template_child(widget_class, DupFigureTable, selection);
    gtk_widget_class_bind_template_child(widget_class, DupFigureTable, places);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, start_growing);
}

static void dup_figure_table_init(DupFigureTable *self)
{
    self->bound = g_hash_table_new(NULL, NULL);
    self->wanted_row = GTK_INVALID_LIST_POSITION;
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(gtk_column_view_get_sorter(self->view), "changed",
                             G_CALLBACK(on_sorter_changed), self);
}
