/* The headline figures of a result, live while it is being found, and a line that says what they
 * mean or what to do next. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_SUMMARY_BAR (dup_summary_bar_get_type())
G_DECLARE_FINAL_TYPE(DupSummaryBar, dup_summary_bar, DUP, SUMMARY_BAR, DupView)
