/* Collects a check's verdicts. The threads pack each chunk's marks into bits side by side, which
 * leaves little more than copying for the step that they must take in turn. */
#include "review/result.h"

/* The kinds that can be told from a row's own verdict. */
#define PACKED_KINDS (DUP_KIND_FOLLOWER + 1)

struct DupResult {
    DupSink sink;
    DupSettings *settings;
    DupSummary *summary;
    DupRowIndex *index;
    DupRowSet *rows[DUP_KIND_COUNT];
    DupBuffer leaders;  /* guint64, for each follower */
    guint64 *last_rows; /* for each leader, when the last row is kept */
};

static gsize word_count_of(const DupVerdicts *verdicts)
{
    return (verdicts->chunk->scan.row_count + 63) / 64;
}

/* Bit i of `words` becomes that mark of row i. The product gathers one bit from each of 8 bytes. */
static void pack_mark(guint64 *words, const guint8 *marks, gsize count, guint mark)
{
    guint shift = __builtin_ctz(mark);
    gsize i = 0;
    for (; i + 8 <= count; i += 8) {
        guint64 eight;
        memcpy(&eight, marks + i, sizeof eight);
        eight = (GUINT64_FROM_LE(eight) >> shift) & 0x0101010101010101;
        words[i / 64] |= (eight * 0x0102040810204080) >> 56 << (i % 64);
    }
    for (; i < count; i++)
        words[i / 64] |= (guint64)(marks[i] >> shift & 1) << (i % 64);
}

/* Returns how many leaders it wrote. It does not branch, since repeats come at random. */
static gsize pack_followers(guint64 *words, guint64 *leaders, const DupVerdicts *verdicts)
{
    const guint64 *first_rows = verdicts->first_rows;
    guint64 first_row = verdicts->chunk->first_row;
    gsize row_count = verdicts->chunk->scan.row_count;
    gsize count = 0;
    for (gsize start = 0; start < row_count; start += 64) {
        guint64 word = 0;
        for (gsize i = start; i < MIN(start + 64, row_count); i++) {
            guint64 leader = first_rows[i] - 1; /* an earlier file's 0 becomes DUP_NO_ROW */
            guint64 follows = leader != first_row + i;
            word |= follows << (i % 64);
            leaders[count] = leader;
            count += follows;
        }
        words[start / 64] = word;
    }
    return count;
}

/* The scratch gets the words of each packed kind, and then the followers' leaders. */
static gboolean prepare(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                        GError **error)
{
    gsize count = verdicts->chunk->scan.row_count;
    gsize stride = word_count_of(verdicts);
    gsize used = PACKED_KINDS * stride;
    if (!dup_buffer_reserve(scratch, (used + count) * sizeof(guint64)))
        return dup_fail_memory(error);

    guint64 *words = memset(scratch->data, 0, used * sizeof(guint64));
    pack_mark(words + DUP_KIND_REPEAT * stride, verdicts->marks, count, DUP_MARK_REPEAT);
    pack_mark(words + DUP_KIND_IRREGULAR * stride, verdicts->marks, count, DUP_MARK_IRREGULAR);
    pack_mark(words + DUP_KIND_BLANK * stride, verdicts->marks, count, DUP_MARK_BLANK);
    if (verdicts->first_rows)
        used += pack_followers(words + DUP_KIND_FOLLOWER * stride, words + used, verdicts);
    scratch->size = used * sizeof(guint64);
    return TRUE;
}

static gboolean commit(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                       GError **error)
{
    DupResult *result = (DupResult *)sink;
    gsize stride = word_count_of(verdicts);
    const guint64 *words = (const guint64 *)scratch->data;
    for (int kind = 0; kind < PACKED_KINDS; kind++, words += stride)
        if (!dup_row_set_add_bits(result->rows[kind], verdicts->chunk->first_row, words, stride))
            return dup_fail_memory(error);

    gsize count = scratch->size / sizeof *words - PACKED_KINDS * stride;
    if (!dup_buffer_append(&result->leaders, words, count * sizeof *words))
        return dup_fail_memory(error);
    for (gsize i = 0; i < count; i++)
        if (words[i] != DUP_NO_ROW && !dup_row_set_add(result->rows[DUP_KIND_LEADER], words[i]))
            return dup_fail_memory(error);
    return dup_row_index_add(result->index, verdicts->chunk, error);
}

/* When the last row is kept, it is the only follower in its group that is not flagged. */
static gboolean find_last_rows(DupResult *result)
{
    const DupRowSet *leaders = result->rows[DUP_KIND_LEADER];
    const DupRowSet *followers = result->rows[DUP_KIND_FOLLOWER];
    result->last_rows = g_try_new(guint64, dup_row_set_count(leaders) + 1);
    if (!result->last_rows)
        return FALSE;

    const guint64 *leader = dup_result_leaders(result);
    for (guint64 row = dup_row_set_next(followers, 0); row != DUP_NO_ROW;
         row = dup_row_set_next(followers, row + 1), leader++)
        if (*leader != DUP_NO_ROW && !dup_row_set_has(result->rows[DUP_KIND_REPEAT], row))
            result->last_rows[dup_row_set_rank(leaders, *leader)] = row;
    return TRUE;
}

static gboolean finish(DupResult *result)
{
    DupRowSet **rows = result->rows;
    if (!dup_row_set_add_all(rows[DUP_KIND_GROUPED], rows[DUP_KIND_FOLLOWER]) ||
        !dup_row_set_add_all(rows[DUP_KIND_GROUPED], rows[DUP_KIND_LEADER]))
        return FALSE;
    for (int kind = 0; kind < DUP_KIND_COUNT; kind++)
        if (!dup_row_set_seal(rows[kind]))
            return FALSE;
    return result->settings->keep == DUP_KEEP_FIRST || find_last_rows(result);
}

DupResult *dup_result_run(const DupCheck *check, GError **error)
{
    g_autoptr(DupResult) result = g_atomic_rc_box_new0(DupResult);
    result->sink = (DupSink){.prepare = prepare, .commit = commit, .wants_first_rows = TRUE};
    result->settings = dup_settings_copy(check->settings);
    result->index = dup_row_index_new(check->input);
    for (int kind = 0; kind < DUP_KIND_COUNT; kind++)
        result->rows[kind] = dup_row_set_new();

    DupCheck collecting = *check;
    collecting.sinks[0] = &result->sink;
    result->summary = dup_check_run(&collecting, error);
    if (!result->summary)
        return NULL;
    if (!finish(result)) {
        dup_fail_memory(error);
        return NULL;
    }
    return g_steal_pointer(&result);
}

DupResult *dup_result_ref(DupResult *result)
{
    return g_atomic_rc_box_acquire(result);
}

static void clear(gpointer data)
{
    DupResult *result = data;
    dup_settings_free(result->settings);
    g_clear_pointer(&result->summary, dup_summary_unref);
    dup_row_index_unref(result->index);
    for (int kind = 0; kind < DUP_KIND_COUNT; kind++)
        dup_row_set_unref(result->rows[kind]);
    dup_buffer_clear(&result->leaders);
    g_free(result->last_rows);
}

void dup_result_unref(DupResult *result)
{
    g_atomic_rc_box_release_full(result, clear);
}

DupInput *dup_result_input(DupResult *result)
{
    return dup_row_index_input(result->index);
}

const DupSettings *dup_result_settings(DupResult *result)
{
    return result->settings;
}

DupSummary *dup_result_summary(DupResult *result)
{
    return result->summary;
}

DupRowIndex *dup_result_index(DupResult *result)
{
    return result->index;
}

DupRowSet *dup_result_rows(DupResult *result, DupRowKind kind)
{
    return result->rows[kind];
}

guint64 dup_result_grouped_rows(DupResult *result)
{
    return dup_row_set_count(result->rows[DUP_KIND_GROUPED]);
}

guint64 dup_result_count_selected(DupResult *result, DupRows kind, const GArray *overrides)
{
    const DupSummary *summary = result->summary;
    guint64 repeats = summary->repeats;
    for (guint i = 0; overrides && i < overrides->len; i++)
        repeats = g_array_index(overrides, DupOverride, i).repeat ? repeats + 1 : repeats - 1;

    gboolean keeps_blanks = result->settings->blank_keys != DUP_BLANK_MATCH;
    const guint64 counts[] = {
        [DUP_ROWS_ALL] = summary->rows,
        [DUP_ROWS_REPEATS] = repeats,
        [DUP_ROWS_GROUPS] = dup_result_grouped_rows(result),
        [DUP_ROWS_UNIQUE] = summary->rows - repeats + (keeps_blanks ? summary->blank_repeats : 0),
        [DUP_ROWS_NONE] = 0,
    };
    return counts[kind];
}

const guint64 *dup_result_leaders(DupResult *result)
{
    return (const guint64 *)result->leaders.data;
}

guint64 dup_result_leader(DupResult *result, guint64 row)
{
    const DupRowSet *followers = result->rows[DUP_KIND_FOLLOWER];
    if (dup_row_set_has(followers, row))
        return dup_result_leaders(result)[dup_row_set_rank(followers, row)];
    return dup_row_set_has(result->rows[DUP_KIND_LEADER], row) ? row : DUP_NO_ROW;
}

guint64 dup_result_original(DupResult *result, guint64 leader)
{
    if (!result->last_rows)
        return leader;
    return result->last_rows[dup_row_set_rank(result->rows[DUP_KIND_LEADER], leader)];
}
