/* Runs a check on text, and keeps every row's verdict. */
#pragma once

#include "check/check.h"

typedef struct {
    guint8 marks;
    guint64 first_row;  /* G_MAXUINT64 if it was not given */
    guint64 group_size; /* likewise */
} Verdict;

typedef struct {
    DupSink sink;
    GArray *verdicts;
    DupSummary *summary; /* NULL after an error */
    GError *error;
} Recording;

typedef struct {
    const char *path;
    const char *options; /* as on the command line, but "--name=value" only */
    gboolean through_pipe;
    gboolean wants_first_rows;
    DupCheck check; /* its input, settings and sink are filled in */
} Trial;

Recording record(Trial trial);
void recording_clear(Recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, recording_clear)

void assert_same_verdicts(const GArray *verdicts, const GArray *wanted);
