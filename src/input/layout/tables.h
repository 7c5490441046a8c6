/* Finds the rows that are too surely a table's to be skipped, whatever lies below them. */
#pragma once

#include "input/layout/survey.h"

/* A row with values that is more than a name with its value. */
gboolean dup_is_record(const DupShape *shape);

/* From row `from` on, the first that is surely within a table's body: the start of a long run of
 * like records, or the end of a longer one of full rows. Without one, the count of rows. */
guint dup_find_run_of_records(const DupSurvey *survey, guint from);

typedef struct {
    guint first, end;
} DupRowRange;

/* If the text opens with a table, however small, its first rows: the header cannot lie below them.
 * Otherwise both ends are the count of rows. */
DupRowRange dup_find_opening_table(const DupSurvey *survey);

/* Whether the first row is as plainly a header as "id,name" is, or "id" alone. */
gboolean dup_opens_with_field_names(const DupSurvey *survey);
