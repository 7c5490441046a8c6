/* Gathers the clues to whether a row is a table's header. titles.c says what each is worth. */
#pragma once

#include "input/layout/body.h"

/* Each runs from 0 to 1, except the two counts of skipped lines, which go up to 6. */
typedef enum {
    /* Its own cells */
    DUP_CLUE_NO_VALUES,
    DUP_CLUE_DISTINCT,
    DUP_CLUE_FIELD_WORDS,
    DUP_CLUE_UNITS,    /* as "mm" or "[s]", next to a row that may have the names */
    DUP_CLUE_LABEL,    /* as "Exported: today", or a station's particulars */
    DUP_CLUE_SETTING,  /* as "Gain,2" */
    DUP_CLUE_SENTENCE, /* spaces follow its delimiters, and not the next row's */

    /* How they fit the body below */
    DUP_CLUE_COVERS,
    DUP_CLUE_NAMES_EACH_COLUMN,
    DUP_CLUE_NAMES_VALUES,
    DUP_CLUE_NAMES_ONLY_VALUES,
    DUP_CLUE_OVERHANGS,
    DUP_CLUE_RECURS,

    /* That body */
    DUP_CLUE_BODY_LONG,
    DUP_CLUE_BODY_FULL, /* beside the usual row of the text */
    DUP_CLUE_BODY_OF_DETAILS,

    /* Its place */
    DUP_CLUE_FIRST,
    DUP_CLUE_AFTER_GAP, /* or after a rule */
    DUP_CLUE_UNDER_FULLER_TIER,
    DUP_CLUE_OVER_FULLER_TIER,
    DUP_CLUE_OVER_DETAILS, /* that lie between it and the body */

    /* The lines above it, which would be skipped */
    DUP_CLUE_LONG_BELOW_SETTINGS, /* where a short table may be of settings too */
    DUP_CLUE_SKIPS_ONLY_TITLES,
    DUP_CLUE_SKIPS_LIST_TITLE,
    DUP_CLUE_SKIPS_LIST_NAME, /* "Name" above "Smith, Ann" */
    DUP_CLUE_SKIPS_LONE_LINES,
    DUP_CLUE_SKIPS_PLAIN_ROWS,
    DUP_CLUE_SKIPS_RIVAL,    /* a row that fits the body as well */
    DUP_CLUE_SKIPS_UNPROVEN, /* anything, with no sign that it has names itself */

    DUP_CLUE_COUNT,
} DupClue;

typedef struct {
    guint row;
    guint names; /* as dup_survey_count_names() has them */
    DupContrast contrast;
    gboolean has_field_word;
    guint body_rows;   /* those that fit it; no more are counted than make a long body */
    double lone_below; /* the share of its body's rows with one filled cell */
    double clues[DUP_CLUE_COUNT];
} DupCandidate;

/* The rows before `end` that could be the header, in order. The first row always is one. */
GArray *dup_list_candidates(const DupSurvey *survey, guint end);
