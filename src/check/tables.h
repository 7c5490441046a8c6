/* The tables that a check reads, each with the recipe for its keys. */
#pragma once

#include "check/settings.h"
#include "core/keys.h"
#include "input/input.h"

typedef struct {
    DupInput *input;
    DupKeyRecipe recipe; /* owns its columns */
    gboolean earlier;
} DupTable;

/* Finds the columns that the settings name. */
DupTable *dup_table_new(DupInput *input, const DupSettings *settings, GError **error);
void dup_table_free(DupTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupTable, dup_table_free)

/* The DupTables in reading order: the earlier files, and last `input`. */
GPtrArray *dup_tables_open(DupInput *input, const DupSettings *settings, GCancellable *cancellable,
                           GError **error);

/* Says which earlier file an error is about. Does nothing for the table being checked. */
void dup_table_explain_error(const DupTable *table, GError **error);
