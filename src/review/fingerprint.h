/* Names a grouping of rows, so that decisions saved under the name can never land on other rows.
 * Saved decisions depend on these texts, which must stay the same in every version. */
#pragma once

#include "review/result.h"

/* A digest of the table's data rows, as they are written. It reads them all. */
char *dup_fingerprint_content(DupInput *input, GCancellable *cancellable, GError **error);

/* That digest with the settings that decide which rows stand together. The method, the row to keep,
 * blank keys and earlier files are not among them: they can take a group away, but not change it.
 */
char *dup_fingerprint_groups(const char *content, DupResult *result, GError **error);
