/* Counts, in a table's first rows, how many more each ignore rule would flag. */
#pragma once

#include "check/pass.h"
#include "check/summary.h"
#include "core/keys.h"

#define DUP_LOOK_ALIKE_ROWS 20000

typedef struct DupLookAlikes DupLookAlikes;

/* `recipe` must outlive it. */
DupLookAlikes *dup_look_alikes_new(const DupKeyRecipe *recipe, gboolean skips_blanks);
void dup_look_alikes_free(DupLookAlikes *look_alikes);

/* Once for each chunk, with its keys, on any thread and in any order. */
gboolean dup_look_alikes_add(DupLookAlikes *look_alikes, const DupChunk *chunk, const DupKeys *keys,
                             GError **error);

void dup_look_alikes_report(DupLookAlikes *look_alikes, DupSummary *summary);
