/* Measures what speaks for or against a row being a table's first. network.c weighs the clues, and
 * must be fitted again after any change to them: see tests/layout/README.md. */
#pragma once

#include "input/layout/body.h"

/* Each is a truth, a share, or the logarithm of a count. Their order matters, to the fitted weights
 * and to the loops that turn a range of them into shares. */
typedef enum {
    /* Its shape */
    DUP_CLUE_BYTES,
    DUP_CLUE_CELLS,
    DUP_CLUE_FILLED,
    DUP_CLUE_CELLS_OF_USUAL,
    DUP_CLUE_FILLED_OF_USUAL,
    DUP_CLUE_DISTINCT_OF_USUAL,
    DUP_CLUE_HAS_USUAL_CELLS,
    DUP_CLUE_HAS_VALUES,
    DUP_CLUE_IS_LONE,
    DUP_CLUE_IS_PAIR,
    DUP_CLUE_HAS_BLANK_CORNER,
    DUP_CLUE_HAS_HOLES,

    /* Its cells, as shares of the filled ones */
    DUP_CLUE_VALUES,
    DUP_CLUE_NUMBERS,
    DUP_CLUE_DATES,
    DUP_CLUE_TEXTS_WITH_DIGITS,
    DUP_CLUE_PHRASES,
    DUP_CLUE_LABELS, /* as "Exported:" */
    DUP_CLUE_UNITS,  /* as "mm" */
    DUP_CLUE_NAMES_WITH_UNITS,
    DUP_CLUE_FIELD_WORDS,
    DUP_CLUE_SETTING_WORDS,
    DUP_CLUE_DISTINCT,
    DUP_CLUE_RECURS, /* in the body below */

    /* How it begins */
    DUP_CLUE_WORDS,
    DUP_CLUE_STARTS_WITH_VALUE,
    DUP_CLUE_STARTS_WITH_FIELD_WORD,
    DUP_CLUE_STARTS_WITH_SETTING_WORD,
    DUP_CLUE_IS_MARKED,
    DUP_CLUE_IS_COMMENT,
    DUP_CLUE_IS_LABEL,
    DUP_CLUE_IS_QUESTION,
    DUP_CLUE_IS_RULE,
    DUP_CLUE_IS_NOTE,
    DUP_CLUE_IS_SPACED,
    DUP_CLUE_IS_RECORD,

    /* Its place */
    DUP_CLUE_IS_FIRST,
    DUP_CLUE_ROWS_ABOVE,
    DUP_CLUE_ROWS_BELOW,
    DUP_CLUE_AFTER_GAP,
    DUP_CLUE_ROWS_TO_GAP,
    DUP_CLUE_ROWS_TO_BODY,
    DUP_CLUE_ROWS_TO_RUN, /* of sure records */
    DUP_CLUE_IS_IN_RUN,
    DUP_CLUE_REPEATS_EARLIER_ROW,

    /* How it would head the rows below */
    DUP_CLUE_COVERS,
    DUP_CLUE_NAMES_EACH_COLUMN,
    DUP_CLUE_NAMES_OVER_VALUES,
    DUP_CLUE_VALUES_OVER_VALUES,
    DUP_CLUE_NAMES_ONLY_VALUES,
    DUP_CLUE_BODY_ROWS,
    DUP_CLUE_BODY_FULL,
    DUP_CLUE_BODY_LONE,
    DUP_CLUE_BODY_OF_DETAILS,

    /* How like them it is, and they each other */
    DUP_CLUE_SAME_LENGTHS, /* as the cells some rows down */
    DUP_CLUE_SAME_STARTS,
    DUP_CLUE_FIRST_CELL_LIKE_LATER,
    DUP_CLUE_LIKE_NEXT,
    DUP_CLUE_LIKE_LATER,
    DUP_CLUE_NEXT_LIKE_LATER,
    DUP_CLUE_LATER_ALIKE,
    DUP_CLUE_BELOW_AS_WIDE,
    DUP_CLUE_BELOW_AS_FULL,
    DUP_CLUE_BELOW_FULLER,
    DUP_CLUE_BELOW_UNEVEN,

    /* How it stands to the text's main table, however far below */
    DUP_CLUE_LIKE_MAIN,
    DUP_CLUE_COVERS_MAIN,
    DUP_CLUE_NAMES_OVER_MAIN,

    DUP_CLUE_COUNT,
} DupClue;

typedef struct {
    guint row;
    DupContrast contrast; /* with the rows below */
    float clues[DUP_CLUE_COUNT];
} DupCandidate;

static inline gboolean dup_has_field_word(const DupCandidate *candidate)
{
    return candidate->clues[DUP_CLUE_FIELD_WORDS] + candidate->clues[DUP_CLUE_SETTING_WORDS] > 0;
}

/* What the clues of all rows refer to. */
typedef struct {
    const DupSurvey *survey;
    guint run; /* where the main table's sure records start, or the count of rows */
    DupBody main_body;
} DupScene;

DupCandidate dup_gather_clues(const DupScene *scene, guint row);
