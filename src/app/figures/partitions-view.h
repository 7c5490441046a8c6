/* Each partition's rows and repeats, in a table that sorts. Activating one shows its rows. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_PARTITIONS_VIEW (dup_partitions_view_get_type())
G_DECLARE_FINAL_TYPE(DupPartitionsView, dup_partitions_view, DUP, PARTITIONS_VIEW, DupView)
