/* Finds text within the values of cells, whatever its case and accents. */
#pragma once

#include "input/input.h"
#include "review/row-set.h"

/* For one thread. */
typedef struct DupFinder DupFinder;

/* `text` is UTF-8, and blanks around it do not count. NULL means out of memory. */
DupFinder *dup_finder_new(const char *text);
void dup_finder_free(DupFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupFinder, dup_finder_free)

gboolean dup_finder_matches(DupFinder *finder, DupText value);

/* The rows that have a cell which matches. */
DupRowSet *dup_search_run(DupInput *input, const char *text, GCancellable *cancellable,
                          GError **error);
