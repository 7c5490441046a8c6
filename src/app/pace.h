/* A running check or export, in words and on a bar. */
#pragma once

#include "check/check.h"

#include <gtk/gtk.h>

/* All zeros is ready for use. */
typedef struct {
    gint64 began;
    gint64 pass_began;
    guint pass;
} DupPace;

void dup_pace_start(DupPace *pace);

/* Moves the bar, and returns the likes of "43% · 18,200,000 rows a second · 2 s left". */
char *dup_pace_show(DupPace *pace, const DupProgress *progress, GtkProgressBar *bar);
