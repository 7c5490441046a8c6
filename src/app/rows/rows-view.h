/* The Rows view: the table with its flags, or a preview of it before there are any. */
#pragma once

#include "app/rows/grid-view.h"

#define DUP_TYPE_ROWS_VIEW (dup_rows_view_get_type())
G_DECLARE_FINAL_TYPE(DupRowsView, dup_rows_view, DUP, ROWS_VIEW, DupGridView)
