/* A filter is a set of lines, so positions under it are ranks in that set. */
#include "app/rows/group-list.h"

#include "review/conflicts.h"

DupGroupList *dup_group_list_sort(DupResult *result, GCancellable *cancellable, GError **error)
{
    DupGroupList list = {dup_groups_new(result, cancellable, error)};
    return list.groups ? g_atomic_rc_box_dup(sizeof list, &list) : NULL;
}

DupGroupList *dup_group_list_compare(const DupGroupList *sorted, GCancellable *cancellable,
                                     GError **error)
{
    DupGroupList *list = g_atomic_rc_box_new0(DupGroupList);
    list->groups = dup_groups_ref(sorted->groups);
    list->conflicts = dup_conflicts_run(list->groups, cancellable, error);
    gboolean ok = list->conflicts != NULL;
    for (DupShow show = DUP_SHOW_CONFLICTS; ok && show < DUP_SHOW_COUNT; show++) {
        list->lines[show] = dup_groups_select_lines(list->groups, list->conflicts,
                                                    show == DUP_SHOW_CONFLICTS, error);
        ok = list->lines[show] != NULL;
    }
    if (!ok)
        g_clear_pointer(&list, dup_group_list_unref);
    return list;
}

DupGroupList *dup_group_list_ref(DupGroupList *list)
{
    return g_atomic_rc_box_acquire(list);
}

static void clear(gpointer data)
{
    DupGroupList *list = data;
    dup_groups_unref(list->groups);
    g_clear_pointer(&list->conflicts, dup_row_set_unref);
    for (DupShow show = 0; show < DUP_SHOW_COUNT; show++)
        g_clear_pointer(&list->lines[show], dup_row_set_unref);
}

void dup_group_list_unref(gpointer list)
{
    g_atomic_rc_box_release_full(list, clear);
}

static guint64 count_groups_before(const DupGroupList *list, DupShow show, guint64 number)
{
    if (!list->lines[show])
        return number;
    guint64 conflicts = dup_row_set_rank(list->conflicts, number);
    return show == DUP_SHOW_CONFLICTS ? conflicts : number - conflicts;
}

guint64 dup_group_list_count_groups(const DupGroupList *list, DupShow show)
{
    return count_groups_before(list, show, dup_groups_count(list->groups));
}

guint64 dup_group_list_count_lines(const DupGroupList *list, DupShow show)
{
    if (list->lines[show])
        return dup_row_set_count(list->lines[show]);
    return dup_groups_heading_line(list->groups, dup_groups_count(list->groups));
}

DupGroupPlace dup_group_list_at(const DupGroupList *list, DupShow show, guint64 position)
{
    guint64 line = list->lines[show] ? dup_row_set_select(list->lines[show], position) : position;
    guint64 number = dup_groups_find_line(list->groups, line);
    guint64 below_heading = line - dup_groups_heading_line(list->groups, number);
    DupGroup group = dup_groups_get(list->groups, number);
    return (DupGroupPlace){
        .number = number,
        .ordinal = count_groups_before(list, show, number),
        .leader = group.rows[0],
        .row = below_heading > 0 ? group.rows[below_heading - 1] : DUP_NO_ROW,
        .heading = position - below_heading,
        .end = position - below_heading + 1 + group.size,
    };
}

guint64 dup_group_list_find(const DupGroupList *list, DupShow show, guint64 row)
{
    if (dup_result_leader(dup_groups_result(list->groups), row) == DUP_NO_ROW)
        return DUP_NO_ROW;
    guint64 line = dup_groups_row_line(list->groups, row);
    const DupRowSet *lines = list->lines[show];
    if (!lines)
        return line;
    return dup_row_set_has(lines, line) ? dup_row_set_rank(lines, line) : DUP_NO_ROW;
}
