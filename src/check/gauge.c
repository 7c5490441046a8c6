#include "check/gauge.h"

#define REPORT_GAP (50 * G_TIME_SPAN_MILLISECOND)
#define MOST_SAMPLES 400

void dup_gauge_init(DupGauge *gauge, const DupCheck *check, guint passes, DupSummary *summary)
{
    *gauge = (DupGauge){.check = check, .samples = summary->memory.samples, .passes = passes};
    g_array_append_val(gauge->samples, (DupMemorySample){0});
}

void dup_gauge_begin_pass(DupGauge *gauge)
{
    gauge->floor = MAX(gauge->progress.fraction, 0);
    gauge->progress.pass++;
    gauge->passes = MAX(gauge->passes, gauge->progress.pass);
}

void dup_gauge_sample(DupGauge *gauge, guint64 set_bytes)
{
    GArray *samples = gauge->samples;
    if (gauge->progress.pass > 1)
        return;
    if (samples->len == MOST_SAMPLES) {
        for (gsize i = 0; i < MOST_SAMPLES / 2; i++)
            g_array_index(samples, DupMemorySample, i) =
                g_array_index(samples, DupMemorySample, 2 * i);
        g_array_set_size(samples, MOST_SAMPLES / 2);
        gauge->sample_gap = gauge->progress.rows / samples->len;
    }
    if (g_array_index(samples, DupMemorySample, samples->len - 1).rows == gauge->progress.rows)
        g_array_set_size(samples, samples->len - 1);
    DupMemorySample sample = {gauge->progress.rows, set_bytes};
    g_array_append_val(samples, sample);
}

void dup_gauge_advance(DupGauge *gauge, double fraction, guint64 rows, guint64 repeats,
                       guint64 set_bytes)
{
    DupProgress *progress = &gauge->progress;
    double share = (1 - gauge->floor) / (gauge->passes - progress->pass + 1);
    progress->fraction = fraction > 0 ? gauge->floor + share * fraction : -1;
    progress->rows = rows;
    progress->repeats = repeats;
    progress->set_bytes = set_bytes;

    GArray *samples = gauge->samples;
    if (rows > g_array_index(samples, DupMemorySample, samples->len - 1).rows + gauge->sample_gap)
        dup_gauge_sample(gauge, set_bytes);

    gint64 now = g_get_monotonic_time();
    if (gauge->check->progress && now - gauge->reported_at >= REPORT_GAP) {
        gauge->reported_at = now;
        gauge->check->progress(progress, gauge->check->progress_data);
    }
}
