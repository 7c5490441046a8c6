/* A check's counts in forms for programs. Both stream, so a million partitions take no memory. */
#pragma once

#include "check/check.h"
#include "output/destination.h"

gboolean dup_write_summary_json(DupDestination *destination, const DupSummary *summary,
                                DupInput *input, GError **error);

gboolean dup_write_partitions_csv(DupDestination *destination, const DupSummary *summary,
                                  GError **error);
