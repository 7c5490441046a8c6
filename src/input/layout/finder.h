/* Finds the layout of a table from the start of its text. */
#pragma once

#include "input/input.h"

/* The finder judges by this much, or by more where rows are long. */
#define DUP_SAMPLE_BYTES ((gsize)64 << 10)

/* Past this, it asks for more only to reach the end of the header. */
#define DUP_AMPLE_SAMPLE_BYTES ((gsize)1 << 20)

typedef struct {
    DupText text;    /* padded */
    gboolean whole;  /* nothing follows it */
    gboolean paused; /* more would have to be waited for */
    const char *encoding;
    DupFormat format;
} DupSample;

typedef enum { DUP_LAYOUT_FOUND, DUP_LAYOUT_NEEDS_MORE, DUP_LAYOUT_FAILED } DupFinding;

/* Fills `layout` only when it is found. A whole sample never needs more. */
DupFinding dup_layout_find(const DupSample *sample, const DupReadOptions *options,
                           DupLayout *layout, GError **error);
void dup_layout_clear(DupLayout *layout);
