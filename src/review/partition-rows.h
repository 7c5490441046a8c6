/* Finds the rows of one partition, which a result does not keep. */
#pragma once

#include "review/result.h"

/* `number` is the partition's index in the summary. The check must have a partition column. */
DupRowSet *dup_partition_rows_run(DupResult *result, gsize number, GCancellable *cancellable,
                                  GError **error);
