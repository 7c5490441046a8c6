/* One reading of a table: threads take chunks of it, scan them, and hand them to the caller's
 * steps. Checks, profiles and searches are all passes. The chunks hold whole rows, and arrive at
 * the ordered steps in file order whatever the number of threads. */
#pragma once

#include "input/input.h"

#define DUP_CHUNK_SIZE ((gsize)512 << 10)

typedef struct {
    DupScan scan;
    const char *encoding; /* of the scanned bytes */
    guint64 index;
    guint64 offset;     /* of scan.text in the input */
    guint64 first_row;  /* how many data rows come before it */
    guint64 first_line; /* from 1 */
    guint worker;       /* below the pass's thread count, for state that is kept per thread */
} DupChunk;

typedef gboolean (*DupStep)(gpointer data, const DupChunk *chunk, GError **error);

/* A place between two rows. */
typedef struct {
    guint64 offset;
    guint64 row;
    guint64 line;
} DupPosition;

typedef struct {
    guint threads;     /* at least 1; see dup_pass_default_threads() */
    DupPosition start; /* all zeros: the first data row */
    guint64 row_limit; /* if not 0, ends with the chunk that reaches this many rows */
    gsize chunk_size;  /* 0 for the default */
    gsize row_budget;  /* if not 0, a longer row is refused as too large for the memory limit */

    /* Each may be NULL. A chunk stays on one thread, and one that is admitted is always worked. */
    DupStep admit;  /* in file order */
    DupStep work;   /* at the same time as other chunks */
    DupStep commit; /* in file order */
    gpointer data;
} DupPass;

guint dup_pass_default_threads(void);

/* Fails on the first error in a step or in the text, and if the file changed meanwhile. */
gboolean dup_pass_run(const DupPass *pass, DupInput *input, GCancellable *cancellable,
                      GError **error);
