/* A finished check in the form that the window browses: the summary, and enough about each row to
 * find it again in the file. Reference-counted, immutable, and safe to share between threads. Rows
 * count from 0. */
#pragma once

#include "check/check.h"
#include "review/row-index.h"
#include "review/row-set.h"

typedef struct DupResult DupResult;

/* Runs the check, which brings no sinks of its own. Its input must be rereadable. */
DupResult *dup_result_run(const DupCheck *check, GError **error);

DupResult *dup_result_ref(DupResult *result);
void dup_result_unref(DupResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupResult, dup_result_unref)

DupInput *dup_result_input(DupResult *result);
const DupSettings *dup_result_settings(DupResult *result);
DupSummary *dup_result_summary(DupResult *result);
DupRowIndex *dup_result_index(DupResult *result);

/* The last three kinds are empty unless the summary is proven. */
typedef enum {
    DUP_KIND_REPEAT,
    DUP_KIND_IRREGULAR,
    DUP_KIND_BLANK,    /* its key is blank */
    DUP_KIND_FOLLOWER, /* its key came before, in this file or an earlier one */
    DUP_KIND_LEADER,   /* the first row of a group: its key is new, and comes again */
    DUP_KIND_GROUPED,  /* a leader or a follower */
    DUP_KIND_COUNT,
} DupRowKind;

DupRowSet *dup_result_rows(DupResult *result, DupRowKind kind);

/* How many rows share their key with another; 0 unless the summary is proven. */
guint64 dup_result_grouped_rows(DupResult *result);

/* How many rows an export of that kind writes. `overrides` may be NULL, and each flips a flag. */
guint64 dup_result_count_selected(DupResult *result, DupRows kind, const GArray *overrides);

/* The leader of each follower, in row order; DUP_NO_ROW if an earlier file has its key. */
const guint64 *dup_result_leaders(DupResult *result);

/* The leader of the row's group. DUP_NO_ROW if it is in none: it is unique, an earlier file has its
 * key, or the flags are not proven. */
guint64 dup_result_leader(DupResult *result, guint64 row);

/* The row of that group that the check leaves unflagged: the first or, if so set, the last. */
guint64 dup_result_original(DupResult *result, guint64 leader);
