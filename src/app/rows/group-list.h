/* Groups laid out as the lines of the Groups view, under one of its filters. Each group is a
 * heading and then its rows. It is built in two steps, each on a worker, since the second reads the
 * file. */
#pragma once

#include "review/groups.h"

typedef enum { DUP_SHOW_ALL, DUP_SHOW_CONFLICTS, DUP_SHOW_IDENTICAL, DUP_SHOW_COUNT } DupShow;

/* Reference-counted and immutable. */
typedef struct {
    DupGroups *groups;
    DupRowSet *conflicts;             /* NULL after the first step */
    DupRowSet *lines[DUP_SHOW_COUNT]; /* of each filter; NULL for all, and after the first step */
} DupGroupList;

DupGroupList *dup_group_list_sort(DupResult *result, GCancellable *cancellable, GError **error);
DupGroupList *dup_group_list_compare(const DupGroupList *sorted, GCancellable *cancellable,
                                     GError **error);
DupGroupList *dup_group_list_ref(DupGroupList *list);
void dup_group_list_unref(gpointer list);

/* How many groups or lines pass a filter. Until the second step, every filter passes all. */
guint64 dup_group_list_count_groups(const DupGroupList *list, DupShow show);
guint64 dup_group_list_count_lines(const DupGroupList *list, DupShow show);

typedef struct {
    guint64 number;  /* of the group */
    guint64 ordinal; /* of the group among those that pass, from 0 */
    guint64 leader;
    guint64 row;     /* DUP_NO_ROW on the heading */
    guint64 heading; /* its position */
    guint64 end;     /* the position after the group */
} DupGroupPlace;

DupGroupPlace dup_group_list_at(const DupGroupList *list, DupShow show, guint64 position);

/* The position of a row; DUP_NO_ROW if it is in no group that passes. */
guint64 dup_group_list_find(const DupGroupList *list, DupShow show, guint64 row);
