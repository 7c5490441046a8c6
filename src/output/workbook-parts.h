/* libxlsxwriter ignores errors in writing its temporary files, so on a full disk it can zip a part
 * that was cut short and report success. This reads the workbook back to make sure. */
#pragma once

#include <glib.h>

/* Whether every part of the zip ends by closing the XML element that it starts with. */
gboolean dup_workbook_is_whole(const char *path);
