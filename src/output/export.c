/* Opens every output before the check starts, and publishes none until all are complete. */
#include "config.h"

#include "output/export.h"

#include "output/clashes.h"
#include "output/counts.h"
#include "output/database.h"
#include "output/delimited.h"
#include "output/report.h"
#include "output/workbook.h"

#include <glib/gi18n-lib.h>

/* What is written once the check is over. */
enum { SUMMARY, PARTITIONS, REPORT, AFTERWORD_COUNT };

typedef struct {
    DupWriter *writer;
    DupReport *report;
    DupDestination *afterwords[AFTERWORD_COUNT];
} Outputs;

static void clear_outputs(Outputs *outputs)
{
    dup_writer_free(outputs->writer);
    dup_report_free(outputs->report);
    for (int i = 0; i < AFTERWORD_COUNT; i++)
        dup_destination_free(outputs->afterwords[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, clear_outputs)

/* Takes the last ending off `name` if it is one of `endings`, which each end in a space. */
static gboolean strip_ending(char *name, const char *endings)
{
    char *dot = strrchr(name, '.');
    g_autofree char *ending = dot ? g_strconcat(dot, " ", NULL) : NULL;
    if (!ending || !strstr(endings, ending))
        return FALSE;
    *dot = '\0';
    return TRUE;
}

#define DATABASE_ENDINGS ".sqlite .sqlite3 .db "

/* Delimited text under one of these names would only puzzle whoever opens it. */
#define FOREIGN_ENDINGS                                                                            \
    ".xlsx .xls .xlsm .xlsb .ods .parquet .arrow .feather .json .jsonl .xml .html .pdf .duckdb "   \
    ".zip .bz2 .xz .7z .lz4 .tar .gz .zst " DATABASE_ENDINGS

static DupWriter *open_writer(const DupCheck *check, const DupExport *export, GError **error)
{
    const char *path = export->rows_path;
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (strip_ending(name, DATABASE_ENDINGS))
        return dup_database_writer_open(check, path, export->table, error);
    if (strip_ending(name, ".xlsx "))
        return dup_workbook_writer_open(check, path, error);

    DupCompression compression = strip_ending(name, ".gz ")    ? DUP_COMPRESSION_GZIP
                                 : strip_ending(name, ".zst ") ? DUP_COMPRESSION_ZSTD
                                                               : DUP_COMPRESSION_NONE;
    char delimiter = dup_input_layout(check->input)->dialect.delimiter;
    if (strip_ending(name, ".tsv ")) {
        delimiter = '\t';
    } else if (strip_ending(name, ".csv ")) {
        delimiter = delimiter == '\t' ? ',' : delimiter;
    } else if (strip_ending(name, FOREIGN_ENDINGS)) {
        dup_fail_write(error, path,
                       _("the formats on offer are .csv and .tsv (plain, .gz or .zst), .xlsx and "
                         ".sqlite"));
        return NULL;
    }
    return dup_delimited_writer_open(check, path, delimiter, compression, error);
}

gboolean dup_export_is_database(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    return strip_ending(name, DATABASE_ENDINGS);
}

static gboolean open_outputs(Outputs *outputs, const DupCheck *check, const DupExport *export,
                             GError **error)
{
    const char *paths[] = {[SUMMARY] = export->summary_path,
                           [PARTITIONS] = export->partitions_path,
                           [REPORT] = export->report_path,
                           [AFTERWORD_COUNT] = export->rows_path};
    if (export->rows_path && check->settings->rows == DUP_ROWS_NONE)
        return dup_fail(error, DUP_ERROR_SETTING,
                        _("--rows none writes no rows, so it cannot go with --output."));
    if (!dup_refuse_clashes(check, paths, G_N_ELEMENTS(paths), error))
        return FALSE;
    for (int i = 0; i < AFTERWORD_COUNT; i++)
        if (paths[i] && !(outputs->afterwords[i] = dup_destination_open(paths[i], error)))
            return FALSE;
    if (export->report_path && !(outputs->report = dup_report_start(check, error)))
        return FALSE;
    return !export->rows_path || (outputs->writer = open_writer(check, export, error));
}

static gboolean complete_outputs(Outputs *outputs, const DupCheck *check, const DupSummary *summary,
                                 GError **error)
{
    DupWriter *writer = outputs->writer;
    DupDestination **to = outputs->afterwords;
    if (writer && !(writer->class->finish(writer, error) &&
                    (!writer->destination || dup_destination_seal(writer->destination, error))))
        return FALSE;
    if ((to[REPORT] && !dup_report_write(outputs->report, to[REPORT], summary, error)) ||
        (to[PARTITIONS] && !dup_write_partitions_csv(to[PARTITIONS], summary, error)) ||
        (to[SUMMARY] && !dup_write_summary_json(to[SUMMARY], summary, check->input, error)))
        return FALSE;
    for (int i = 0; i < AFTERWORD_COUNT; i++)
        if (to[i] && !dup_destination_seal(to[i], error))
            return FALSE;
    return !g_cancellable_set_error_if_cancelled(check->cancellable, error);
}

static gboolean publish_outputs(Outputs *outputs, GError **error)
{
    DupWriter *writer = outputs->writer;
    if (writer && !(writer->destination ? dup_destination_publish(writer->destination, error)
                                        : writer->class->publish(writer, error)))
        return FALSE;
    for (int i = 0; i < AFTERWORD_COUNT; i++)
        if (outputs->afterwords[i] && !dup_destination_publish(outputs->afterwords[i], error))
            return FALSE;
    return TRUE;
}

DupSummary *dup_export_run(const DupCheck *check, const DupExport *export, GError **error)
{
    g_auto(Outputs) outputs = {0};
    if (!dup_settings_validate(check->settings, error) ||
        !open_outputs(&outputs, check, export, error))
        return NULL;
    DupCheck job = *check;
    job.sinks[0] = outputs.writer ? &outputs.writer->sink : NULL;
    job.sinks[1] = outputs.report ? dup_report_sink(outputs.report) : NULL;
    g_autoptr(DupSummary) summary = dup_check_run(&job, error);
    if (!summary || !complete_outputs(&outputs, check, summary, error) ||
        !publish_outputs(&outputs, error))
        return NULL;
    return g_steal_pointer(&summary);
}
