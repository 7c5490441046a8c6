/* Opens a table for the window, and finds the settings that suit it. */
#pragma once

#include "check/settings.h"
#include "input/input.h"

typedef enum {
    DUP_OPEN_FRESH,       /* settings come from the history, if it knows such a table */
    DUP_OPEN_AS_SET,      /* they stay, so a column that has gone is reported by the check */
    DUP_OPEN_DIFFERENTLY, /* the user changed how it is read: such columns are let go */
} DupOpenReason;

typedef struct {
    DupInput *input; /* rereadable; NULL after an error */
    GStrv tables;
    DupSettings *settings;
    gboolean restored;
} DupOpening;

/* Blocks. There is a result even when the error is set. */
DupOpening *dup_opening_run(const char *path, const DupSettings *settings, DupOpenReason reason,
                            GCancellable *cancellable, GError **error);
void dup_opening_free(DupOpening *opening);
