/* A table of figures that asks its owner for each cell that it shows, and holds no data.
 *
 * Signals:
 *   activated (guint row)
 *   selected      the selection has moved
 *   sorted        the user has asked for another order, which the owner brings about
 */
#pragma once

#include <adwaita.h>

typedef enum {
    DUP_FIGURE_TEXT,
    DUP_FIGURE_NUMBER,
    DUP_FIGURE_BAR, /* a number with a bar after it */
} DupFigureKind;

typedef struct {
    const char *title; /* marked with N_() */
    DupFigureKind kind;
    int characters; /* the least width of its text */
    gboolean expands;
    gboolean sorts;
} DupFigureColumn;

/* All zeros when the owner gets it. */
typedef struct {
    char *text;        /* the table frees it */
    const char *style; /* a style class */
    double bar;        /* from 0 to 1 */
} DupFigureCell;

typedef void (*DupFigureFunc)(gpointer owner, guint row, guint column, DupFigureCell *cell);

typedef struct {
    guint column;
    gboolean descending;
} DupFigureOrder;

#define DUP_TYPE_FIGURE_TABLE (dup_figure_table_get_type())
G_DECLARE_FINAL_TYPE(DupFigureTable, dup_figure_table, DUP, FIGURE_TABLE, AdwBin)

/* Once. `columns` must be static, and `name` is the table's accessible name. */
void dup_figure_table_set_up(DupFigureTable *self, const char *name, const DupFigureColumn *columns,
                             guint column_count, DupFigureFunc fill, gpointer owner);

/* Sets the number of rows, and asks for every cell again. */
void dup_figure_table_show(DupFigureTable *self, guint row_count);

/* GTK_INVALID_LIST_POSITION if there is none. */
guint dup_figure_table_get_selected(DupFigureTable *self);

/* Scrolls to the row too. */
void dup_figure_table_select(DupFigureTable *self, guint row);

DupFigureOrder dup_figure_table_get_order(DupFigureTable *self);
void dup_figure_table_set_order(DupFigureTable *self, DupFigureOrder order);

GtkColumnView *dup_figure_table_get_view(DupFigureTable *self);
