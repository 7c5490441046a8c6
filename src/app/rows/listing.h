/* The rows of a table that pass the filters of the Rows view. A listing is described on the main
 * thread, built on a worker, and never changed after that. Reference-counted. */
#pragma once

#include "review/result.h"

#define DUP_ANY_KIND DUP_KIND_COUNT
#define DUP_ANY_PARTITION G_MAXUINT

/* A kind and a partition need a result. */
typedef struct {
    DupRowKind kind;
    guint partition; /* its index in the summary */
    char *text;      /* to search for, or NULL */
} DupFilter;

typedef struct {
    DupInput *input;
    DupResult *result; /* NULL for a preview */
    DupFilter filter;
    guint64 rows_wanted; /* of a preview; 0 for all */

    DupRowIndex *index;
    gboolean is_whole;  /* the index will get no longer */
    GError *fault;      /* why a preview ends early, or NULL */
    DupRowSet *rows;    /* NULL for all that are indexed */
    DupRowSet *repeats; /* among those; NULL for a preview */

    DupRowSet *text_rows;
    DupRowSet *partition_rows;
} DupListing;

/* It takes over whatever `earlier`, which may be NULL, has found that still holds. */
DupListing *dup_listing_new(DupInput *input, DupResult *result, const DupFilter *filter,
                            guint64 rows_wanted, const DupListing *earlier);
gboolean dup_listing_build(DupListing *listing, GCancellable *cancellable, GError **error);

DupListing *dup_listing_ref(DupListing *listing);
void dup_listing_unref(gpointer listing);

guint64 dup_listing_count(const DupListing *listing);
guint64 dup_listing_row_at(const DupListing *listing, guint64 position);

/* DUP_NO_ROW if the row is not listed. */
guint64 dup_listing_find(const DupListing *listing, guint64 row);

/* The position of the repeat after or before a position, going round at the ends; or DUP_NO_ROW. */
guint64 dup_listing_step_to_repeat(const DupListing *listing, guint64 position, gboolean forward);
