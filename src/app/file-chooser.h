/* The desktop's file chooser, which goes through the portal in a sandbox. */
#pragma once

#include <gtk/gtk.h>

/* Gets one GFile or more. Not called if the user cancels, or if the owner has gone. */
typedef void (*DupChosenFunc)(gpointer owner, GListModel *files);

/* `owner` is a widget. `near` is a file whose folder is shown first, or NULL. */
void dup_choose_tables(gpointer owner, const char *title, const char *near, DupChosenFunc chosen);
void dup_choose_output(gpointer owner, const char *name, const char *near, DupChosenFunc chosen);

/* What to say of a file that has no path. */
const char *dup_remote_file_message(void);
