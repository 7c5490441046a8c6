/* Sums up the rows below a row, as the body of the table that it would head. */
#pragma once

#include "input/layout/survey.h"

/* Shares and means lean on the nearest rows, hardly reach past a gap, and stop at another table. */
typedef struct {
    guint first, end;                 /* the rows that were looked at */
    double use[DUP_SURVEYED_COLUMNS]; /* the share of them that fills each column */
    DupColumnSet words;               /* the columns that are mostly text */
    DupColumnSet values;              /* and those that are mostly not */
    DupColumnSet numbers;             /* of these, the ones with plain numbers */
    double filled;                    /* the mean count of filled cells */
    double lone;                      /* the share with one filled cell */
    double details;                   /* the share worded as settings or notes */
} DupBody;

DupBody dup_body_below(const DupSurvey *survey, guint header);

/* One cell in a row that is padded to the header's width. */
gboolean dup_is_subheading(const DupShape *shape, const DupShape *header);

/* How a row's cells stand to the body's columns of values. */
typedef struct {
    guint names; /* text, or periods over plain numbers, or a series such as 1, 2, 3 */
    guint alike; /* values, as the body's rows have there */
} DupContrast;

DupContrast dup_body_contrast(const DupBody *body, const DupSurvey *survey, guint row);

/* The share of the body's cells that have a cell of `shape` over them. */
double dup_body_cover(const DupBody *body, const DupShape *shape);

/* Whether one of the row's cells comes again in its column of the body, as a name would not. */
gboolean dup_body_repeats(const DupBody *body, const DupSurvey *survey, guint row, guint column);
