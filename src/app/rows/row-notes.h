/* What the Rows view says about a row, and about the rows as a whole. */
#pragma once

#include "app/rows/grid.h"
#include "app/rows/listing.h"
#include "review/choices.h"

/* `choices`, here and below, may be NULL. The row that a repeat leads to, or DUP_NO_ROW. */
guint64 dup_find_original(DupResult *result, const DupChoices *choices, guint64 row);

/* Gives a line its flag and note. `result` is NULL in a preview. */
void dup_note_row(DupLine *line, DupResult *result, const DupChoices *choices);

/* Makes room in a grid for those. */
void dup_make_room_for_flags(DupGrid *grid, const DupListing *listing);

/* "1,040 of 34,032 rows" and the like. */
char *dup_describe_listing(const DupListing *listing);
