/* Measures and scrolls the grid, and places its cursor. Scroll positions are doubles, which count
 * pixels exactly for far more rows than any file has; only distances from them become integers. */
#include "config.h"

#include "app/rows/grid-private.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>

#define LINE_PADDING 10
#define LINES_AROUND_TARGET 3
#define CELL_LENGTH_SPOKEN 200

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

void dup_grid_set_ranges(DupGrid *self)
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
    dup_grid_set_ranges(self);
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

void dup_grid_measure_gutter(DupGrid *self)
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
    dup_grid_measure_gutter(self);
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

void dup_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DupGrid *self = DUP_GRID(widget);
    self->is_allocating = TRUE;
    follow_font(self);
    if (self->columns)
        dup_grid_columns_set_room(self->columns, width - dup_grid_gutter_width(self));
    dup_grid_set_ranges(self);
    if (self->reveals_line)
        dup_grid_reveal_line(self, LINES_AROUND_TARGET);
    for (guint64 at = dup_grid_get_sight_start(self); at < dup_grid_get_sight_end(self); at++)
        dup_grid_load_line(self, at);
    dup_grid_set_ranges(self);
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
    dup_grid_queue_layout(self);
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
