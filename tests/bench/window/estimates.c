/* Compares the sidebar's memory forecasts and the profile's distinct counts with the true figures.
 *
 *   estimates TABLE [OPTION...] */
#include "gauges.h"

#include "profile/forecast.h"
#include "profile/profile.h"

#include <math.h>
#include <stdio.h>

/* Each costs a check of the whole table. */
#define MOST_COLUMNS 25

static double percent_off(guint64 estimate, guint64 truth)
{
    return fabs((double)estimate - (double)truth) / (double)MAX(truth, 1) * 100;
}

static void measure_forecast(DupInput *input, DupSettings settings, DupMode mode)
{
    g_autoptr(GError) error = NULL;
    settings.mode = mode;
    DupForecast forecast;
    dup_forecast_run(input, &settings, NULL, &forecast, &error);
    g_assert_no_error(error);
    guint64 foreseen = dup_check_forecast_bytes(&settings, forecast.rows, forecast.distinct_keys,
                                                forecast.key_bytes);
    g_autoptr(DupResult) result = dup_result_run(&(DupCheck){input, &settings}, &error);
    g_assert_no_error(error);
    guint64 used = dup_result_summary(result)->memory.set_bytes;

    /* The sidebar then says just that. */
    gboolean is_under_a_megabyte = MAX(foreseen, used) < 1000000;
    bench_report(mode == DUP_MODE_EXACT ? "Error of the exact set's forecast"
                                        : "Error of the Bloom filter's forecast",
                 is_under_a_megabyte ? 0 : percent_off(foreseen, used), 25, "%");
    printf("  %.1f MB forecast, %.1f MB used\n", (double)foreseen / 1e6, (double)used / 1e6);
}

static guint64 count_distinct(DupInput *input, guint column)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSettings) settings = dup_settings_new();
    settings->keys =
        dup_suggested_key_names(&(DupSuggestedKey){{column}, 1}, dup_input_layout(input));
    g_autoptr(DupSummary) summary = dup_check_run(&(DupCheck){input, settings}, &error);
    g_assert_no_error(error);
    return summary->distinct_keys - (summary->blank_keys > 0);
}

static void measure_distinct_counts(DupInput *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupProfile) profile = dup_profile_run(&(DupProfileJob){input}, &error);
    g_assert_no_error(error);
    guint count = MIN(profile->column_count, MOST_COLUMNS);
    double worst = 0;
    for (guint i = 0; i < count; i++) {
        guint column = i * profile->column_count / count;
        double off = percent_off(profile->columns[column].distinct, count_distinct(input, column));
        worst = MAX(worst, off);
    }
    bench_report("Largest error of a distinct count", worst, 2, "%");
    printf("  in %u of %u columns\n", count, profile->column_count);
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >=, 2);
    setlinebuf(stdout);
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSettings) settings = dup_settings_from_args((const char **)argv + 2, &error);
    g_autoptr(DupInput) input =
        settings ? dup_input_open(argv[1], &settings->read, NULL, &error) : NULL;
    if (!input || !dup_input_keep(input, &error)) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    measure_forecast(input, *settings, DUP_MODE_EXACT);
    measure_forecast(input, *settings, DUP_MODE_BLOOM);
    measure_distinct_counts(input);
    return bench_all_met() ? 0 : 1;
}
