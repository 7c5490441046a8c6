/* Gets at the text in a file, whatever holds it. Files are told by content, not by name. */
#pragma once

#include "input/contents.h"

/* Fills `contents`, which the caller clears even after a failure. Its source borrows the file's
 * descriptor, and has been looked at. `table` may be NULL. */
gboolean dup_container_open(const DupFile *file, const char *table, DupContents *contents,
                            GCancellable *cancellable, GError **error);
