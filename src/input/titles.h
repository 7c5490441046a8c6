/* Tells the titles, notes and comments at the top of a text from the table below them. */
#pragma once

#include "input/survey.h"

typedef struct {
    guint row;            /* the table's first, in the survey */
    gboolean is_doubtful; /* a row above it might belong to a table */
} DupTableStart;

/* The survey has at least one row. */
DupTableStart dup_find_table_start(const DupSurvey *survey);
