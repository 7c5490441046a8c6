/* Scrolls the grid and keeps the lines in sight loaded. Scroll positions are doubles, which count
 * pixels exactly for far more rows than any file has; only distances from them become integers. */
#include "config.h"

#include "app/rows/grid-private.h"

#include "output/format.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define LINE_PADDING 10
#define CELL_BYTES_READ 2000
#define CELL_LENGTH_SPOKEN 200
#define CELLS_SAMPLED 10000
#define MOST_ROWS_SAMPLED 300
#define LINES_AROUND_TARGET 3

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
    dup_grid_columns_fit(self->columns, line, FALSE);
    return line;
}

const DupLine *dup_grid_get_line(DupGrid *self, guint64 position)
{
    return dup_grid_load_line(self, position);
}

double dup_grid_line_y(const DupGrid *self, guint64 position)
{
    return dup_grid_header_height(self) + (double)position * self->line_height -
           dup_grid_scrolled(self, GTK_ORIENTATION_VERTICAL);
}

double dup_grid_column_x(const DupGrid *self, guint column)
{
    return dup_grid_gutter_width(self) + self->columns->all[column].start -
           dup_grid_scrolled(self, GTK_ORIENTATION_HORIZONTAL);
}

guint64 dup_grid_get_sight_start(DupGrid *self)
{
    return (guint64)dup_grid_scrolled(self, GTK_ORIENTATION_VERTICAL) / self->line_height;
}

guint64 dup_grid_get_sight_end(DupGrid *self)
{
    guint64 in_sight = gtk_widget_get_height(GTK_WIDGET(self)) / self->line_height + 1;
    return MIN(dup_grid_get_sight_start(self) + in_sight, self->count);
}

static void set_range(DupGrid *self, GtkOrientation orientation, double content, double page)
{
    GtkAdjustment *adjustment = self->adjustments[orientation];
    page = MAX(page, 0);
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0,
                             MAX(content, page), self->line_height, page * 0.9, page);
}

static void set_ranges(DupGrid *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    set_range(self, GTK_ORIENTATION_VERTICAL, (double)self->count * self->line_height,
              gtk_widget_get_height(widget) - dup_grid_header_height(self));
    set_range(self, GTK_ORIENTATION_HORIZONTAL, self->columns ? self->columns->width : 0,
              gtk_widget_get_width(widget) - dup_grid_gutter_width(self));
}

/* A grid that is out of sight has no size to go by, so it scrolls when it gets one. */
static gboolean has_size(DupGrid *self)
{
    return gtk_widget_get_mapped(GTK_WIDGET(self)) && gtk_widget_get_height(GTK_WIDGET(self)) > 0;
}

void dup_grid_reveal_line(DupGrid *self, int margin)
{
    self->reveals_line = !has_size(self);
    if (self->reveals_line)
        return;
    GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
    double page = gtk_adjustment_get_page_size(adjustment);
    double top = (double)self->cursor * self->line_height;
    double room = CLAMP((page - self->line_height) / 2, 0, margin * self->line_height);
    double distance = top - gtk_adjustment_get_value(adjustment);
    if (margin > 0 && (distance < -page / 2 || distance > page * 1.5))
        gtk_adjustment_set_value(adjustment, top - room);
    else
        gtk_adjustment_clamp_page(adjustment, top - room, top + self->line_height + room);
}

void dup_grid_reveal_column(DupGrid *self, guint column)
{
    self->revealed_column = has_size(self) ? G_MAXUINT : column;
    if (!has_size(self))
        return;
    set_ranges(self);
    const DupGridColumn *shown = &self->columns->all[column];
    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL], shown->start,
                              shown->start + shown->width);
}

static int measure_text(DupGrid *self, const char *text, int *height)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    int width;
    pango_layout_get_pixel_size(layout, &width, height);
    return width;
}

static void measure_gutter(DupGrid *self)
{
    int height;
    guint64 rows = self->index ? dup_row_index_count(self->index) : 0;
    DupFigure highest = dup_format_count(MAX(rows, 100));
    self->number_width = measure_text(self, highest.text, &height) + 2 * DUP_CELL_PADDING;
    self->line_height = height + LINE_PADDING;
    self->badge_width = self->flag_width = 0;
    if (!self->flag_title)
        return;
    self->badge_width = measure_text(self, self->widest_badge, NULL) + 2 * DUP_BADGE_PADDING;
    int notes = self->badge_width + DUP_BADGE_PADDING + measure_text(self, self->widest_note, NULL);
    int title = measure_text(self, self->flag_title, NULL) * DUP_BOLD_PERCENT / 100;
    self->flag_width = MAX(notes, title) + 2 * DUP_CELL_PADDING;
}

static void follow_font(DupGrid *self)
{
    PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));
    if (!self->columns || pango_context_get_serial(context) == self->font_serial)
        return;
    self->font_serial = pango_context_get_serial(context);
    dup_grid_columns_set_font(self->columns, context);
    measure_gutter(self);
}

static void describe_cursor(DupGrid *self, const DupLine *line)
{
    g_autofree char *about = dup_line_describe(line);
    g_autofree char *value = dup_line_text(line, self->cursor_column, CELL_LENGTH_SPOKEN);
    const char *column = self->columns->all[self->cursor_column].name;
    g_autofree char *label = NULL;
    if (line->record && dup_line_is_highlighted(line, self->cursor_column))
        /* Translators: for screen readers; a column's name, a value, and notes on the row. */
        label = g_strdup_printf(_("%s: %s, highlighted. %s"), column, value, about);
    else if (line->record)
        label = g_strdup_printf(_("%s: %s. %s"), column, value, about);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->cursor_widget),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, label ? label : about, -1);
}

static void allocate_cursor(DupGrid *self, int width, int height)
{
    GtkAllocation area = {0, -2 * self->line_height, width, self->line_height};
    if (self->count > 0) {
        const DupLine *line = dup_grid_load_line(self, self->cursor);
        describe_cursor(self, line);
        area.y = (int)CLAMP(dup_grid_line_y(self, self->cursor), area.y, height);
        if (line->row != DUP_NO_ROW) {
            area.x = (int)dup_grid_column_x(self, self->cursor_column);
            area.width = self->columns->all[self->cursor_column].width;
        }
    }
    gtk_widget_measure(self->cursor_widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(self->cursor_widget, &area, -1);
}

static void dup_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DupGrid *self = DUP_GRID(widget);
    self->is_allocating = TRUE;
    follow_font(self);
    set_ranges(self);
    if (self->reveals_line)
        dup_grid_reveal_line(self, LINES_AROUND_TARGET);
    for (guint64 at = dup_grid_get_sight_start(self); at < dup_grid_get_sight_end(self); at++)
        dup_grid_load_line(self, at);
    set_ranges(self);
    if (self->columns && self->revealed_column < self->columns->count)
        dup_grid_reveal_column(self, self->revealed_column);
    allocate_cursor(self, width, height);
    if (self->menu)
        gtk_popover_present(GTK_POPOVER(self->menu));
    self->is_allocating = FALSE;
    gtk_widget_queue_draw(widget);
}

void dup_grid_move_cursor(DupGrid *self, guint64 position, guint column, gboolean extends)
{
    self->cursor = MIN(position, MAX(self->count, 1) - 1);
    self->cursor_column = self->columns ? MIN(column, dup_grid_columns_last(self->columns)) : 0;
    if (!extends)
        self->anchor = self->cursor;
    self->shows_selection = TRUE;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "cursor-moved");
}

void dup_grid_go_to(DupGrid *self, guint64 position)
{
    dup_grid_move_cursor(self, position, self->cursor_column, FALSE);
    dup_grid_reveal_line(self, LINES_AROUND_TARGET);
}

void dup_grid_go_to_column(DupGrid *self, guint column)
{
    dup_grid_move_cursor(self, self->cursor, column, FALSE);
    dup_grid_reveal_column(self, self->cursor_column);
}

void dup_grid_follow(DupGrid *self, guint64 position)
{
    gtk_adjustment_set_value(self->adjustments[GTK_ORIENTATION_VERTICAL],
                             (double)position * self->line_height - self->cursor_offset);
    gboolean showed_selection = self->shows_selection;
    dup_grid_move_cursor(self, position, self->cursor_column, FALSE);
    self->shows_selection = showed_selection;
    dup_grid_reveal_line(self, 0);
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
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void make_columns(DupGrid *self)
{
    const DupLayout *layout = layout_of(self);
    self->columns = dup_grid_columns_new(layout, gtk_widget_get_pango_context(GTK_WIDGET(self)));
    guint64 count = CLAMP(CELLS_SAMPLED / layout->column_count, 1, MOST_ROWS_SAMPLED);
    for (guint64 row = 0; row < MIN(count, dup_row_index_count(self->index)); row++) {
        g_autoptr(DupLine) line = dup_line_new(row, row, layout->column_count);
        line->record = dup_grid_read(self, row);
        dup_grid_columns_fit(self->columns, line, TRUE);
    }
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
    measure_gutter(self);
}

void dup_grid_show(DupGrid *self, DupRowIndex *index, gboolean verbatim, guint64 count)
{
    if (index != self->index || verbatim != self->verbatim)
        set_table(self, index, verbatim);
    self->cursor_offset = dup_grid_line_y(self, self->cursor) - dup_grid_header_height(self);
    self->count = count;
    self->anchor = self->cursor = MIN(self->cursor, MAX(count, 1) - 1);
    dup_grid_refresh(self);
    set_ranges(self);
}

void dup_grid_set_roles(DupGrid *self, const DupSettings *settings)
{
    if (!self->columns)
        return;
    guint new_key = dup_grid_columns_set_roles(self->columns, layout_of(self), settings);
    if (new_key < self->columns->count)
        dup_grid_reveal_column(self, new_key);
    g_hash_table_remove_all(self->header->layouts);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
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
    measure_gutter(self);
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
    gtk_widget_queue_allocate(GTK_WIDGET(self));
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
    gtk_widget_queue_allocate(widget);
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
    self->line_height = LINE_PADDING;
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
