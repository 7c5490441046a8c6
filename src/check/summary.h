/* What a check found. Reference-counted, and never changed once it is returned. */
#pragma once

#include "check/settings.h"

#define DUP_MAX_PARTITIONS 10000000

typedef struct {
    const char *value; /* valid UTF-8, as its first row spells it */
    guint64 first_row; /* from 0 */
    guint64 rows;
    guint64 repeats;
} DupPartition;

typedef struct {
    guint64 rows;
    guint64 set_bytes;
} DupMemorySample;

typedef struct {
    DupMode mode;
    gboolean proven; /* exact, or Bloom and confirmed; `groups` is known only then */
    guint64 rows;
    guint64 repeats;
    guint64 distinct_keys; /* rows less repeats */
    guint64 groups;
    guint64 blank_keys;
    guint64 blank_repeats; /* flagged rows among those; cleaning keeps them unless told not to */
    guint64 tidied_keys;
    guint64 empty_rows;
    guint64 irregular_rows;
    guint64 earlier_rows;  /* read from the files it was checked against */
    guint64 selected_rows; /* the rows that the settings ask to write */
    guint64 key_bytes;     /* of all the distinct keys together */

    struct {
        guint64 rows_examined;
        guint64 more_repeats[DUP_RULE_COUNT];
    } look_alikes;

    /* In order of first appearance. Without a partition column there is one, whose value is "". */
    DupPartition *partitions;
    gsize partition_count;
    GStringChunk *partition_values;

    struct {
        guint64 set_bytes;  /* the most that the set or filter held */
        guint64 peak_bytes; /* the most that the process had resident */
        guint64 spilled_bytes;
        guint64 limit_bytes;
        GArray *samples; /* a few hundred DupMemorySample at most, in row order */
    } memory;

    struct {
        double target_rate;
        double reached_rate; /* the chance that one more new key would be flagged */
        double expected_false_flags;
        guint64 false_flags; /* once confirmed */
        guint64 filter_bytes;
        double fill; /* the share of bits that are set */
    } bloom;

    double seconds;
    GPtrArray *warnings; /* translated sentences, the layout's included */
} DupSummary;

DupSummary *dup_summary_new(void);
DupSummary *dup_summary_ref(DupSummary *summary);
void dup_summary_unref(DupSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupSummary, dup_summary_unref)
