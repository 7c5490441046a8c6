/* A workbook stores dates as numbers, and only a cell's style tells the two apart. */
#pragma once

#include "input/unpacking.h"

/* The DupNumberKind of each cell style, in order. `part` is NULL for a workbook without one. */
GByteArray *dup_styles_read(const DupZip *zip, const char *part, GError **error);
