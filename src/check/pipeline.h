/* The path of a row: chunk, keys, judge, counts, sinks. */
#pragma once

#include "check/check.h"
#include "check/judge.h"

/* Takes the DupTables through the stages that `options` call for, and fills in `summary`. */
gboolean dup_pipeline_run(const DupCheck *check, GPtrArray *tables, const DupJudgeOptions *options,
                          DupSummary *summary, GError **error);
