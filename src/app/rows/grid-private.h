/* What the parts of DupGrid share: grid.c loads its lines, grid-layout.c lays it out, grid-paint.c
 * draws it, grid-input.c takes keys and clicks, and grid-copy.c fills the clipboard. */
#pragma once

#include "app/job.h"
#include "app/rows/grid-columns.h"
#include "app/rows/grid.h"

#include <math.h>

/* More than fit on any screen. */
#define DUP_GRID_CACHED_LINES 256

struct _DupGrid {
    GtkWidget parent;
    const DupGridSource *source;
    gpointer owner;

    DupRowIndex *index;
    DupRowReader *reader;
    gboolean verbatim;
    DupGridColumns *columns; /* NULL without an index */
    guint64 count;
    DupLine *lines[DUP_GRID_CACHED_LINES]; /* each at its position, modulo their number */
    DupLine *header;                       /* only holds layouts */
    GError *read_error;
    guint read_error_source;

    /* The number and flag columns make up the gutter, which does not scroll sideways. */
    char *flag_title;
    char *widest_badge;
    char *widest_note;
    guint font_serial; /* of the Pango context that these were measured in */
    int line_height;
    int number_width;
    int badge_width;
    int flag_width;
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */
    gboolean is_allocating;
    gboolean reveals_line; /* once the grid has a size */
    guint revealed_column; /* likewise; G_MAXUINT for none */

    /* The rows from the anchor to the cursor are selected. */
    guint64 cursor;
    guint64 anchor;
    gboolean shows_selection; /* not until someone has moved the cursor */
    guint cursor_column;
    double cursor_offset;     /* from the top of the page, before the lines were last replaced */
    GtkWidget *cursor_widget; /* has the focus, and stands for the cell to a screen reader */

    GMenuModel *menu_items;
    GtkWidget *menu;
    guint resized_column;
    int resized_from;
    DupJob *copying;
};

static inline int dup_grid_gutter_width(const DupGrid *self)
{
    return self->number_width + self->flag_width;
}

static inline int dup_grid_header_height(const DupGrid *self)
{
    return self->line_height + 4;
}

static inline double dup_grid_scrolled(const DupGrid *self, GtkOrientation orientation)
{
    return floor(gtk_adjustment_get_value(self->adjustments[orientation]));
}

/* Laying out can change the scroll ranges, so the scrollbars must be laid out in the same round.
 * After gtk_widget_queue_allocate() they are not, and GTK then loses later requests. */
static inline void dup_grid_queue_layout(DupGrid *self)
{
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static inline gboolean dup_grid_is_selected(const DupGrid *self, guint64 position)
{
    return self->shows_selection && position >= MIN(self->anchor, self->cursor) &&
           position <= MAX(self->anchor, self->cursor);
}

/* Where things are drawn, in the widget's own coordinates. */
double dup_grid_line_y(const DupGrid *self, guint64 position);
double dup_grid_column_x(const DupGrid *self, guint column);
DupLine *dup_grid_load_line(DupGrid *self, guint64 position);

void dup_grid_move_cursor(DupGrid *self, guint64 position, guint column, gboolean extends);
void dup_grid_reveal_line(DupGrid *self, int margin);
void dup_grid_reveal_column(DupGrid *self, guint column);

void dup_grid_measure_gutter(DupGrid *self);
void dup_grid_set_ranges(DupGrid *self);
void dup_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline);
void dup_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);
void dup_grid_install_actions(GtkWidgetClass *class);
void dup_grid_add_input(DupGrid *self);
void dup_grid_copy(DupGrid *self, gboolean one_cell);
