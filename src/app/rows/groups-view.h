/* The Groups view: the rows of each repeated key together, for the steward to decide on. */
#pragma once

#include "app/rows/grid-view.h"

#define DUP_TYPE_GROUPS_VIEW (dup_groups_view_get_type())
G_DECLARE_FINAL_TYPE(DupGroupsView, dup_groups_view, DUP, GROUPS_VIEW, DupGridView)
