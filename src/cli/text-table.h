/* Columns of text, lined up for a terminal. */
#pragma once

#include <glib.h>

typedef struct DupTextTable DupTextTable;

/* `alignments` has "l" or "r" for each column, and must be static. */
DupTextTable *dup_text_table_new(const char *alignments);
void dup_text_table_free(DupTextTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupTextTable, dup_text_table_free)

/* Takes a text for each column. They are escaped, and cut if they are very long. */
void dup_text_table_add_row(DupTextTable *table, ...);

/* Appends the rows as indented lines. */
void dup_text_table_append_to(const DupTextTable *table, GString *out);

/* Writes a command's whole answer to standard output, and returns its exit status. */
int dup_text_print(GString *text);
