/* What each column of a table holds, and which columns could be its key. Values are compared as a
 * check compares them by default. The answer is the same for any number of threads. A profile is
 * reference-counted, and never changed once it is returned. */
#pragma once

#include "check/check.h"

#define DUP_FREQUENT_VALUES 5
#define DUP_MAX_KEY_COLUMNS 3

typedef enum {
    DUP_VALUES_EMPTY,
    DUP_VALUES_INTEGER,
    DUP_VALUES_DECIMAL,
    DUP_VALUES_DATE,
    DUP_VALUES_DATE_TIME,
    DUP_VALUES_TIME,
    DUP_VALUES_BOOLEAN,
    DUP_VALUES_TEXT,
} DupValueType;

typedef struct {
    char *value; /* valid UTF-8, cut short with an ellipsis if it is long */
    guint64 count;
} DupValueCount;

typedef struct {
    guint64 filled;
    guint64 distinct; /* among the filled cells */
    DupValueType type;
    guint64 other_type; /* filled cells that are not of that type: at most one in twenty */
    guint64 shortest;   /* in characters, among the filled cells */
    guint64 longest;
    GArray *frequent; /* DupValueCount, most frequent first; only values that repeat */

    /* Empty unless the column spells dates or numbers in ways that will not match each other. Then
     * it has a DupValueCount for each way: its first value, and how many are spelt like it. */
    GArray *spellings;
} DupColumnProfile;

typedef struct {
    guint columns[DUP_MAX_KEY_COLUMNS]; /* from 0, ascending */
    guint column_count;
    guint64 repeats;   /* the rows that a check on this key flags */
    gboolean verified; /* by a check of the whole table; otherwise `repeats` is an estimate */
} DupSuggestedKey;

typedef struct {
    guint64 rows;
    gboolean estimated; /* distinct and frequent counts are; the other figures are always exact */
    guint column_count;
    DupColumnProfile *columns;
    GArray *keys; /* DupSuggestedKey, best first */
} DupProfile;

typedef struct {
    DupInput *input; /* rereadable */
    guint threads;   /* 0: one for each CPU */

    DupProgressFunc
        progress; /* gets only rows and a fraction, which is 1 while keys are verified */
    gpointer progress_data;
    GCancellable *cancellable;

    gsize exact_bytes; /* the most memory for counting exactly; 0 for the default */
    gsize chunk_size;  /* 0 for the default */
} DupProfileJob;

DupProfile *dup_profile_run(const DupProfileJob *job, GError **error);

DupProfile *dup_profile_ref(DupProfile *profile);
void dup_profile_unref(DupProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupProfile, dup_profile_unref)

/* A column's distinct values as a share of the rows, from 0 to 1. */
double dup_profile_distinct_share(const DupProfile *profile, guint column);

/* The names that choose the key's columns in settings. */
GStrv dup_suggested_key_names(const DupSuggestedKey *key, const DupLayout *layout);

static inline gboolean dup_suggested_key_is_unique(const DupSuggestedKey *key)
{
    return key->verified && key->repeats == 0;
}
