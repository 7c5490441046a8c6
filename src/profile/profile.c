/* Reads the head of the table into memory. A small table is then all there, and is counted exactly.
 * For a larger one the head only proposes keys, and one pass estimates those and the columns. */
#include "profile/profile.h"

#include "input/columns.h"
#include "profile/tally.h"

#define EXACT_BYTES ((gsize)32 << 20)
#define SAMPLE_BYTES_PER_COLUMN ((gsize)256 << 10)
#define MIN_SAMPLE_BYTES ((gsize)3 << 20)

/* A value's count is scaled up from a sample only if it is there so often: good to about 15%. */
#define MIN_SAMPLE_HITS 50

#define MAX_KEYS 6

/* Each costs a check of a large table. */
#define MAX_LARGE_VERIFICATIONS 2

static void clear_columns(DupProfile *profile)
{
    for (guint i = 0; profile->columns && i < profile->column_count; i++) {
        g_array_unref(profile->columns[i].frequent);
        g_array_unref(profile->columns[i].spellings);
    }
    g_free(profile->columns);
}

static void clear_profile(gpointer data)
{
    DupProfile *profile = data;
    clear_columns(profile);
    g_clear_pointer(&profile->keys, g_array_unref);
}

DupProfile *dup_profile_ref(DupProfile *profile)
{
    return g_atomic_rc_box_acquire(profile);
}

void dup_profile_unref(DupProfile *profile)
{
    g_atomic_rc_box_release_full(profile, clear_profile);
}

double dup_profile_distinct_share(const DupProfile *profile, guint column)
{
    return profile->rows ? (double)profile->columns[column].distinct / (double)profile->rows : 0;
}

static void reset_columns(DupProfile *profile)
{
    clear_columns(profile);
    profile->columns = g_new0(DupColumnProfile, profile->column_count);
    for (guint i = 0; i < profile->column_count; i++) {
        profile->columns[i].frequent = dup_value_counts_new();
        profile->columns[i].spellings = dup_value_counts_new();
    }
}

/* Of values that are equally frequent, the first to appear comes first. */
static void list_frequent(const DupSample *sample, const DupCodes *codes, guint index,
                          DupProfile *profile)
{
    guint32 top[DUP_FREQUENT_VALUES + 1];
    guint32 fewest = dup_sample_is_complete(sample) ? 2 : MIN_SAMPLE_HITS;
    guint count = 0;
    for (guint32 code = 1; code <= codes->distinct; code++) {
        if (codes->counts[code] < fewest)
            continue;
        guint at = count;
        for (; at > 0 && codes->counts[top[at - 1]] < codes->counts[code]; at--)
            top[at] = top[at - 1];
        top[at] = code;
        count = MIN(count + 1, DUP_FREQUENT_VALUES);
    }
    DupColumnProfile *column = &profile->columns[index];
    for (guint i = 0; i < count; i++) {
        double scale =
            (double)column->filled / (double)(dup_sample_rows(sample) - codes->counts[0]);
        dup_value_counts_add(column->frequent,
                             dup_sample_value(sample, codes->first_rows[top[i]], index),
                             (guint64)(codes->counts[top[i]] * scale + 0.25));
    }
}

/* Runs the pass, fills in the columns, and returns a finder that has seen them all. */
static DupKeyFinder *read_columns(DupTally *tally, DupProfile *profile, GError **error)
{
    reset_columns(profile);
    if (!dup_tally_run(tally, profile, error))
        return NULL;
    g_autoptr(DupKeyFinder) finder = dup_key_finder_new(tally->sample);
    for (guint i = 0; i < profile->column_count; i++) {
        if (g_cancellable_set_error_if_cancelled(tally->job->cancellable, error))
            return NULL;
        g_autoptr(DupCodes) codes = dup_sample_encode(tally->sample, i);
        if (!codes || !finder) {
            dup_fail_memory(error);
            return NULL;
        }
        DupColumnProfile *column = &profile->columns[i];
        column->distinct = dup_sample_is_complete(tally->sample)
                               ? codes->distinct
                               : MAX(column->distinct, codes->distinct);
        list_frequent(tally->sample, codes, i, profile);
        dup_key_finder_add_column(finder, i, codes, column->distinct);
    }
    return g_steal_pointer(&finder);
}

static void add_single_keys(DupProfile *profile)
{
    for (guint i = 0; i < profile->column_count; i++) {
        const DupColumnProfile *column = &profile->columns[i];
        guint64 keys = column->distinct + (column->filled < profile->rows);
        DupSuggestedKey key = {{i}, 1, profile->rows - keys};
        if (column->distinct > 1 && column->type != DUP_VALUES_DECIMAL)
            g_array_append_val(profile->keys, key);
    }
}

static void choose_keys(DupProfile *profile, guint64 row_repeats)
{
    add_single_keys(profile);
    dup_keys_rank(profile->keys, profile->rows, row_repeats, MAX_KEYS);
}

/* Fills in the columns, and sets the keys to the combinations that are worth counting. */
static gboolean read_head(const DupProfileJob *job, gsize budget, DupProfile *profile,
                          guint64 *row_repeats, GError **error)
{
    g_autoptr(DupSample) sample = dup_sample_new(DUP_SAMPLE_HEAD, profile->column_count, budget);
    DupTally tally = {job, sample, DUP_SAMPLE_HEAD};
    g_autoptr(DupKeyFinder) finder = read_columns(&tally, profile, error);
    if (!finder)
        return FALSE;
    *row_repeats = dup_key_finder_row_repeats(finder);
    profile->estimated = !dup_sample_is_complete(sample);
    profile->keys = dup_key_finder_combine(finder, dup_sample_rows(sample) - *row_repeats);
    return TRUE;
}

/* Estimates the columns and the keys, and chooses among those. The head of a sorted table misleads,
 * so if no key is left and `may_retry`, it reads again with keys proposed by the whole table. */
static gboolean read_all(const DupProfileJob *job, gsize budget, DupProfile *profile,
                         gboolean may_retry, GError **error)
{
    g_autoptr(DupSample) sample = dup_sample_new(DUP_SAMPLE_SPREAD, profile->column_count, budget);
    DupTally tally = {job, sample, DUP_SAMPLE_SPREAD, profile->keys};
    g_autoptr(DupKeyFinder) finder = read_columns(&tally, profile, error);
    if (!finder)
        return FALSE;
    choose_keys(profile, tally.row_repeats);
    if (profile->keys->len > 0 || !may_retry)
        return TRUE;
    g_array_unref(profile->keys);
    profile->keys = dup_key_finder_combine(finder, profile->rows - tally.row_repeats);
    return profile->keys->len == 0 || read_all(job, budget, profile, FALSE, error);
}

/* Bloom's filter, confirmed, gives the exact count in a small part of the exact set's memory. */
static gboolean verify(const DupProfileJob *job, DupProfile *profile, DupSuggestedKey *key,
                       GError **error)
{
    g_autoptr(DupSettings) settings = dup_settings_new();
    settings->keys = dup_suggested_key_names(key, dup_input_layout(job->input));
    settings->rows = DUP_ROWS_NONE;
    settings->threads = job->threads;
    if (profile->estimated) {
        settings->mode = DUP_MODE_BLOOM;
        settings->confirm = DUP_CONFIRM_YES;
        settings->expected_keys = profile->rows;
    }
    DupCheck check = {.input = job->input, .settings = settings, .cancellable = job->cancellable};
    g_autoptr(DupSummary) summary = dup_check_run(&check, error);
    if (!summary)
        return FALSE;
    key->repeats = summary->repeats;
    key->verified = TRUE;
    if (key->column_count == 1)
        profile->columns[key->columns[0]].distinct =
            summary->distinct_keys - (summary->blank_keys > 0);
    return TRUE;
}

GStrv dup_suggested_key_names(const DupSuggestedKey *key, const DupLayout *layout)
{
    GStrv names = g_new0(char *, key->column_count + 1);
    for (guint i = 0; i < key->column_count; i++)
        names[i] = dup_columns_name(layout, key->columns[i]);
    return names;
}

/* An estimate of few repeats is mostly the sketch's error: such a key is verified or left out. */
static gboolean verify_keys(const DupProfileJob *job, DupProfile *profile, GError **error)
{
    guint allowed = profile->estimated ? MAX_LARGE_VERIFICATIONS : G_MAXUINT;
    for (guint i = 0; i < profile->keys->len;) {
        DupSuggestedKey *key = &g_array_index(profile->keys, DupSuggestedKey, i);
        if (key->verified || (profile->estimated && key->repeats > profile->rows / 50)) {
            i++;
        } else if (allowed == 0) {
            g_array_remove_index(profile->keys, i);
        } else {
            allowed--;
            if (!verify(job, profile, key, error))
                return FALSE;
        }
    }
    return TRUE;
}

DupProfile *dup_profile_run(const DupProfileJob *job, GError **error)
{
    g_autoptr(DupProfile) profile = g_atomic_rc_box_new0(DupProfile);
    profile->column_count = dup_input_layout(job->input)->column_count;

    gsize exact_bytes = job->exact_bytes ? job->exact_bytes : EXACT_BYTES;
    gsize sample_bytes = MAX(profile->column_count * SAMPLE_BYTES_PER_COLUMN, MIN_SAMPLE_BYTES);
    sample_bytes = MIN(sample_bytes, exact_bytes / 4);
    gboolean surely_large =
        !dup_input_is_stream(job->input) && dup_input_file_size(job->input) > exact_bytes;

    guint64 row_repeats = 0;
    if (!read_head(job, surely_large ? sample_bytes : exact_bytes, profile, &row_repeats, error) ||
        !(profile->estimated ? read_all(job, sample_bytes, profile, TRUE, error)
                             : verify_keys(job, profile, error)))
        return NULL;
    if (!profile->estimated)
        choose_keys(profile, row_repeats);
    if (job->progress)
        job->progress(&(DupProgress){.fraction = 1, .rows = profile->rows}, job->progress_data);
    return verify_keys(job, profile, error) ? g_steal_pointer(&profile) : NULL;
}
