/* What a window shows while it has no file: ways to open one. */
#pragma once

#include <adwaita.h>

#define DUP_TYPE_START_PAGE (dup_start_page_get_type())
G_DECLARE_FINAL_TYPE(DupStartPage, dup_start_page, DUP, START_PAGE, AdwBin)

/* Lists DupHistoryEntry items. Activating one calls "win.open-recent" with its index. */
void dup_start_page_show_recent(DupStartPage *self, GPtrArray *entries);
