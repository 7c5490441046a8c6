/* A pass that picks out rows. */
#pragma once

#include "check/pass.h"
#include "review/row-set.h"

typedef struct {
    /* What each thread needs of its own. NULL means out of memory, as FALSE does below. */
    gpointer (*new_worker)(gpointer data);
    GDestroyNotify free_worker;

    /* Sets bit i of `words`, which start as zeros, if row i of the chunk is wanted. */
    gboolean (*pick)(gpointer worker, const DupChunk *chunk, guint64 *words);
    gpointer data;
} DupSieve;

static inline void dup_sieve_pick(guint64 *words, gsize row)
{
    words[row / 64] |= (guint64)1 << (row % 64);
}

/* The sealed set of the rows that were picked. */
DupRowSet *dup_sieve_run(const DupSieve *sieve, DupInput *input, GCancellable *cancellable,
                         GError **error);
