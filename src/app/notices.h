/* What the user should know about a result: errors, warnings and look-alikes, each with its mend.
 */
#pragma once

#include "app/view.h"

#define DUP_TYPE_NOTICES (dup_notices_get_type())
G_DECLARE_FINAL_TYPE(DupNotices, dup_notices, DUP, NOTICES, DupView)
