/* Seeded random tables for the tests of src/review, and a naive model of their groups. */
#pragma once

#include "review/result.h"
#include "support/files.h"

#define TABLE_COLUMNS 3

/* Its columns are key, site and note. */
typedef struct {
    char *path;
    GPtrArray *rows; /* a GStrv of the values of each */
} Table;

/* Keys and sites repeat, in either case and sometimes blank. Values hold quotes, delimiters, line
 * ends and accents; some rows are short or long, and empty lines lie between some. */
Table *table_new(const char *name, guint32 seed, guint row_count);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* "" past the end of a short row. */
const char *table_value(const Table *table, guint64 row, guint column);

/* Checks a file in small chunks on several threads. `options` are those of the command line. */
DupResult *table_check(const char *path, const char *options);

/* For each row, the first row with the same key and site. */
guint64 *table_first_rows(const Table *table);
