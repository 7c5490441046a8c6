/* What a steward has chosen for groups, with undo. A group is known by its leader, so choices hold
 * for every result that has the same fingerprint. For one thread. */
#pragma once

#include "review/groups.h"

#define DUP_UNDECIDED DUP_NO_ROW
#define DUP_KEEP_ALL (DUP_NO_ROW - 1) /* the rows are not duplicates */

typedef struct {
    guint64 leader;
    guint64 survivor; /* a row, or one of the two above */
} DupChoice;

typedef struct DupChoices DupChoices;

DupChoices *dup_choices_new(void);
void dup_choices_free(DupChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupChoices, dup_choices_free)

/* Restoring a saved choice is not a step that can be undone; making one is. */
void dup_choices_restore(DupChoices *choices, DupChoice choice);
void dup_choices_make(DupChoices *choices, DupChoice choice);

/* Each gives what now holds for the group that it changed. There must be a step to take. */
gboolean dup_choices_can_undo(const DupChoices *choices);
gboolean dup_choices_can_redo(const DupChoices *choices);
DupChoice dup_choices_undo(DupChoices *choices);
DupChoice dup_choices_redo(DupChoices *choices);

/* Whether the row leads a group that is open to choice. Rows with a blank key are not, since
 * cleaning keeps them all, unless the settings say that blank keys match. */
gboolean dup_choices_apply(DupResult *result, guint64 leader);

/* The survivor chosen for a group. A choice that does not fit the result counts as none. */
guint64 dup_choices_get(const DupChoices *choices, DupResult *result, guint64 leader);

/* How many choices fit the result. */
guint64 dup_choices_count(const DupChoices *choices, DupResult *result);

/* Whether a row is a repeat, once the choice for its group is taken into account. */
gboolean dup_choices_is_repeat(const DupChoices *choices, DupResult *result, guint64 row);

/* All the choices, as DupChoice in no order. */
GArray *dup_choices_list(const DupChoices *choices);

/* The flags that a list of choices changes, as DupOverride sorted by row. */
GArray *dup_choices_to_overrides(GArray *list, DupGroups *groups, GError **error);
