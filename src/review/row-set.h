/* A set of row numbers, at one bit for each row up to its highest. It is filled, then sealed, and
 * from then on is read-only and safe to share between threads. Reference-counted. */
#pragma once

#include <glib.h>

typedef struct DupRowSet DupRowSet;

DupRowSet *dup_row_set_new(void);
DupRowSet *dup_row_set_ref(DupRowSet *set);
void dup_row_set_unref(DupRowSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupRowSet, dup_row_set_unref)

/* Filling. FALSE means out of memory. */
gboolean dup_row_set_add(DupRowSet *set, guint64 row);

/* Adds `first + i` for each bit i that is set among `word_count` words, lowest bit first. */
gboolean dup_row_set_add_bits(DupRowSet *set, guint64 first, const guint64 *words,
                              gsize word_count);
gboolean dup_row_set_add_all(DupRowSet *set, const DupRowSet *other);
gboolean dup_row_set_seal(DupRowSet *set);

/* Takes a set and gives it back sealed; or, if it was not `filled`, reports a lack of memory. */
DupRowSet *dup_row_set_finish(DupRowSet *set, gboolean filled, GError **error);

/* A sealed set of the rows that are in both. */
DupRowSet *dup_row_set_new_common(const DupRowSet *one, const DupRowSet *other, GError **error);

gboolean dup_row_set_has(const DupRowSet *set, guint64 row);

/* The first member from `row` on, or DUP_NO_ROW. */
#define DUP_NO_ROW G_MAXUINT64
guint64 dup_row_set_next(const DupRowSet *set, guint64 row);

/* These need a sealed set. The rank of any row is the number of members below it, and `select`
 * gives the member of a rank, which must be below the count. */
guint64 dup_row_set_count(const DupRowSet *set);
guint64 dup_row_set_rank(const DupRowSet *set, guint64 row);
guint64 dup_row_set_select(const DupRowSet *set, guint64 rank);
