/* The rules of reading, one byte at a time and with no thought for speed. */
#pragma once

#include "core/scanner.h"

#include <glib.h>

typedef struct {
    gsize start, end;
    GPtrArray *cells;  /* GString: as written */
    GPtrArray *values; /* GString: with the quoting undone */
    gboolean text_after_quote;
} ModelRow;

typedef struct {
    GPtrArray *rows; /* ModelRow, for those with text */
    gsize empty_rows;
    gsize consumed;
    gsize lines;
    gsize fault;
    DupScanStatus status;
} Model;

Model model_parse(DupDialect dialect, DupText text, gboolean last);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)
