/* Counts the rows and repeats of each partition. */
#pragma once

#include "check/budget.h"
#include "check/pass.h"
#include "check/summary.h"
#include "core/keys.h"

typedef struct DupPartitions DupPartitions;

/* The values go into `summary`, which must outlive this. NULL means out of memory. */
DupPartitions *dup_partitions_new(guint column, const DupBudget *budget, DupSummary *summary);
void dup_partitions_free(DupPartitions *partitions);

/* Before each pass. */
void dup_partitions_begin(DupPartitions *partitions);

/* For each chunk in a pass until one is left out, on any thread. `batch` is that thread's own. NULL
 * keys only give up the chunk's turn. */
gboolean dup_partitions_count(DupPartitions *partitions, const DupChunk *chunk, const DupKeys *keys,
                              DupBatch *batch, GError **error);

/* The same in an earlier pass, but it only takes the memory that they will need. */
gboolean dup_partitions_foresee(DupPartitions *partitions, const DupChunk *chunk,
                                const DupKeys *keys, DupBatch *batch, GError **error);

/* Lists them in the summary. */
gboolean dup_partitions_finish(DupPartitions *partitions, GError **error);
