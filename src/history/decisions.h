/* A steward's decisions on groups of rows, kept in the store (see store.h). `review` is the
 * caller's fingerprint of a file's content and the settings, so that they never land on other rows.
 */
#pragma once

#include "history/store.h"

/* These numbers are stored. */
typedef enum {
    DUP_VERDICT_NONE = 0,
    DUP_VERDICT_SURVIVOR = 1,
    DUP_VERDICT_NOT_DUPLICATES = 2,
} DupVerdict;

typedef struct {
    guint64 group; /* the number that the caller knows the group by, such as its first row */
    DupVerdict verdict;
    guint64 survivor; /* a row, for DUP_VERDICT_SURVIVOR */
} DupDecision;

/* Replaces the group's decision; DUP_VERDICT_NONE removes it. On the disk when it returns. */
gboolean dup_decisions_save(const char *review, const DupDecision *decision, GError **error);

/* An array of DupDecision, sorted by group. */
GArray *dup_decisions_load(const char *review, GError **error);
