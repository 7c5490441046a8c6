/* Follows a check through its passes: reports progress, and samples the set's size. */
#pragma once

#include "check/check.h"

typedef struct {
    const DupCheck *check;
    GArray *samples;
    guint64 sample_gap;

    guint passes;
    double floor; /* of the whole job, where this pass began */
    DupProgress progress;
    gint64 reported_at;
} DupGauge;

void dup_gauge_init(DupGauge *gauge, const DupCheck *check, guint passes, DupSummary *summary);

/* A pass beyond those planned takes what is left of the way. */
void dup_gauge_begin_pass(DupGauge *gauge);

/* In file order. `fraction` is of this pass, or 0 if unknown. */
void dup_gauge_advance(DupGauge *gauge, double fraction, guint64 rows, guint64 repeats,
                       guint64 set_bytes);

/* Takes a sample whatever the gap since the last. */
void dup_gauge_sample(DupGauge *gauge, guint64 set_bytes);
