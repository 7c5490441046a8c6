/* Figures as people read them, in the user's locale. Sizes are g_format_size()'s. */
#pragma once

#include <glib.h>

/* A short text that needs no freeing: `dup_format_count(n).text` lasts to the end of the statement.
 */
typedef struct {
    char text[64];
} DupFigure;

DupFigure dup_format_count(guint64 count);    /* 1,234,567 */
DupFigure dup_format_size(guint64 bytes);     /* 121.4 MB */
DupFigure dup_format_seconds(double seconds); /* 0.6 s, 4 min */

/* 10.0%. Only none and all are shown as 0% and 100%, however near a share comes. */
DupFigure dup_format_share(guint64 part, guint64 whole);

/* 0.1%, 0.00023%: a chance from 0 to 1, to two significant digits. */
DupFigure dup_format_rate(double rate);

/* A name or value from a file, cut short and on one line, with control characters made visible. */
char *dup_format_name(const char *text);
