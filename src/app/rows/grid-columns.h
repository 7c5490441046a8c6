/* The columns of a grid: their names, roles, widths and alignment. They learn the last two from the
 * lines that they are shown. After the table's own comes one for the surplus cells of long rows,
 * which has no width until such a row is seen. */
#pragma once

#include "app/rows/line.h"
#include "check/settings.h"

#define DUP_CELL_PADDING 10
#define DUP_BADGE_PADDING 7
#define DUP_BOLD_PERCENT 116 /* about how wide bold text is */

typedef struct {
    char *name;
    const char *role; /* "key" or "partition", translated; or NULL */
    gboolean is_key;
    int start;
    int width;
    int least_width;  /* it gets this however little room there is */
    int full_width;   /* and this if there is room: all of the sample fits */
    gboolean resized; /* by the user */

    /* Of the filled cells in the sample. */
    guint numbers;
    guint others;
    int total_width;
} DupGridColumn;

typedef struct {
    DupGridColumn *all;
    guint count;
    int width; /* of them all */
    int room;
    int advances[128]; /* of each ASCII character, in Pango units */
} DupGridColumns;

DupGridColumns *dup_grid_columns_new(const DupLayout *layout, PangoContext *context);
void dup_grid_columns_set_font(DupGridColumns *columns, PangoContext *context);
void dup_grid_columns_free(DupGridColumns *columns);

/* Returns the first column that has just become a key, or else the count of columns. */
guint dup_grid_columns_set_roles(DupGridColumns *columns, const DupLayout *layout,
                                 const DupSettings *settings);

/* A sample of lines sets alignment and widths. Later lines only widen narrow columns, so that
 * numbers are not cut short while the table stays mostly still. */
void dup_grid_columns_sample(DupGridColumns *columns, const DupLine *line);
void dup_grid_columns_end_sample(DupGridColumns *columns);
void dup_grid_columns_fit(DupGridColumns *columns, const DupLine *line);

/* What room is left over goes to columns whose text is cut short. */
void dup_grid_columns_set_room(DupGridColumns *columns, int room);
void dup_grid_columns_resize(DupGridColumns *columns, guint column, int width);

/* A quick estimate in pixels. */
int dup_grid_columns_measure(const DupGridColumns *columns, DupText text);

/* The column at a distance from the start of the first; the last one if it is past them all. */
guint dup_grid_columns_at(const DupGridColumns *columns, int x);
guint dup_grid_columns_last(const DupGridColumns *columns);

static inline gboolean dup_grid_column_is_numeric(const DupGridColumn *column)
{
    return column->numbers > column->others;
}
