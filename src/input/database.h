/* Reads a table or view of an SQLite database as comma-separated UTF-8 with a header. */
#pragma once

#include "input/contents.h"

/* `start` is the beginning of the file. Writers may have to wait until the source has ended or is
 * freed. */
gboolean dup_database_open(const char *path, DupText start, const char *table,
                           DupContents *contents, GError **error);
