/* Counts the spellings in a column, and judges from them its type and whether it mixes them. */
#pragma once

#include "profile/spelling.h"

typedef struct {
    DupSpelling spelling;
    guint64 count;
    guint64 first_row;
    char example[DUP_MAX_SPELLING_BYTES + 1]; /* the value in that row, unless it is text */
} DupCensusEntry;

/* All zeros is empty. For one thread, which gives it rows in ascending order. */
typedef struct {
    DupBuffer entries;
    guint8 hints[64]; /* by a hash of the spelling, the entry that it probably has */
} DupCensus;

/* These two return FALSE when memory ran out. */
gboolean dup_census_add(DupCensus *census, const DupText *values, const DupSpelling *spellings,
                        gsize count, guint64 first_row);
gboolean dup_census_merge(DupCensus *census, const DupCensus *other);

/* Sets the type, other_type and spellings of a column whose `filled` is set. It may change the
 * entries, so the census is good for nothing more. */
void dup_census_judge(DupCensus *census, DupColumnProfile *column);

void dup_census_clear(DupCensus *census);
