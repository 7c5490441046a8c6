/* A table that draws only what is in sight, so its cost is the same for ten rows or a billion, and
 * for three columns or thousands. GtkColumnView stops at 67 million rows and builds widgets for
 * every column. It goes in a GtkScrolledWindow. A line's place in the grid is its position, from 0.
 *
 * Signals:
 *   cursor-moved
 *   scrolled
 *   activate           Enter, a double click or a link; for the line of the cursor
 *   failed (GError *)  rows could not be read or copied
 * Actions: grid.copy-rows, grid.copy-cell. */
#pragma once

#include "app/rows/line.h"
#include "check/settings.h"

#include <gtk/gtk.h>

#define DUP_TYPE_GRID (dup_grid_get_type())
G_DECLARE_FINAL_TYPE(DupGrid, dup_grid, DUP, GRID, GtkWidget)

typedef struct {
    guint64 (*row_at)(gpointer owner, guint64 position); /* DUP_NO_ROW for a heading */
    void (*describe)(gpointer owner, DupLine *line);
} DupGridSource;

/* `source` must be static. The menu's items come before those for copying. */
void dup_grid_set_source(DupGrid *self, const DupGridSource *source, gpointer owner,
                         GMenuModel *menu);

/* Shows `count` lines of the indexed table, or nothing for NULL. Columns keep their widths while
 * the input is the same. */
void dup_grid_show(DupGrid *self, DupRowIndex *index, gboolean verbatim, guint64 count);

/* Emphasises the key and partition columns. */
void dup_grid_set_roles(DupGrid *self, const DupSettings *settings);

/* Makes room for badges and notes as wide as these, or as their widest line. A NULL title leaves
 * the column out. */
void dup_grid_set_flag_column(DupGrid *self, const char *title, const char *badge,
                              const char *note);

/* Asks the source about the lines again. */
void dup_grid_refresh(DupGrid *self);

/* A row of the table with its cells cut short, for g_free(); NULL if it cannot be read. */
DupRecord *dup_grid_read(DupGrid *self, guint64 row);

/* The line at a position below the count, until the grid next changes. */
const DupLine *dup_grid_get_line(DupGrid *self, guint64 position);
guint64 dup_grid_get_count(DupGrid *self);
guint64 dup_grid_get_cursor(DupGrid *self);
guint dup_grid_get_cursor_column(DupGrid *self);

/* The first position in sight, and the one after the last. */
guint64 dup_grid_get_sight_start(DupGrid *self);
guint64 dup_grid_get_sight_end(DupGrid *self);

/* Each brings the cursor into sight, with some lines around it. */
void dup_grid_go_to(DupGrid *self, guint64 position);
void dup_grid_go_to_column(DupGrid *self, guint column);

/* After dup_grid_show(): moves the cursor, and scrolls so that it stays where it was on screen. */
void dup_grid_follow(DupGrid *self, guint64 position);
