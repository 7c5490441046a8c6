/* Shares the memory limit out. The limit is for the whole process, so the set gets what is left
 * when everything else that is resident has been measured, less a margin. */
#pragma once

#include "check/check.h"
#include "core/exact-set.h"

typedef struct {
    guint64 limit;
    guint threads;
    gsize chunk_size;
    gsize row_budget;
    gboolean frugal; /* see dup_exact_set_new() */

    guint64 most_room;
    guint64 margin;
    guint64 others; /* resident, besides the set */
    guint64 most_resident;
    guint64 earlier_peak;
} DupBudget;

/* Fails if the process has too little left to work in. */
gboolean dup_budget_init(DupBudget *budget, const DupCheck *check, GError **error);

/* Measures the process again, given what the set takes of it. */
void dup_budget_measure(DupBudget *budget, guint64 set_bytes);

/* What the set may take in all. */
guint64 dup_budget_room(const DupBudget *budget);

/* The most that has been resident since the budget was made. */
guint64 dup_budget_peak(const DupBudget *budget);

/* Tells a set what to expect, given the `fraction` of its input that it has had (0 if unknown), and
 * says whether it can go on within `room`. `*bytes` gets its size. */
gboolean dup_budget_steer_set(DupExactSet *set, guint64 room, double fraction, guint64 *bytes);
