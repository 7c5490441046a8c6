/* Earlier checks, and how the repeat rate has moved between them. It reads the history when shown.
 */
#pragma once

#include "app/view.h"

#define DUP_TYPE_HISTORY_VIEW (dup_history_view_get_type())
G_DECLARE_FINAL_TYPE(DupHistoryView, dup_history_view, DUP, HISTORY_VIEW, DupView)
