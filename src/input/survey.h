/* Describes the first rows of a text under one dialect, for those who must judge its layout. */
#pragma once

#include "input/error.h"

/* So many words are more likely a phrase than a name or a value. */
#define DUP_PROSE_WORDS 3

typedef struct {
    guint cells;
    guint filled;                /* cells with text, and the blank corner above row labels */
    guint words;                 /* in its first filled cell */
    guint after_gap : 1;         /* an empty row comes just before it */
    guint is_marked : 1;         /* starts with a character that may open a comment */
    guint is_comment : 1;        /* and goes on as only a comment would */
    guint is_label : 1;          /* as in "Exported: today" */
    guint is_spaced : 1;         /* a space follows a delimiter, as in a sentence */
    guint starts_with_value : 1; /* a number, a date or a code */
    guint is_pair : 1;           /* a word, and a value in the next cell */
    guint is_record : 1;         /* holds values, and is more than a name with its value */
} DupShape;

/* All zeros is ready for use. */
typedef struct {
    DupScan scan;
    DupShape *shapes; /* of the scan's first rows */
    guint count;
    guint usual_cells; /* among rows of several cells; 1 if there is none */
    guint usual_filled;
} DupSurvey;

/* `text` is as for dup_scan(). The rows before a fault are still described. */
DupScanStatus dup_survey(DupSurvey *survey, DupDialect dialect, DupText text, gboolean whole);
void dup_survey_clear(DupSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DupSurvey, dup_survey_clear)

typedef enum {
    DUP_ROW_UNCLEAR,
    DUP_ROW_NAMES, /* has words where the rows below have numbers, dates or codes */
    DUP_ROW_DATA,  /* has what the rows below have */
} DupRowRole;

DupRowRole dup_survey_role(const DupSurvey *survey, guint row);

/* Whether one odd value, such as "unknown" among numbers, could be all that sets a row apart. */
gboolean dup_survey_may_be_data(const DupSurvey *survey, guint row);

/* Whether one of the row's cells comes again further down its column, as a name would not. */
gboolean dup_survey_recurs(const DupSurvey *survey, guint row);
