/* The grid as an object: its table, and the lines that it has loaded from that. */
#include "app/rows/grid-private.h"

#include <adwaita.h>

#define CELL_BYTES_READ 2000
#define CELLS_SAMPLED 10000
#define MOST_ROWS_SAMPLED 300
#define MOST_BYTES_SAMPLED (1 << 20)

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

static gboolean get_border(GtkScrollable *scrollable, GtkBorder *border)
{
    *border = (GtkBorder){.top = (gint16)dup_grid_header_height(DUP_GRID(scrollable))};
    return TRUE;
}

static void scrollable_init(GtkScrollableInterface *interface)
{
    interface->get_border = get_border;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(DupGrid, dup_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, scrollable_init))

static const DupLayout *layout_of(const DupGrid *self)
{
    return dup_input_layout(dup_row_index_input(self->index));
}

static gboolean report_read_error(gpointer data)
{
    DupGrid *self = data;
    self->read_error_source = 0;
    g_autoptr(GError) error = g_error_copy(self->read_error);
    g_signal_emit_by_name(self, "failed", error);
    return G_SOURCE_REMOVE;
}

/* Only the first failure is reported, and not from within the layout that met it. */
DupRecord *dup_grid_read(DupGrid *self, guint64 row)
{
    GError **error = self->read_error ? NULL : &self->read_error;
    DupRecord *record = dup_row_reader_read(self->reader, row, CELL_BYTES_READ, error);
    if (!record && error)
        self->read_error_source = g_idle_add(report_read_error, self);
    return record;
}

DupLine *dup_grid_load_line(DupGrid *self, guint64 position)
{
    DupLine **slot = &self->lines[position % DUP_GRID_CACHED_LINES];
    if (*slot && (*slot)->position == position)
        return *slot;
    dup_line_free(*slot);
    DupLine *line = *slot = dup_line_new(position, self->source->row_at(self->owner, position),
                                         layout_of(self)->column_count);
    if (line->row != DUP_NO_ROW)
        line->record = dup_grid_read(self, line->row);
    self->source->describe(self->owner, line);
    dup_grid_columns_fit(self->columns, line);
    return line;
}

const DupLine *dup_grid_get_line(DupGrid *self, guint64 position)
{
    return dup_grid_load_line(self, position);
}

guint64 dup_grid_get_count(DupGrid *self)
{
    return self->count;
}

guint64 dup_grid_get_cursor(DupGrid *self)
{
    return self->cursor;
}

guint dup_grid_get_cursor_column(DupGrid *self)
{
    return self->cursor_column;
}

static void forget_lines(DupGrid *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(self->lines); i++)
        g_clear_pointer(&self->lines[i], dup_line_free);
    g_hash_table_remove_all(self->header->layouts);
}

void dup_grid_refresh(DupGrid *self)
{
    forget_lines(self);
    dup_grid_queue_layout(self);
}

static void make_columns(DupGrid *self)
{
    const DupLayout *layout = layout_of(self);
    self->columns = dup_grid_columns_new(layout, gtk_widget_get_pango_context(GTK_WIDGET(self)));
    guint64 count = CLAMP(CELLS_SAMPLED / layout->column_count, 1, MOST_ROWS_SAMPLED);
    for (guint64 row = 0; row < MIN(count, dup_row_index_count(self->index)); row++) {
        if (dup_row_index_find(self->index, row).offset - layout->data_offset > MOST_BYTES_SAMPLED)
            break;
        g_autoptr(DupLine) line = dup_line_new(row, row, layout->column_count);
        line->record = dup_grid_read(self, row);
        dup_grid_columns_sample(self->columns, line);
    }
    dup_grid_columns_end_sample(self->columns);
}

static void forget_table(DupGrid *self)
{
    g_clear_pointer(&self->reader, dup_row_reader_free);
    g_clear_pointer(&self->index, dup_row_index_unref);
    g_clear_handle_id(&self->read_error_source, g_source_remove);
    g_clear_error(&self->read_error);
}

static void set_table(DupGrid *self, DupRowIndex *index, gboolean verbatim)
{
    if (!index || !self->index || dup_row_index_input(index) != dup_row_index_input(self->index)) {
        g_clear_pointer(&self->columns, dup_grid_columns_free);
        self->cursor = self->cursor_column = 0;
        self->shows_selection = FALSE;
        gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_HORIZONTAL], 0);
        gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_VERTICAL], 0);
    }
    g_autoptr(DupRowIndex) held = index ? dup_row_index_ref(index) : NULL;
    forget_table(self);
    if (!index)
        return;
    self->index = g_steal_pointer(&held);
    self->verbatim = verbatim;
    self->reader = dup_row_reader_new(index, verbatim);
    if (!self->columns)
        make_columns(self);
    dup_grid_measure_gutter(self);
}

void dup_grid_show(DupGrid *self, DupRowIndex *index, gboolean verbatim, guint64 count)
{
    if (index != self->index || verbatim != self->verbatim)
        set_table(self, index, verbatim);
    self->cursor_offset = dup_grid_line_y(self, self->cursor) - dup_grid_header_height(self);
    self->count = count;
    self->anchor = self->cursor = MIN(self->cursor, MAX(count, 1) - 1);
    dup_grid_refresh(self);
    dup_grid_set_ranges(self);
}

void dup_grid_set_roles(DupGrid *self, const DupSettings *settings)
{
    if (!self->columns)
        return;
    guint new_key = dup_grid_columns_set_roles(self->columns, layout_of(self), settings);
    if (new_key < self->columns->count)
        dup_grid_reveal_column(self, new_key);
    g_hash_table_remove_all(self->header->layouts);
    dup_grid_queue_layout(self);
}

static void replace_text(char **slot, const char *text)
{
    g_free(*slot);
    *slot = g_strdup(text);
}

void dup_grid_set_flag_column(DupGrid *self, const char *title, const char *badge, const char *note)
{
    replace_text(&self->flag_title, title);
    replace_text(&self->widest_badge, badge);
    replace_text(&self->widest_note, note);
    dup_grid_measure_gutter(self);
    dup_grid_refresh(self);
}

void dup_grid_set_source(DupGrid *self, const DupGridSource *source, gpointer owner,
                         GMenuModel *menu)
{
    self->source = source;
    self->owner = owner;
    g_set_object(&self->menu_items, menu);
}

static void on_scrolled(DupGrid *self)
{
    if (self->is_allocating)
        return;
    dup_grid_queue_layout(self);
    g_signal_emit_by_name(self, "scrolled");
}

static void set_adjustment(DupGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
    GtkAdjustment **slot = &self->adjustments[orientation];
    if (*slot)
        g_signal_handlers_disconnect_by_data(*slot, self);
    g_clear_object(slot);
    *slot = g_object_ref_sink(adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_signal_connect_object(*slot, "value-changed", G_CALLBACK(on_scrolled), self,
                            G_CONNECT_SWAPPED);
}

static void dup_grid_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        set_adjustment(DUP_GRID(object), id - PROP_HADJUSTMENT, g_value_get_object(value));
}

static void dup_grid_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        g_value_set_object(value, DUP_GRID(object)->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void dup_grid_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dup_grid_parent_class)->map(widget);
    dup_grid_queue_layout(DUP_GRID(widget));
}

static gboolean dup_grid_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(DUP_GRID(widget)->cursor_widget);
}

static void dup_grid_dispose(GObject *object)
{
    DupGrid *self = DUP_GRID(object);
    dup_job_cancel(&self->copying);
    forget_table(self);
    g_clear_pointer(&self->cursor_widget, gtk_widget_unparent);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    G_OBJECT_CLASS(dup_grid_parent_class)->dispose(object);
}

static void dup_grid_finalize(GObject *object)
{
    DupGrid *self = DUP_GRID(object);
    forget_lines(self);
    dup_line_free(self->header);
    g_clear_pointer(&self->columns, dup_grid_columns_free);
    g_free(self->flag_title);
    g_free(self->widest_badge);
    g_free(self->widest_note);
    g_clear_object(&self->menu_items);
    g_object_unref(self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
    g_object_unref(self->adjustments[GTK_ORIENTATION_VERTICAL]);
    G_OBJECT_CLASS(dup_grid_parent_class)->finalize(object);
}

static void dup_grid_class_init(DupGridClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = dup_grid_set_property;
    object_class->get_property = dup_grid_get_property;
    object_class->dispose = dup_grid_dispose;
    object_class->finalize = dup_grid_finalize;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->size_allocate = dup_grid_size_allocate;
    widget_class->snapshot = dup_grid_snapshot;
    widget_class->map = dup_grid_map;
    widget_class->grab_focus = dup_grid_grab_focus;
    gtk_widget_class_set_css_name(widget_class, "rowgrid");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    dup_grid_install_actions(widget_class);

    GSignalFlags last = G_SIGNAL_RUN_LAST;
    g_signal_new("cursor-moved", DUP_TYPE_GRID, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("scrolled", DUP_TYPE_GRID, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("activate", DUP_TYPE_GRID, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("failed", DUP_TYPE_GRID, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void dup_grid_init(DupGrid *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->line_height = 1; /* until there is a table to measure */
    self->revealed_column = G_MAXUINT;
    self->header = dup_line_new(0, DUP_NO_ROW, 0);
    set_adjustment(self, GTK_ORIENTATION_HORIZONTAL, NULL);
    set_adjustment(self, GTK_ORIENTATION_VERTICAL, NULL);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_direction(widget, GTK_TEXT_DIR_LTR);

    self->cursor_widget =
        g_object_new(ADW_TYPE_BIN, "css-name", "cursor", "accessible-role",
                     GTK_ACCESSIBLE_ROLE_GRID_CELL, "focusable", TRUE, "can-target", FALSE, NULL);
    gtk_widget_set_parent(self->cursor_widget, widget);
    dup_grid_add_input(self);
}
