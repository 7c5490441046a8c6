/* What a window shows of an open file: the sidebar, the summary, and the views of the result. */
#pragma once

#include "app/view.h"

#define DUP_TYPE_WORKSPACE (dup_workspace_get_type())
G_DECLARE_FINAL_TYPE(DupWorkspace, dup_workspace, DUP, WORKSPACE, DupView)

/* "rows", "groups", "partitions", "columns" or "memory". It takes the focus. */
void dup_workspace_show_view(DupWorkspace *self, const char *name);

/* Shows the sidebar's control for an option, such as "key", and gives it the focus. */
void dup_workspace_edit(DupWorkspace *self, const char *option);

GtkWidget *dup_workspace_get_sidebar(DupWorkspace *self);
