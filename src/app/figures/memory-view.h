/* What a check took in memory, and how far Bloom's flags can be trusted. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_MEMORY_VIEW (dup_memory_view_get_type())
G_DECLARE_FINAL_TYPE(DupMemoryView, dup_memory_view, DUP, MEMORY_VIEW, DupView)
