/* Where a table's rows lie in its input: the offset of one row in every few kilobytes. It is filled
 * from a pass's chunks, and is then read-only and safe to share. Reference-counted. */
#pragma once

#include "check/pass.h"

typedef struct DupRowIndex DupRowIndex;

/* A run of whole rows. */
typedef struct {
    guint64 offset;
    guint64 size;
    guint64 first_row;
    guint64 row_count;
} DupBlock;

DupRowIndex *dup_row_index_new(DupInput *input);
DupRowIndex *dup_row_index_ref(DupRowIndex *index);
void dup_row_index_unref(DupRowIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupRowIndex, dup_row_index_unref)

/* Takes the chunks in file order. */
gboolean dup_row_index_add(DupRowIndex *index, const DupChunk *chunk, GError **error);

/* Indexes at least the first `row_limit` rows, or all for 0. Never NULL: after an error it holds
 * the rows up to some point before the fault. */
DupRowIndex *dup_row_index_run(DupInput *input, guint64 row_limit, GCancellable *cancellable,
                               GError **error);

DupInput *dup_row_index_input(const DupRowIndex *index);
guint64 dup_row_index_count(const DupRowIndex *index);

/* The block that holds `row`, which must be below the count. */
DupBlock dup_row_index_find(const DupRowIndex *index, guint64 row);
