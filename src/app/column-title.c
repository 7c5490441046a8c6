/* Names the columns that the file does not. */
#include "config.h"

#include "app/column-title.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>

char *dup_column_title(const DupLayout *layout, guint index)
{
    if (layout->header && *layout->columns[index])
        return dup_format_name(layout->columns[index]);
    return g_strdup_printf(_("Column %u"), index + 1);
}
