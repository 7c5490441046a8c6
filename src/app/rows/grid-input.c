/* The grid's keys, clicks, column resizing, context menu and tooltips. */
#include "config.h"

#include "app/rows/grid-private.h"

#include <glib/gi18n-lib.h>

#define GRIP 5
#define TOOLTIP_LENGTH 1000
#define NO_COLUMN G_MAXUINT

typedef enum { NOWHERE, HEADER, NUMBER, FLAG, CELL } Area;

typedef struct {
    Area area;
    guint64 position;
    guint column;
} Spot;

static int content_x(DupGrid *self, double x)
{
    return (int)(x - dup_grid_column_x(self, 0));
}

static Spot find_spot(DupGrid *self, double x, double y)
{
    if (!self->columns)
        return (Spot){NOWHERE};
    gboolean in_gutter = x < dup_grid_gutter_width(self);
    guint column = dup_grid_columns_at(self->columns, content_x(self, x));
    if (y < dup_grid_header_height(self))
        return (Spot){in_gutter ? NOWHERE : HEADER, .column = column};

    guint64 position = (guint64)((y - dup_grid_line_y(self, 0)) / self->line_height);
    if (position >= self->count)
        return (Spot){NOWHERE};
    if (in_gutter)
        return (Spot){x < self->number_width ? NUMBER : FLAG, position, self->cursor_column};
    return (Spot){CELL, position, column};
}

/* The column whose right edge is under the pointer, in the header. */
static guint find_edge(DupGrid *self, double x, double y)
{
    Spot spot = find_spot(self, x - GRIP, y);
    if (spot.area != HEADER)
        return NO_COLUMN;
    const DupGridColumn *column = &self->columns->all[spot.column];
    gboolean near = ABS(column->start + column->width - content_x(self, x)) <= GRIP;
    return near ? spot.column : NO_COLUMN;
}

static gboolean is_link(DupGrid *self, Spot spot)
{
    return spot.area == FLAG && dup_grid_load_line(self, spot.position)->linked;
}

static void show_menu(DupGrid *self, const GdkRectangle *target)
{
    if (!self->menu) {
        g_autoptr(GMenu) copying = g_menu_new();
        g_menu_append(copying, _("_Copy Rows"), "grid.copy-rows");
        g_menu_append(copying, _("Copy C_ell"), "grid.copy-cell");
        g_autoptr(GMenu) menu = g_menu_new();
        g_menu_append_section(menu, NULL, self->menu_items);
        g_menu_append_section(menu, NULL, G_MENU_MODEL(copying));
        self->menu = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
        gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
        gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
        gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    }
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), target);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_pressed(GtkGestureClick *click, int presses, double x, double y, DupGrid *self)
{
    Spot spot = find_spot(self, x, y);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (spot.area == NOWHERE || spot.area == HEADER)
        return;

    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(click));
    gboolean extends = (gdk_event_get_modifier_state(event) & GDK_SHIFT_MASK) != 0;
    gboolean wants_menu = gdk_event_triggers_context_menu(event);
    if (wants_menu && self->anchor != self->cursor && dup_grid_is_selected(self, spot.position))
        dup_grid_move_cursor(self, self->cursor, spot.column, TRUE);
    else
        dup_grid_move_cursor(self, spot.position, spot.column, extends);

    if (wants_menu)
        show_menu(self, &(GdkRectangle){(int)x, (int)y, 1, 1});
    else if (!extends && presses == (is_link(self, spot) ? 1 : 2))
        g_signal_emit_by_name(self, "activate");
}

static void on_drag_begun(GtkGesture *drag, double x, double y, DupGrid *self)
{
    self->resized_column = find_edge(self, x, y);
    if (self->resized_column != NO_COLUMN)
        self->resized_from = self->columns->all[self->resized_column].width;
    gtk_gesture_set_state(drag, self->resized_column != NO_COLUMN ? GTK_EVENT_SEQUENCE_CLAIMED
                                                                  : GTK_EVENT_SEQUENCE_DENIED);
}

static void resize_column(DupGrid *self, guint column, int width)
{
    dup_grid_columns_resize(self->columns, column, width);
    dup_grid_queue_layout(self);
}

static void on_dragged(GtkGesture *drag, double x, double y, DupGrid *self)
{
    if (self->columns && self->resized_column < self->columns->count)
        resize_column(self, self->resized_column, self->resized_from + (int)x);
}

static void on_motion(GtkEventController *motion, double x, double y, DupGrid *self)
{
    const char *name = find_edge(self, x, y) != NO_COLUMN     ? "col-resize"
                       : is_link(self, find_spot(self, x, y)) ? "pointer"
                                                              : NULL;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

/* Takes the text, and gives it back if the column cuts it short. */
static char *if_cut(DupGrid *self, guint column, char *text, int percent)
{
    int width = dup_grid_columns_measure(self->columns, (DupText){text, strlen(text)});
    if (width * percent / 100 <= self->columns->all[column].width - 2 * DUP_CELL_PADDING)
        g_clear_pointer(&text, g_free);
    return text;
}

static char *find_tooltip(DupGrid *self, Spot spot)
{
    if (spot.area == NOWHERE)
        return NULL;
    if (spot.area == HEADER)
        return if_cut(self, spot.column, g_strdup(self->columns->all[spot.column].name),
                      DUP_BOLD_PERCENT);
    const DupLine *line = dup_grid_load_line(self, spot.position);
    if (line->row == DUP_NO_ROW || spot.area != CELL)
        return line->note ? dup_line_describe(line) : NULL;
    return if_cut(self, spot.column, dup_line_text(line, spot.column, TOOLTIP_LENGTH), 100);
}

static gboolean on_query_tooltip(DupGrid *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    g_autofree char *text = by_keyboard ? NULL : find_tooltip(self, find_spot(self, x, y));
    gtk_tooltip_set_text(tooltip, text);
    return text && *text;
}

static gboolean move_by_key(DupGrid *self, guint key, GdkModifierType state)
{
    guint64 page = MAX(gtk_widget_get_height(GTK_WIDGET(self)) / self->line_height - 2, 1);
    gboolean far = (state & GDK_CONTROL_MASK) != 0;
    guint64 position = self->cursor;
    guint column = self->cursor_column;
    gboolean sideways = FALSE;
    switch (key) {
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
        position -= MIN(position, 1);
        break;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
        position++;
        break;
    case GDK_KEY_Page_Up:
    case GDK_KEY_KP_Page_Up:
        position -= MIN(position, page);
        break;
    case GDK_KEY_Page_Down:
    case GDK_KEY_KP_Page_Down:
        position += page;
        break;
    case GDK_KEY_Home:
    case GDK_KEY_KP_Home:
        position = 0;
        break;
    case GDK_KEY_End:
    case GDK_KEY_KP_End:
        position = self->count;
        break;
    case GDK_KEY_Left:
    case GDK_KEY_KP_Left:
        column = far ? 0 : column - MIN(column, 1);
        sideways = TRUE;
        break;
    case GDK_KEY_Right:
    case GDK_KEY_KP_Right:
        column = far ? self->columns->count : column + 1;
        sideways = TRUE;
        break;
    default:
        return FALSE;
    }
    dup_grid_move_cursor(self, position, column, (state & GDK_SHIFT_MASK) != 0);
    dup_grid_reveal_line(self, 0);
    if (sideways)
        dup_grid_reveal_column(self, self->cursor_column);
    return TRUE;
}

static gboolean on_key(GtkEventController *keys, guint key, guint code, GdkModifierType state,
                       DupGrid *self)
{
    if (self->count == 0 || (state & GDK_ALT_MASK))
        return FALSE;
    gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (is_enter && !(state & GDK_CONTROL_MASK)) {
        g_signal_emit_by_name(self, "activate");
    } else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (state & GDK_SHIFT_MASK))) {
        GtkAllocation area;
        gtk_widget_get_allocation(self->cursor_widget, &area);
        show_menu(self, &area);
    } else if (key == GDK_KEY_plus || key == GDK_KEY_minus) {
        int width = self->columns->all[self->cursor_column].width;
        resize_column(self, self->cursor_column,
                      key == GDK_KEY_plus ? width * 3 / 2 : width * 2 / 3);
    } else {
        return move_by_key(self, key, state);
    }
    return TRUE;
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter)
{
    dup_grid_copy(DUP_GRID(widget), g_str_equal(action, "grid.copy-cell"));
}

static void select_all(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DupGrid *self = DUP_GRID(widget);
    self->anchor = MAX(self->count, 1) - 1;
    dup_grid_move_cursor(self, 0, self->cursor_column, TRUE);
}

void dup_grid_install_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "grid.copy-rows", NULL, copy);
    gtk_widget_class_install_action(class, "grid.copy-cell", NULL, copy);
    gtk_widget_class_install_action(class, "grid.select-all", NULL, select_all);
    gtk_widget_class_add_binding_action(class, GDK_KEY_c, GDK_CONTROL_MASK, "grid.copy-rows", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_c, 0, "grid.copy-cell", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_a, GDK_CONTROL_MASK, "grid.select-all",
                                        NULL);
}

void dup_grid_add_input(DupGrid *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begun), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_dragged), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(self->cursor_widget, keys);

    gtk_widget_set_has_tooltip(widget, TRUE);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
}
