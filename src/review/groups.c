/* Sorts the groups by counting, in time that is linear in their rows. */
#include "review/groups.h"

#define ROWS_BETWEEN_CANCEL_CHECKS (1 << 16)

struct DupGroups {
    DupResult *result;
    guint64 count;
    guint64 *numbers; /* of each leader's group, in file order */
    guint64 *starts;  /* of each group in `rows`, and then their end */
    guint64 *rows;
};

static const DupRowSet *leaders_of(const DupGroups *groups)
{
    return dup_result_rows(groups->result, DUP_KIND_LEADER);
}

static gboolean is_cancelled(guint64 step, GCancellable *cancellable, GError **error)
{
    return step % ROWS_BETWEEN_CANCEL_CHECKS == 0 &&
           g_cancellable_set_error_if_cancelled(cancellable, error);
}

/* Leaves each group's count of followers in `numbers`. */
static gboolean count_followers(DupGroups *groups, GCancellable *cancellable, GError **error)
{
    const guint64 *leaders = dup_result_leaders(groups->result);
    guint64 count = dup_row_set_count(dup_result_rows(groups->result, DUP_KIND_FOLLOWER));
    for (guint64 i = 0; i < count; i++) {
        if (is_cancelled(i, cancellable, error))
            return FALSE;
        if (leaders[i] != DUP_NO_ROW)
            groups->numbers[dup_row_set_rank(leaders_of(groups), leaders[i])]++;
    }
    return TRUE;
}

/* Turns those counts into the groups' numbers, and sets `starts`. */
static gboolean sort_by_size(DupGroups *groups)
{
    guint64 most = 0;
    for (guint64 i = 0; i < groups->count; i++)
        most = MAX(most, groups->numbers[i]);
    g_autofree guint64 *next_numbers = g_try_new0(guint64, most + 1);
    if (!next_numbers)
        return FALSE;
    for (guint64 i = 0; i < groups->count; i++)
        next_numbers[groups->numbers[i]]++;

    guint64 number = 0;
    for (guint64 followers = most; followers > 0; followers--) {
        guint64 end = number + next_numbers[followers];
        if (end > number)
            next_numbers[followers] = number;
        for (; number < end; number++)
            groups->starts[number + 1] = groups->starts[number] + followers + 1;
    }
    for (guint64 i = 0; i < groups->count; i++)
        groups->numbers[i] = next_numbers[groups->numbers[i]]++;
    return TRUE;
}

static gboolean place_rows(DupGroups *groups, GCancellable *cancellable, GError **error)
{
    groups->rows = g_try_new(guint64, groups->starts[groups->count] + 1);
    if (!groups->rows)
        return dup_fail_memory(error);

    /* Each start serves as its group's cursor, and so ends up as the next group's start. */
    const DupRowSet *grouped = dup_result_rows(groups->result, DUP_KIND_GROUPED);
    const guint64 *next_leader = dup_result_leaders(groups->result);
    guint64 step = 0;
    for (guint64 row = dup_row_set_next(grouped, 0); row != DUP_NO_ROW;
         row = dup_row_set_next(grouped, row + 1)) {
        if (is_cancelled(step++, cancellable, error))
            return FALSE;
        guint64 leader = dup_row_set_has(leaders_of(groups), row) ? row : *next_leader++;
        if (leader != DUP_NO_ROW)
            groups->rows[groups->starts[dup_groups_find(groups, leader)]++] = row;
    }
    memmove(groups->starts + 1, groups->starts, groups->count * sizeof *groups->starts);
    groups->starts[0] = 0;
    return TRUE;
}

static gboolean build(DupGroups *groups, GCancellable *cancellable, GError **error)
{
    groups->count = dup_row_set_count(leaders_of(groups));
    groups->numbers = g_try_new0(guint64, groups->count + 1);
    groups->starts = g_try_new0(guint64, groups->count + 1);
    if (!groups->numbers || !groups->starts)
        return dup_fail_memory(error);
    if (!count_followers(groups, cancellable, error))
        return FALSE;
    if (!sort_by_size(groups))
        return dup_fail_memory(error);
    return place_rows(groups, cancellable, error);
}

DupGroups *dup_groups_new(DupResult *result, GCancellable *cancellable, GError **error)
{
    g_autoptr(DupGroups) groups = g_atomic_rc_box_new0(DupGroups);
    groups->result = dup_result_ref(result);
    return build(groups, cancellable, error) ? g_steal_pointer(&groups) : NULL;
}

DupGroups *dup_groups_ref(DupGroups *groups)
{
    return g_atomic_rc_box_acquire(groups);
}

static void clear(gpointer data)
{
    DupGroups *groups = data;
    dup_result_unref(groups->result);
    g_free(groups->numbers);
    g_free(groups->starts);
    g_free(groups->rows);
}

void dup_groups_unref(DupGroups *groups)
{
    g_atomic_rc_box_release_full(groups, clear);
}

DupResult *dup_groups_result(const DupGroups *groups)
{
    return groups->result;
}

guint64 dup_groups_count(const DupGroups *groups)
{
    return groups->count;
}

DupGroup dup_groups_get(const DupGroups *groups, guint64 number)
{
    const guint64 *start = groups->starts + number;
    return (DupGroup){groups->rows + start[0], start[1] - start[0]};
}

guint64 dup_groups_find(const DupGroups *groups, guint64 leader)
{
    return groups->numbers[dup_row_set_rank(leaders_of(groups), leader)];
}

guint64 dup_groups_heading_line(const DupGroups *groups, guint64 number)
{
    return groups->starts[number] + number;
}

guint64 dup_groups_find_line(const DupGroups *groups, guint64 line)
{
    guint64 low = 0;
    guint64 high = groups->count - 1;
    while (low < high) {
        guint64 middle = (low + high + 1) / 2;
        if (dup_groups_heading_line(groups, middle) <= line)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int compare_rows(const void *one, const void *other)
{
    guint64 a = *(const guint64 *)one;
    guint64 b = *(const guint64 *)other;
    return (a > b) - (a < b);
}

guint64 dup_groups_row_line(const DupGroups *groups, guint64 row)
{
    guint64 number = dup_groups_find(groups, dup_result_leader(groups->result, row));
    DupGroup group = dup_groups_get(groups, number);
    const guint64 *found = bsearch(&row, group.rows, group.size, sizeof row, compare_rows);
    return dup_groups_heading_line(groups, number) + 1 + (guint64)(found - group.rows);
}

DupRowSet *dup_groups_select_lines(const DupGroups *groups, const DupRowSet *numbers,
                                   gboolean inside, GError **error)
{
    g_autoptr(DupRowSet) lines = dup_row_set_new();
    gboolean ok = TRUE;
    for (guint64 number = 0; number < groups->count; number++) {
        if (dup_row_set_has(numbers, number) != inside)
            continue;
        guint64 end = dup_groups_heading_line(groups, number + 1);
        for (guint64 line = dup_groups_heading_line(groups, number); ok && line < end; line++)
            ok = dup_row_set_add(lines, line);
    }
    return dup_row_set_finish(g_steal_pointer(&lines), ok, error);
}
