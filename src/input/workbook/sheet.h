/* Turns a sheet into comma-separated UTF-8. Rows that the sheet leaves out become empty lines, so
 * that line numbers follow row numbers. */
#pragma once

#include "input/unpacking.h"

/* What the sheets of a workbook share. */
typedef struct {
    const DupZip *zip;
    const char *strings_part; /* may be NULL */
    GByteArray *number_kinds; /* see styles.h */
    gboolean from_1904;
} DupBook;

/* What the first rows showed. */
typedef struct {
    guint width; /* 0 for an empty sheet */
    gboolean has_bare_formulas;
} DupSheetStart;

/* The source does not need `book` to last. Its rows are padded to the width of the first ones. */
DupSource *dup_sheet_open(const DupBook *book, const char *part, DupSheetStart *start,
                          GCancellable *cancellable, GError **error);
