/* A chart of the repeat rate in the checks that can be compared with a given one. */
#pragma once

#include "history/history.h"

#include <adwaita.h>

#define DUP_TYPE_TREND (dup_trend_get_type())
G_DECLARE_FINAL_TYPE(DupTrend, dup_trend, DUP, TREND, AdwBin)

/* Reads the history on a worker, and shows the last chart until then. */
void dup_trend_show(DupTrend *self, const DupHistoryEntry *entry);
