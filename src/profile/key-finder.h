/* Looks for keys of two or three columns in a sample, and ranks keys.
 *
 * Copies of whole rows repeat under every key, so a key is judged by its other repeats: in a file
 * that holds every row twice, a column with half as many values as rows is a perfect key. */
#pragma once

#include "profile/sample.h"

#define DUP_MAX_COMBINATIONS 8

typedef struct DupKeyFinder DupKeyFinder;

/* The sample must outlive it. NULL means out of memory. */
DupKeyFinder *dup_key_finder_new(const DupSample *sample);
void dup_key_finder_free(DupKeyFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupKeyFinder, dup_key_finder_free)

/* The repeats among the sample's whole rows. */
guint64 dup_key_finder_row_repeats(const DupKeyFinder *finder);

/* Give it every column, from left to right, and the number of values that it is known to have. */
void dup_key_finder_add_column(DupKeyFinder *finder, guint column, const DupCodes *codes,
                               guint64 distinct);

/* At most DUP_MAX_COMBINATIONS DupSuggestedKey, best first, whose repeats are yet to be counted.
 * Columns with too few values between them for `distinct_rows` are passed over. */
GArray *dup_key_finder_combine(DupKeyFinder *finder, guint64 distinct_rows);

/* Leaves the best `limit` of the keys that are unique or nearly so, best first, and no column in
 * more than two of them. `row_repeats` of the `rows` are copies of whole rows. */
void dup_keys_rank(GArray *keys, guint64 rows, guint64 row_repeats, guint limit);
