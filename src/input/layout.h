/* How a table is laid out in its text: what the user said, and what was found. */
#pragma once

#include "core/scanner.h"

#include <glib.h>

/* All zeros finds everything from the file. */
typedef struct {
    char delimiter;
    char *encoding;
    gboolean has_skip_lines;
    guint64 skip_lines;
    gboolean no_header;
    gboolean no_quotes;
    char *table; /* a sheet, or a table or view of a database */
} DupReadOptions;

/* Offsets are in the text that dup_input_read() gives, and lines count from 1. */
typedef struct {
    DupDialect dialect;
    guint64 skipped_lines;
    gboolean has_byte_order_mark;
    GBytes *header;       /* the header row as written, without its line end; NULL if none */
    const char *line_end; /* the first row's, or "\n" */
    guint column_count;
    GStrv columns; /* trimmed, valid UTF-8; maybe empty or repeated; "1", "2"... with no header */
    guint64 data_offset;
    guint64 data_line;
    GStrv warnings;
} DupLayout;
