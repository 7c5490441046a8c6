/* A check as one HTML page that can be sent on. It loads nothing and runs nothing, and of the
 * user's data it holds only names and the keys and partitions that it lists. */
#pragma once

#include "check/check.h"
#include "output/destination.h"

typedef struct DupReport DupReport;

/* Borrows the check, whose rows must then be given to the report's sink. */
DupReport *dup_report_start(const DupCheck *check, GError **error);
void dup_report_free(DupReport *self);

DupSink *dup_report_sink(DupReport *self);

gboolean dup_report_write(DupReport *self, DupDestination *destination, const DupSummary *summary,
                          GError **error);
