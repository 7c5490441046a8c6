/* A finished check in the form that the window browses: the summary, and enough about each row to
 * find it again in the file. Reference-counted, immutable, and safe to share between threads. */
#pragma once

#include "check/check.h"

typedef struct DupResult DupResult;

/* Runs the check, which brings no sinks of its own. Its input must be rereadable. */
DupResult *dup_result_run(const DupCheck *check, GError **error);

DupResult *dup_result_ref(DupResult *result);
void dup_result_unref(DupResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupResult, dup_result_unref)

DupInput *dup_result_input(DupResult *result);
const DupSettings *dup_result_settings(DupResult *result);
DupSummary *dup_result_summary(DupResult *result);

/* How many rows share their key with another; 0 unless the summary is proven. */
guint64 dup_result_grouped_rows(DupResult *result);
