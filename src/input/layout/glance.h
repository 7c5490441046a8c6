/* What a cell seems to be at a glance, without decoding it. */
#pragma once

#include "core/buffer.h"

#include <glib.h>

typedef enum {
    DUP_KIND_NONE, /* blank, or a mark for a missing value */
    DUP_KIND_TEXT,
    DUP_KIND_NUMBER,
    DUP_KIND_YEAR,
    DUP_KIND_DATE, /* or a time, or other digits in groups */
    DUP_KIND_CODE, /* such as AB1234, or an address with @ */
} DupKind;

/* How a cell is written: one of the first four bits, and any of the rest. 0 for no value. */
typedef guint8 DupForm;
enum {
    DUP_FORM_TEXT = 1 << 0,
    DUP_FORM_NUMBER = 1 << 1,
    DUP_FORM_DATE = 1 << 2,
    DUP_FORM_CODE = 1 << 3,
    DUP_FORM_DIGITS = 1 << 4,  /* in text; for a number, after a point or comma */
    DUP_FORM_PHRASE = 1 << 5,  /* more words than a name usually has */
    DUP_FORM_LOWER = 1 << 6,   /* it has a small letter */
    DUP_FORM_CAPITAL = 1 << 7, /* it starts with a capital */
    DUP_FORM_STYLE = 0xF0,
};

/* Some words name things, and are seldom values. A header has them across, and a list of settings
 * down its first column. */
typedef enum {
    DUP_TOPIC_NONE,
    DUP_TOPIC_FIELD,   /* as "name" or "date" */
    DUP_TOPIC_SETTING, /* as "serial" or "latitude" */
} DupTopic;

typedef struct {
    guint words;
    guint is_marked : 1;   /* starts with a character that may open a comment */
    guint is_comment : 1;  /* and goes on as only a comment would */
    guint is_label : 1;    /* as in "Exported: today" */
    guint is_question : 1; /* as the names of a questionnaire's columns are */
    guint is_rule : 1;     /* a line of dashes, or a section's name in brackets */
} DupWording;

/* These take a cell without its quotes and outer blanks. */
DupKind dup_glance_kind(DupText cell);
DupForm dup_glance_form(DupText cell, DupKind kind);
DupWording dup_glance_wording(DupText cell);
DupTopic dup_glance_topic(DupText cell);
gboolean dup_glance_is_unit(DupText cell);  /* as "mm" */
gboolean dup_glance_has_unit(DupText cell); /* as "Rain (mm)" or "Current/A" */
