/* dupflag-gui: opens a window for each file, and owns what the windows share. */
#pragma once

#include <adwaita.h>

#define DUP_TYPE_APPLICATION (dup_application_get_type())
G_DECLARE_FINAL_TYPE(DupApplication, dup_application, DUP, APPLICATION, AdwApplication)

DupApplication *dup_application_new(void);
