/* Reads a text with one delimiter, and finds where its table starts. */
#pragma once

#include "input/layout/titles.h"

typedef struct {
    DupText text; /* as for dup_scan(), like the next two */
    gboolean whole;
    gboolean quotes;
    gboolean may_have_titles;
} DupExcerpt;

/* All zeros is ready for use. */
typedef struct {
    DupSurvey survey;
    DupScanStatus status;
    DupTableStart start;
    gsize several_from; /* in one column, where another delimiter starts to make a table; or 0 */
    DupBuffer mended;   /* the text that was surveyed, if stray quotes in its titles were blanked */
} DupTrial;

void dup_try_delimiter(DupTrial *trial, const DupExcerpt *excerpt, char delimiter);

void dup_trial_clear(DupTrial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DupTrial, dup_trial_clear)
