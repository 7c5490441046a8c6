/* Tells the titles, notes and comments at the top of a text from the table below them. */
#pragma once

#include "input/layout/survey.h"

/* Rows are the survey's. */
typedef struct {
    guint row;                /* the table's first */
    gboolean is_doubtful;     /* a row above it might belong to a table */
    gboolean looks_like_data; /* so the table may have no header */
    guint other_row;          /* a later one that would head a table as well, or 0 */
    guint opening_end;        /* of the first rows of a table that the text opens with, or 0 */
} DupTableStart;

/* The survey has at least one row. */
DupTableStart dup_find_table_start(const DupSurvey *survey);
