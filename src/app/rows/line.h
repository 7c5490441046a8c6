/* One line of a grid: a row of the table with what its view has to say of it, or a heading. */
#pragma once

#include "review/row-reader.h"
#include "review/row-set.h"

#include <pango/pango.h>

typedef enum {
    DUP_TONE_QUIET,
    DUP_TONE_NEUTRAL,
    DUP_TONE_GOOD,
    DUP_TONE_WARNING,
    DUP_TONE_COUNT,
} DupTone;

typedef struct {
    /* The grid sets these. */
    guint64 position;
    guint64 row;          /* DUP_NO_ROW for a heading */
    DupRecord *record;    /* NULL for a heading, and for a row that could not be read */
    guint column_count;   /* the table's; one more column, the last, holds a long row's surplus */
    gboolean *highlights; /* for each of those columns; see dup_line_highlight() */

    /* The view sets these, and may leave them NULL. */
    const char *badge;
    DupTone tone;
    char *title; /* of a heading */
    char *note;
    gboolean linked; /* a click on the badge or the note activates the line */
    gboolean tinted;

    GHashTable *layouts; /* the painter's */
} DupLine;

DupLine *dup_line_new(guint64 position, guint64 row, guint column_count);
void dup_line_free(DupLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupLine, dup_line_free)

/* Cells past the table's columns all count as the surplus column. */
void dup_line_highlight(DupLine *line, guint cell);
gboolean dup_line_is_highlighted(const DupLine *line, guint column);

/* Adds to the note. */
void dup_line_remark(DupLine *line, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A column's text, of about `length` characters at most and on one line. What would be invisible or
 * would disturb its neighbours is spelt out. */
char *dup_line_text(const DupLine *line, guint column, guint length);
void dup_append_cell_text(GString *text, const DupCell *cell, guint length);

/* The line's number, badge, title and note, for a tooltip or a screen reader. */
char *dup_line_describe(const DupLine *line);
