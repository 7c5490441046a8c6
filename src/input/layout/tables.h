/* Finds the rows that are too surely a table's to be skipped, whatever lies below them. */
#pragma once

#include "input/layout/survey.h"

/* A header's tiers of years or numbers may pass for the first records. */
#define DUP_TIERS_LIKE_RECORDS 2

/* A row with values that is more than a name with its value. */
gboolean dup_is_record(const DupShape *shape);

/* The first row that is surely within the body of a table of the usual width: the start of a run
 * of like records that is long or ends the text, or the end of a longer one of full rows. Without
 * one, the count of rows. */
guint dup_find_main_records(const DupSurvey *survey);

/* A table, however small, that the text opens with. */
typedef struct {
    guint end;        /* of its first rows, or 0 if there is none */
    gboolean is_sure; /* with two columns or one row, it may yet be settings */
} DupOpening;

DupOpening dup_find_opening_table(const DupSurvey *survey);

/* A table starts before this row: at the latest with the first such run, or a sure opening table.
 */
guint dup_find_limit_of_titles(const DupSurvey *survey, DupOpening opening);
