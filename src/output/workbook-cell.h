/* Puts one value into a worksheet so that it reads back as it was given, and never as a formula. */
#pragma once

#include "core/buffer.h"

#include <xlsxwriter.h>

typedef struct {
    lxw_worksheet *sheet;
    lxw_row_t row;
    lxw_col_t column; /* moves on with each cell */
    lxw_format *format;
    DupBuffer *scratch;
} DupCellCursor;

/* Values are valid UTF-8, and may hold NULs. */
lxw_error dup_workbook_put_text(DupCellCursor *cursor, DupText value);

/* As a number if a spreadsheet shows that number just as it is written, otherwise as text. */
lxw_error dup_workbook_put_value(DupCellCursor *cursor, DupText value);
