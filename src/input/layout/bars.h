/* The rules that keep rows from being skipped, however well a later row would do as the header. */
#pragma once

#include "input/layout/clues.h"

/* Where the first long run of like records from row `from` on starts, or else the count of rows. */
guint dup_find_run_of_records(const DupSurvey *survey, guint from);

/* A row past the header of the table that the text opens with, however small that is, and not past
 * its end. Without such a table, the count of rows. */
guint dup_find_end_of_opening_table(const DupSurvey *survey);

/* Whether the first row is as plainly a header as "id,name" is, or "id" alone. */
gboolean dup_opens_with_field_names(const DupSurvey *survey);

/* Whether a candidate is too little proven a header to skip what is above it. The first never is.
 */
gboolean dup_is_barred(const DupSurvey *survey, const DupCandidate *candidate);
