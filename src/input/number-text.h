/* The text of values that workbooks and databases store as numbers. */
#pragma once

#include <glib.h>

#define DUP_NUMBER_BYTES 40

/* What a workbook's number stands for, by its format. */
typedef enum {
    DUP_NUMBER_PLAIN,
    DUP_NUMBER_DATE,
    DUP_NUMBER_TIME,
    DUP_NUMBER_DATE_AND_TIME,
    DUP_NUMBER_DURATION,
} DupNumberKind;

/* The fewest digits that read back as `value`. Returns their length. */
gsize dup_real_to_text(double value, char text[DUP_NUMBER_BYTES]);

/* A count of days as ISO 8601, to the millisecond; 0 if it is out of range. A part that the format
 * hides is still written unless it is zero, so that values which differ stay apart. */
gsize dup_days_to_text(double days, DupNumberKind kind, gboolean from_1904,
                       char text[DUP_NUMBER_BYTES]);
