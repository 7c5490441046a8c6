/* What the window calls a column. */
#pragma once

#include "input/layout.h"

/* Its header, made fit to show, or "Column 3" if it has none. */
char *dup_column_title(const DupLayout *layout, guint index);
