/* A line of progress on standard error, redrawn in place. Quick jobs never show it. */
#pragma once

#include "check/check.h"

typedef struct {
    gint64 started;
    gint64 drawn; /* 0 if it is not on the screen */
} DupProgressLine;

/* FALSE if standard error is not a terminal that can redraw a line. */
gboolean dup_progress_line_init(DupProgressLine *line);

/* A DupProgressFunc whose data is the line. */
void dup_progress_line_update(const DupProgress *progress, gpointer data);

void dup_progress_line_erase(DupProgressLine *line);
