/* Files that reach a sandbox through the document portal, which hides the rest of their folder. */
#pragma once

#include <glib.h>

gboolean dup_path_is_from_portal(const char *path);

/* For a database that needs its log or journal, which lie beside it. Returns FALSE. */
gboolean dup_fail_portal_database(GError **error);
