/* Works out from the settings what a check has to do, and has the pipeline do it. */
#include "check/check.h"

#include "check/look-alikes.h"
#include "check/pipeline.h"
#include "check/tables.h"
#include "core/bloom.h"

/* A filter that overflows adds a whole layer, so it pays to plan for a few more rows than seem to
 * be there. */
#define ESTIMATE_MARGIN 1.08

static gboolean needs_groups(const DupSettings *settings)
{
    return settings->annotate || settings->keep == DUP_KEEP_LAST ||
           settings->rows == DUP_ROWS_GROUPS;
}

/* Flagging is harmless, but removing a row needs proof. */
static gboolean needs_proof(const DupSettings *settings)
{
    return settings->mode == DUP_MODE_EXACT || settings->confirm == DUP_CONFIRM_YES ||
           needs_groups(settings) ||
           (settings->rows == DUP_ROWS_UNIQUE && settings->confirm != DUP_CONFIRM_NO);
}

static DupDetail choose_detail(const DupCheck *check)
{
    DupDetail detail = needs_groups(check->settings) ? DUP_DETAIL_GROUPS : DUP_DETAIL_FLAGS;
    for (int i = 0; i < DUP_MAX_SINKS && needs_proof(check->settings); i++) {
        const DupSink *sink = check->sinks[i];
        if (sink && sink->wants_group_sizes)
            detail = DUP_DETAIL_GROUPS;
        else if (sink && sink->wants_first_rows)
            detail = MAX(detail, DUP_DETAIL_FIRST_ROWS);
    }
    return detail;
}

static guint64 plan_for(const DupSettings *settings, guint64 rows)
{
    return settings->expected_keys ? settings->expected_keys
                                   : (guint64)((double)rows * ESTIMATE_MARGIN);
}

static DupJudgeOptions choose_options(const DupCheck *check, GPtrArray *tables)
{
    const DupSettings *settings = check->settings;
    gboolean uses_bloom = settings->mode == DUP_MODE_BLOOM;
    guint64 rows = 0;
    for (guint i = 0; i < tables->len && uses_bloom && !settings->expected_keys; i++)
        rows += dup_input_estimate_rows(((DupTable *)tables->pdata[i])->input);
    return (DupJudgeOptions){
        .uses_bloom = uses_bloom,
        .uses_ledger = needs_proof(settings),
        .fp_rate = settings->fp_rate,
        .expected_keys = plan_for(settings, rows),
        .detail = choose_detail(check),
        .keep_last = settings->keep == DUP_KEEP_LAST,
        .skips_blanks = settings->blank_keys == DUP_BLANK_DISTINCT,
    };
}

static DupSummary *flag_rows(const DupCheck *check, GError **error)
{
    g_autoptr(GPtrArray) tables =
        dup_tables_open(check->input, check->settings, check->cancellable, error);
    if (!tables)
        return NULL;
    DupJudgeOptions options = choose_options(check, tables);
    g_autoptr(DupSummary) summary = dup_summary_new();
    summary->mode = check->settings->mode;
    return dup_pipeline_run(check, tables, &options, summary, error) ? g_steal_pointer(&summary)
                                                                     : NULL;
}

/* The exact number of repeats under other matching rules. */
static gboolean count_repeats(const DupCheck *check, DupMatching matching, guint64 *repeats,
                              GError **error)
{
    DupSettings settings = *check->settings;
    settings.matching = matching;
    /* Whoever chose Bloom wants little memory used, and confirming is just as exact. */
    settings.confirm = DUP_CONFIRM_YES;
    settings.keep = DUP_KEEP_FIRST;
    settings.rows = DUP_ROWS_NONE;
    settings.annotate = FALSE;
    DupCheck count = {.input = check->input,
                      .settings = &settings,
                      .progress = check->progress,
                      .progress_data = check->progress_data,
                      .cancellable = check->cancellable,
                      .chunk_size = check->chunk_size,
                      .set_room = check->set_room};
    g_autoptr(DupSummary) summary = flag_rows(&count, error);
    *repeats = summary ? summary->repeats : 0;
    return summary != NULL;
}

gboolean dup_check_count_look_alikes(const DupCheck *check, const DupSummary *summary,
                                     guint64 more_repeats[DUP_RULE_COUNT], GError **error)
{
    DupMatching matching = check->settings->matching;
    guint64 as_checked = summary->repeats;
    if ((!summary->proven || check->override_count > 0) &&
        !count_repeats(check, matching, &as_checked, error))
        return FALSE;
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++) {
        guint64 repeats = 0;
        if (!(matching.ignore >> rule & 1) &&
            !count_repeats(check, dup_matching_with(matching, rule), &repeats, error))
            return FALSE;
        more_repeats[rule] = repeats - MIN(as_checked, repeats);
    }
    return TRUE;
}

DupSummary *dup_check_run(const DupCheck *check, GError **error)
{
    const DupSettings *settings = check->settings;
    gint64 start = g_get_monotonic_time();
    if (!dup_settings_validate(settings, error) ||
        (settings->look_alikes && !dup_input_keep(check->input, error)))
        return NULL;
    g_autoptr(DupSummary) summary = flag_rows(check, error);
    if (!summary)
        return NULL;
    gboolean sample_is_whole = summary->rows <= DUP_LOOK_ALIKE_ROWS && summary->earlier_rows == 0;
    if (settings->look_alikes && !sample_is_whole) {
        if (!dup_check_count_look_alikes(check, summary, summary->look_alikes.more_repeats, error))
            return NULL;
        summary->look_alikes.rows_examined = summary->rows;
    }
    summary->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return g_steal_pointer(&summary);
}

guint64 dup_check_forecast_bytes(const DupSettings *settings, guint64 rows, guint64 distinct_keys,
                                 guint64 key_bytes)
{
    if (settings->mode == DUP_MODE_BLOOM)
        return dup_bloom_forecast(settings->fp_rate, plan_for(settings, rows), distinct_keys);
    /* Forecasts are for the window, which always asks for first rows. */
    DupDetail detail = needs_groups(settings) ? DUP_DETAIL_GROUPS : DUP_DETAIL_FIRST_ROWS;
    return dup_exact_set_forecast(distinct_keys, key_bytes, dup_ledger_payload_size(detail));
}
