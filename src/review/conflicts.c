/* One pass, in which the threads digest the grouped rows and then compare each with its leader. */
#include "review/conflicts.h"

#include "input/columns.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    guint64 leader_rank;
    guint64 leader; /* DUP_NO_ROW for the leader itself */
    XXH128_hash_t digest;
} Member;

typedef struct {
    DupKeyMaker *maker;
    DupBuffer members;
} Worker;

typedef struct {
    DupGroups *groups;
    DupKeyRecipe recipe;
    guint64 seed;
    Worker *workers;
    XXH128_hash_t *leader_digests;
    DupRowSet *conflicts;
} Comparison;

static gboolean digest_members(gpointer data, const DupChunk *chunk, GError **error)
{
    Comparison *comparison = data;
    DupResult *result = dup_groups_result(comparison->groups);
    const DupRowSet *grouped = dup_result_rows(result, DUP_KIND_GROUPED);
    const DupRowSet *leaders = dup_result_rows(result, DUP_KIND_LEADER);
    Worker *worker = &comparison->workers[chunk->worker];
    if (!worker->maker)
        worker->maker = dup_key_maker_new(&comparison->recipe);
    DupKeys keys;
    if (!worker->maker ||
        !dup_key_maker_from_scan(worker->maker, &chunk->scan, chunk->encoding, &keys))
        return dup_fail_memory(error);

    worker->members.size = 0;
    for (guint64 row = dup_row_set_next(grouped, chunk->first_row);
         row < chunk->first_row + keys.count; row = dup_row_set_next(grouped, row + 1)) {
        guint64 leader = dup_result_leader(result, row);
        if (leader == DUP_NO_ROW)
            continue;
        DupText whole = keys.keys[row - chunk->first_row];
        Member member = {
            .leader_rank = dup_row_set_rank(leaders, leader),
            .leader = leader == row ? DUP_NO_ROW : leader,
            .digest = XXH3_128bits_withSeed(whole.data, whole.size, comparison->seed),
        };
        if (!dup_buffer_append(&worker->members, &member, sizeof member))
            return dup_fail_memory(error);
    }
    return TRUE;
}

static gboolean compare_members(gpointer data, const DupChunk *chunk, GError **error)
{
    Comparison *comparison = data;
    const DupBuffer *buffer = &comparison->workers[chunk->worker].members;
    const Member *members = (const Member *)buffer->data;
    for (gsize i = 0; i < buffer->size / sizeof *members; i++) {
        XXH128_hash_t *first = &comparison->leader_digests[members[i].leader_rank];
        if (members[i].leader == DUP_NO_ROW)
            *first = members[i].digest;
        else if (!XXH128_isEqual(*first, members[i].digest) &&
                 !dup_row_set_add(comparison->conflicts,
                                  dup_groups_find(comparison->groups, members[i].leader)))
            return dup_fail_memory(error);
    }
    return TRUE;
}

static gboolean compare(DupGroups *groups, DupRowSet *conflicts, GCancellable *cancellable,
                        GError **error)
{
    DupResult *result = dup_groups_result(groups);
    const DupLayout *layout = dup_input_layout(dup_result_input(result));
    guint threads = dup_pass_default_threads();
    g_autoptr(GArray) columns = dup_columns_find_all(layout, NULL, NULL);
    g_autofree Worker *workers = g_new0(Worker, threads);
    g_autofree XXH128_hash_t *digests = g_try_new(XXH128_hash_t, dup_groups_count(groups));
    if (!digests)
        return dup_fail_memory(error);

    Comparison comparison = {
        .groups = groups,
        .recipe =
            {
                .columns = (const guint *)columns->data,
                .column_count = columns->len,
                .partition = DUP_NO_COLUMN,
                .width = layout->column_count,
                .with_surplus = true,
                .matching.verbatim = dup_result_settings(result)->matching.verbatim,
                .joiner = layout->dialect.delimiter,
            },
        .seed = (guint64)g_random_int() << 32 | g_random_int(),
        .workers = workers,
        .leader_digests = digests,
        .conflicts = conflicts,
    };
    DupPass pass = {
        .threads = threads,
        .work = digest_members,
        .commit = compare_members,
        .data = &comparison,
    };
    gboolean ok = dup_pass_run(&pass, dup_result_input(result), cancellable, error);
    for (guint i = 0; i < threads; i++) {
        dup_key_maker_free(workers[i].maker);
        dup_buffer_clear(&workers[i].members);
    }
    return ok;
}

DupRowSet *dup_conflicts_run(DupGroups *groups, GCancellable *cancellable, GError **error)
{
    const DupSettings *settings = dup_result_settings(dup_groups_result(groups));
    gboolean whole_row = !settings->keys || !settings->keys[0];
    gboolean all_copies = whole_row && settings->matching.ignore == 0;

    g_autoptr(DupRowSet) conflicts = dup_row_set_new();
    if (dup_groups_count(groups) > 0 && !all_copies &&
        !compare(groups, conflicts, cancellable, error))
        return NULL;
    return dup_row_set_finish(g_steal_pointer(&conflicts), TRUE, error);
}
