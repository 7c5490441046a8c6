/* A document's settings as stateful actions, so that templates can tie controls to them.
 *
 * Each is named after its command-line option. Switches, and "ignore-RULE" for each rule, have a
 * boolean state. The others have their value as a string, which is empty for the default. There
 * are also "reset", "reset-columns", "reset-format" and "drop-against" (a path). */
#pragma once

#include "app/document.h"

GSimpleActionGroup *dup_options_new(DupDocument *document);

/* Sets an option that has a value, or unsets it with "". FALSE if the value is not allowed. */
gboolean dup_options_set(DupDocument *document, const char *name, const char *value);

/* The value in force, or "". */
char *dup_options_get(DupDocument *document, const char *name);
