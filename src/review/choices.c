/* The current choices, and the stacks of what they replaced. */
#include "review/choices.h"

struct DupChoices {
    GHashTable *current; /* a set of DupChoice, known by their first member */
    GArray *undo;
    GArray *redo;
};

DupChoices *dup_choices_new(void)
{
    DupChoices *choices = g_new(DupChoices, 1);
    choices->current = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    choices->undo = g_array_new(FALSE, FALSE, sizeof(DupChoice));
    choices->redo = g_array_new(FALSE, FALSE, sizeof(DupChoice));
    return choices;
}

void dup_choices_free(DupChoices *choices)
{
    g_hash_table_unref(choices->current);
    g_array_unref(choices->undo);
    g_array_unref(choices->redo);
    g_free(choices);
}

static DupChoice look_up(const DupChoices *choices, guint64 leader)
{
    const DupChoice *found = g_hash_table_lookup(choices->current, &leader);
    return found ? *found : (DupChoice){leader, DUP_UNDECIDED};
}

void dup_choices_restore(DupChoices *choices, DupChoice choice)
{
    if (choice.survivor == DUP_UNDECIDED)
        g_hash_table_remove(choices->current, &choice);
    else
        g_hash_table_add(choices->current, g_memdup2(&choice, sizeof choice));
}

static void replace(DupChoices *choices, DupChoice choice, GArray *stack)
{
    DupChoice before = look_up(choices, choice.leader);
    g_array_append_val(stack, before);
    dup_choices_restore(choices, choice);
}

void dup_choices_make(DupChoices *choices, DupChoice choice)
{
    if (look_up(choices, choice.leader).survivor == choice.survivor)
        return;
    replace(choices, choice, choices->undo);
    g_array_set_size(choices->redo, 0);
}

gboolean dup_choices_can_undo(const DupChoices *choices)
{
    return choices->undo->len > 0;
}

gboolean dup_choices_can_redo(const DupChoices *choices)
{
    return choices->redo->len > 0;
}

static DupChoice step(DupChoices *choices, GArray *from, GArray *to)
{
    DupChoice choice = g_array_index(from, DupChoice, from->len - 1);
    g_array_set_size(from, from->len - 1);
    replace(choices, choice, to);
    return choice;
}

DupChoice dup_choices_undo(DupChoices *choices)
{
    return step(choices, choices->undo, choices->redo);
}

DupChoice dup_choices_redo(DupChoices *choices)
{
    return step(choices, choices->redo, choices->undo);
}

gboolean dup_choices_apply(DupResult *result, guint64 leader)
{
    return dup_row_set_has(dup_result_rows(result, DUP_KIND_LEADER), leader) &&
           (dup_result_settings(result)->blank_keys == DUP_BLANK_MATCH ||
            !dup_row_set_has(dup_result_rows(result, DUP_KIND_BLANK), leader));
}

/* A survivor from outside its group would have the whole group removed. */
static gboolean fits(DupChoice choice, DupResult *result)
{
    return dup_choices_apply(result, choice.leader) &&
           (choice.survivor == DUP_KEEP_ALL ||
            dup_result_leader(result, choice.survivor) == choice.leader);
}

guint64 dup_choices_get(const DupChoices *choices, DupResult *result, guint64 leader)
{
    DupChoice choice = look_up(choices, leader);
    return fits(choice, result) ? choice.survivor : DUP_UNDECIDED;
}

static gboolean is_repeat_given(guint64 survivor, guint64 row)
{
    return survivor != DUP_KEEP_ALL && survivor != row;
}

gboolean dup_choices_is_repeat(const DupChoices *choices, DupResult *result, guint64 row)
{
    guint64 survivor = dup_choices_get(choices, result, dup_result_leader(result, row));
    if (survivor == DUP_UNDECIDED)
        return dup_row_set_has(dup_result_rows(result, DUP_KIND_REPEAT), row);
    return is_repeat_given(survivor, row);
}

GArray *dup_choices_list(const DupChoices *choices)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(DupChoice));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, choices->current);
    for (gpointer choice; g_hash_table_iter_next(&iterator, &choice, NULL);)
        g_array_append_vals(list, choice, 1);
    return list;
}

guint64 dup_choices_count(const DupChoices *choices, DupResult *result)
{
    g_autoptr(GArray) list = dup_choices_list(choices);
    guint64 count = 0;
    for (guint i = 0; i < list->len; i++)
        count += fits(g_array_index(list, DupChoice, i), result);
    return count;
}

static DupRowSet *find_flipped_rows(GArray *list, DupGroups *groups, GError **error)
{
    DupResult *result = dup_groups_result(groups);
    const DupRowSet *repeats = dup_result_rows(result, DUP_KIND_REPEAT);
    DupRowSet *flipped = dup_row_set_new();
    gboolean ok = TRUE;
    for (guint i = 0; i < list->len; i++) {
        DupChoice choice = g_array_index(list, DupChoice, i);
        if (!fits(choice, result))
            continue;
        DupGroup group = dup_groups_get(groups, dup_groups_find(groups, choice.leader));
        for (const guint64 *row = group.rows; ok && row < group.rows + group.size; row++)
            if (is_repeat_given(choice.survivor, *row) != dup_row_set_has(repeats, *row))
                ok = dup_row_set_add(flipped, *row);
    }
    return dup_row_set_finish(flipped, ok, error);
}

GArray *dup_choices_to_overrides(GArray *list, DupGroups *groups, GError **error)
{
    g_autoptr(DupRowSet) flipped = find_flipped_rows(list, groups, error);
    if (!flipped)
        return NULL;

    const DupRowSet *repeats = dup_result_rows(dup_groups_result(groups), DUP_KIND_REPEAT);
    GArray *overrides =
        g_array_sized_new(FALSE, FALSE, sizeof(DupOverride), dup_row_set_count(flipped));
    for (guint64 row = dup_row_set_next(flipped, 0); row != DUP_NO_ROW;
         row = dup_row_set_next(flipped, row + 1)) {
        DupOverride override = {row, !dup_row_set_has(repeats, row)};
        g_array_append_val(overrides, override);
    }
    return overrides;
}
