/* What a value looks like: a number, a date or something else, and how it is written. */
#pragma once

#include "profile/profile.h"

typedef enum {
    DUP_FORM_PLAIN,
    DUP_FORM_EXPONENT,    /* 1.2E+11 */
    DUP_FORM_YEAR_FIRST,  /* 2024-01-05 */
    DUP_FORM_YEAR_LAST,   /* 05/01/2024 */
    DUP_FORM_NAME_FIRST,  /* Jan 5, 2024 */
    DUP_FORM_NAME_SECOND, /* 5 Jan 2024 */
} DupForm;

enum { DUP_DAY_FIRST = 1, DUP_MONTH_FIRST };
enum { DUP_PADDED = 1, DUP_UNPADDED };

/* The marks are characters. A field is 0 where the value does not show it: 12/11/2024 has no order,
 * and no padding either way. */
typedef union {
    guint64 all;
    struct {
        guint8 type; /* DupValueType */
        guint8 form; /* DupForm */
        union {
            struct {
                guint8 decimal_mark;
                guint8 group_mark; /* both marks are set, and equal, for the likes of 1,234 */
                guint8 unit;       /* a byte of the currency or per cent sign */
                guint8 digits;     /* before the decimals */
                guint8 decimals;
                guint8 leading_zero : 1;
                guint8 trailing_zero : 1;
            } number;
            struct {
                guint8 separator;
                guint8 year_digits;
                guint8 order;
                guint8 padding;
                guint8 long_month;
                guint8 clock; /* differs between ways of writing the time */
            } date;
        };
    };
} DupSpelling;

/* Longer values are text. */
#define DUP_MAX_SPELLING_BYTES 39

/* The values are padded. */
void dup_spellings_read(const DupText *values, gsize count, DupSpelling *spellings);
