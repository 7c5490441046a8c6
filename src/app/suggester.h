/* Counts a result's look-alikes over all its rows, in the background. It gives way to checks and
 * exports. The signal "changed" says that there are new counts. */
#pragma once

#include "app/document.h"

typedef struct {
    guint64 rows_examined; /* fewer than the result's rows until the count is done */
    guint64 more_repeats[DUP_RULE_COUNT];
} DupLookAlikeCounts;

#define DUP_TYPE_SUGGESTER (dup_suggester_get_type())
G_DECLARE_FINAL_TYPE(DupSuggester, dup_suggester, DUP, SUGGESTER, GObject)

DupSuggester *dup_suggester_new(DupDocument *document);
const DupLookAlikeCounts *dup_suggester_get_counts(DupSuggester *self);
