/* The pass that counts: every cell goes into its column's figures, and some rows into a sample. */
#pragma once

#include "profile/key-finder.h"

typedef struct {
    const DupProfileJob *job;

    /* A head sample ends the pass when it is full, and nothing is then learnt but the sample. With
     * a spread sample, distinct values are estimated as well. */
    DupSample *sample;
    DupSampleKind kind;

    /* With a spread sample: at most DUP_MAX_COMBINATIONS DupSuggestedKey, whose repeats are
     * estimated, as those of whole rows are. */
    GArray *keys;
    guint64 row_repeats;
} DupTally;

/* Fills in the rows and columns of `profile`, all but their frequent values. */
gboolean dup_tally_run(DupTally *tally, DupProfile *profile, GError **error);
