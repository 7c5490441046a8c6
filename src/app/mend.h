/* The one click that puts a problem right. */
#pragma once

#include "app/document.h"

#include <gtk/gtk.h>

/* All zeros offers nothing. */
typedef struct {
    const char *label;
    const char *action; /* a detailed action name */
} DupMend;

DupMend dup_mend_for(DupDocument *document, const GError *error);

/* Makes the button do it, or hides the button. */
void dup_mend_offer(DupMend mend, GtkButton *button);
