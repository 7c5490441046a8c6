/* What follows from the rows' marks: which rows are written, the counts, and the warnings. */
#pragma once

#include "check/check.h"

#define DUP_MARK_VALUES (DUP_MARK_SELECTED * 2)
#define DUP_IRREGULAR_LINES 5

/* How many rows have each combination of marks. */
typedef struct {
    guint64 rows[DUP_MARK_VALUES];
    guint64 key_bytes;
} DupCounts;

typedef struct {
    const DupCheck *check;
    guint8 selected[DUP_MARK_VALUES]; /* each combination, with DUP_MARK_SELECTED if it is due */
    DupCounts counts;
    guint64 empty_rows;
    guint64 irregular_lines[DUP_IRREGULAR_LINES];
    guint irregular_line_count;
} DupTally;

void dup_tally_init(DupTally *tally, const DupCheck *check);

/* Applies the steward's decisions to a chunk's marks, selects its rows and counts them. Any thread
 * may do this at any time. */
void dup_tally_mark(const DupTally *tally, const DupChunk *chunk, const DupKeys *keys,
                    DupCounts *counts);

/* In file order. */
void dup_tally_add(DupTally *tally, const DupChunk *chunk, const guint8 *marks,
                   const DupCounts *counts);

/* The rows that have all of these marks. */
guint64 dup_counts_with(const DupCounts *counts, guint8 marks);

void dup_tally_report(const DupTally *tally, DupSummary *summary);
