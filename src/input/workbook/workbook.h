/* Reads a sheet of an .xlsx workbook as comma-separated UTF-8. */
#pragma once

#include "input/contents.h"
#include "input/unpacking.h"

/* With no `sheet`, it is the first that is neither hidden nor empty. */
gboolean dup_workbook_open(const DupZip *zip, const char *sheet, DupContents *contents,
                           GCancellable *cancellable, GError **error);
