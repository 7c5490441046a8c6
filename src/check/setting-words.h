/* How values are spelt in options, for the code that reads settings and the code that writes them.
 */
#pragma once

#include <glib.h>

#define SIZE_UNITS "KMGT"

/* Each is in the order of its enumeration. */
static const char *const mode_names[] = {"exact", "bloom", NULL};
static const char *const keep_names[] = {"first", "last", NULL};
static const char *const blank_names[] = {"match", "distinct", NULL};
static const char *const rows_names[] = {"all", "repeats", "groups", "unique", "none", NULL};

/* Fifteen digits give back what was typed, without the noise of binary fractions. */
static inline const char *format_number(char text[G_ASCII_DTOSTR_BUF_SIZE], double number)
{
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", number);
}
