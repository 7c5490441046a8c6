/* What the application remembers in GSettings. Main thread only. */
#pragma once

#include "check/settings.h"

#include <gio/gio.h>

GSettings *dup_preferences(void);

/* The default settings of a check, with the user's memory limit and number of threads. */
DupSettings *dup_preferences_new_settings(void);
void dup_preferences_keep_limits(const DupSettings *settings);
