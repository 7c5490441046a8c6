/* Describes the first rows of a text under one dialect, for those who must judge its layout. */
#pragma once

#include "input/error.h"
#include "input/layout/glance.h"

/* So many words are more likely a phrase than a name or a value. */
#define DUP_PROSE_WORDS 3

/* A set of the first columns, a bit for each. Later ones are only counted. */
typedef guint64 DupColumnSet;
#define DUP_SURVEYED_COLUMNS 64
#define DUP_COMPARED_COLUMNS 24 /* cell by cell */

static inline guint dup_count_columns(DupColumnSet set)
{
    return (guint)__builtin_popcountll(set);
}

typedef struct {
    guint cells;
    guint filled;
    DupColumnSet used;
    DupColumnSet words;   /* cells of text */
    DupColumnSet values;  /* numbers, years, dates and codes */
    DupColumnSet numbers; /* of those, the plain numbers */
    DupWording wording;   /* of its first filled cell */
    DupTopic topic;       /* of that cell */
    guint starts_with_value : 1;
    guint after_gap : 1; /* an empty row comes just before it */
    guint is_spaced : 1; /* a space follows a delimiter, as in a sentence */
    guint is_note : 1;   /* a comment, a label, a rule or a sentence on its own */

    DupForm forms[DUP_COMPARED_COLUMNS];
} DupShape;

/* Whether a blank cell comes before a filled one. */
static inline gboolean dup_has_holes(const DupShape *shape)
{
    return (shape->used & (shape->used + 1)) != 0;
}

/* Whether two rows have mostly the same kinds of cell in the same columns. */
gboolean dup_shapes_are_alike(const DupShape *a, const DupShape *b);

/* How far their cells are written in the same forms too, from 0 to 1. */
double dup_shapes_likeness(const DupShape *a, const DupShape *b);

/* All zeros is ready for use. */
typedef struct {
    DupScan scan;
    DupShape *shapes; /* of the scan's first rows */
    guint count;
    guint usual_cells;  /* among rows of several cells; 1 if there is none */
    guint usual_filled; /* among rows with the usual cells */
} DupSurvey;

/* `text` is as for dup_scan(). The rows before a fault are still described. */
DupScanStatus dup_survey(DupSurvey *survey, DupDialect dialect, DupText text, gboolean whole);
void dup_survey_clear(DupSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DupSurvey, dup_survey_clear)

/* Without its quotes and outer blanks. */
DupText dup_survey_cell(const DupSurvey *survey, guint row, guint column);

gboolean dup_survey_cells_match(const DupSurvey *survey, guint row, guint column, guint other_row,
                                guint other_column);

/* The count of a row's filled cells that differ from the one before. A merged cell of a header's
 * upper tier is saved as one name and blanks, or as the same name again and again. */
guint dup_survey_count_names(const DupSurvey *survey, guint row);

/* Whether a gap comes before `row`, and then, titles aside, several words that may be a header. */
gboolean dup_survey_starts_anew(const DupSurvey *survey, guint row);

/* The first row from `row` on that has several cells filled and is no note, or the count of rows.
 */
guint dup_survey_pass_titles(const DupSurvey *survey, guint row);
