/* An entry for the option whose name is the widget's. It applies what was typed on Enter or when
 * the focus leaves, and otherwise always shows the value in force. Its tooltip says what it takes.
 */
#pragma once

#include "app/document.h"

#include <gtk/gtk.h>

#define DUP_TYPE_OPTION_ENTRY (dup_option_entry_get_type())
G_DECLARE_FINAL_TYPE(DupOptionEntry, dup_option_entry, DUP, OPTION_ENTRY, GtkEntry)

void dup_option_entry_bind(DupOptionEntry *self, DupDocument *document);

/* FALSE if the text was refused. */
gboolean dup_option_entry_apply(DupOptionEntry *self);
