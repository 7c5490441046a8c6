/* The profile of the table's columns, and the suggested keys, which a click applies. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_COLUMNS_VIEW (dup_columns_view_get_type())
G_DECLARE_FINAL_TYPE(DupColumnsView, dup_columns_view, DUP, COLUMNS_VIEW, DupView)
