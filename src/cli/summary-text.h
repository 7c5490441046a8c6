/* The summary of a check, laid out for a person at a terminal. */
#pragma once

#include "output/export.h"

char *dup_summary_text(const DupCheck *check, const DupExport *export, const DupSummary *summary,
                       gboolean with_styles);
