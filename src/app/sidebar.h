/* Every setting of a check, and the button that runs it. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_SIDEBAR (dup_sidebar_get_type())
G_DECLARE_FINAL_TYPE(DupSidebar, dup_sidebar, DUP, SIDEBAR, DupView)

/* Uncovers the control for an option, such as "encoding", and gives it the focus. */
void dup_sidebar_edit(DupSidebar *self, const char *option);
