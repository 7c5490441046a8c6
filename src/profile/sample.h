/* Some of a table's rows, held as compared values within a budget of bytes. Which rows are held
 * depends on the table alone. */
#pragma once

#include "profile/profile.h"
#include "profile/values.h"

typedef enum {
    DUP_SAMPLE_HEAD,   /* the first rows */
    DUP_SAMPLE_SPREAD, /* every row has the same chance */
} DupSampleKind;

typedef struct DupSample DupSample;

DupSample *dup_sample_new(DupSampleKind kind, guint column_count, gsize budget);
void dup_sample_free(DupSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupSample, dup_sample_free)

/* Takes the chunks in file order. FALSE means out of memory, as NULL does below. */
gboolean dup_sample_add(DupSample *sample, const DupChunk *chunk);

gsize dup_sample_rows(const DupSample *sample);

/* Whether it holds every row that it was given. */
gboolean dup_sample_is_complete(const DupSample *sample);

/* A column's values as numbers: 0 for an empty cell, and from 1 in order of first appearance. */
typedef struct {
    guint32 *codes;  /* for each row */
    guint32 *counts; /* for each code */
    guint32 *first_rows;
    guint32 distinct; /* the highest code */
} DupCodes;

/* In place of a column. */
#define DUP_WHOLE_ROW G_MAXUINT

DupCodes *dup_sample_encode(const DupSample *sample, guint column);
void dup_codes_free(DupCodes *codes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupCodes, dup_codes_free)

/* It is padded. */
DupText dup_sample_value(const DupSample *sample, gsize row, guint column);

/* Arrays of DupValueCount that own their values. Adding one makes it fit to show. */
GArray *dup_value_counts_new(void);
void dup_value_counts_add(GArray *counts, DupText value, guint64 count);
