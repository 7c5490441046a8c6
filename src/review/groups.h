/* The groups of a result: the rows that share a key, largest group first and then in file order.
 * Rows whose key an earlier file has are in none. Reference-counted and immutable. */
#pragma once

#include "review/result.h"

typedef struct DupGroups DupGroups;

typedef struct {
    const guint64 *rows; /* in file order, so the first is the leader */
    guint64 size;
} DupGroup;

DupGroups *dup_groups_new(DupResult *result, GCancellable *cancellable, GError **error);
DupGroups *dup_groups_ref(DupGroups *groups);
void dup_groups_unref(DupGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupGroups, dup_groups_unref)

DupResult *dup_groups_result(const DupGroups *groups);
guint64 dup_groups_count(const DupGroups *groups);
DupGroup dup_groups_get(const DupGroups *groups, guint64 number);

/* The number of the group that a row leads. */
guint64 dup_groups_find(const DupGroups *groups, guint64 leader);

/* Laid out as one list, each group is a heading line and then a line for each of its rows. This is
 * the line of a group's heading; for the count of groups, it is the count of lines. */
guint64 dup_groups_heading_line(const DupGroups *groups, guint64 number);
guint64 dup_groups_find_line(const DupGroups *groups, guint64 line);

/* The line of a row that is in a group. */
guint64 dup_groups_row_line(const DupGroups *groups, guint64 row);

/* The lines of the groups whose numbers are in the set or, if not `inside`, are not. */
DupRowSet *dup_groups_select_lines(const DupGroups *groups, const DupRowSet *numbers,
                                   gboolean inside, GError **error);
