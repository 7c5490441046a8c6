/* A check told in words, for the terminal and the report. The texts are translated but not escaped,
 * and may hold names from the user's file. */
#pragma once

#include "check/check.h"

typedef struct {
    const char *label;
    char *text;
} DupFact;

/* An array of DupFact, which owns their texts. */
GArray *dup_facts_new(void);
void dup_facts_take(GArray *facts, const char *label, char *text);

/* The rules that applied. Unless `in_full`, those that are the defaults go unsaid. */
void dup_facts_add_rules(GArray *facts, const DupCheck *check, const DupSummary *summary,
                         gboolean in_full);

/* How the file was read, and the rows that needed care. */
void dup_facts_add_reading(GArray *facts, const DupCheck *check, const DupSummary *summary);

/* "83 repeats in 513 rows (16.2%)" */
char *dup_facts_headline(const DupSummary *summary);

/* A sentence on what a repeat is, for a reader who did not choose the key. */
char *dup_facts_meaning(const DupCheck *check);

/* A sentence on what ignoring something would add to the repeats; NULL if it would add nothing. */
char *dup_facts_look_alikes(const DupSummary *summary, DupRule rule);

/* Its header, or its number if it has none. */
char *dup_facts_column(const DupLayout *layout, guint index);

/* Its value, or a word for one that is blank. */
const char *dup_facts_partition(const DupPartition *partition);

/* Fills `worst` with up to `most` partitions that have repeats, most first, and counts them. */
gsize dup_facts_worst_partitions(const DupSummary *summary, const DupPartition **worst, gsize most);
