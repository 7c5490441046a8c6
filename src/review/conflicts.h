/* Tells groups of identical copies from conflicts: groups whose rows share a key but not their
 * data. Rows are copies when all their cells are the same with no rule in force. */
#pragma once

#include "review/groups.h"

/* The numbers of the groups that are conflicts. Rows are compared by 128-bit digests under a random
 * seed; the answer sorts groups for review and never removes a row. */
DupRowSet *dup_conflicts_run(DupGroups *groups, GCancellable *cancellable, GError **error);
