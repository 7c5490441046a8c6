/* What each kind of export of a result will hold, and the job that writes it. No widgets. */
#pragma once

#include "app/job.h"
#include "review/result.h"

typedef enum {
    DUP_EXPORT_FLAGGED,
    DUP_EXPORT_REPEATS,
    DUP_EXPORT_GROUPS,
    DUP_EXPORT_CLEANED,
    DUP_EXPORT_PARTITIONS,
    DUP_EXPORT_REPORT,
    DUP_EXPORT_SUMMARY,
    DUP_EXPORT_KIND_COUNT,
} DupExportKind;

typedef struct {
    DupResult *result;
    GArray *overrides; /* the DupOverride items that flip a flag, or NULL */
    DupExportKind kind;
    gboolean annotate;
    char *path;
    char *table; /* for SQLite, or NULL */
} DupExportPlan;

DupExportPlan *dup_export_plan_copy(const DupExportPlan *plan);
void dup_export_plan_free(DupExportPlan *plan);

/* "flagged", "cleaned": as in actions and in the names of files. */
const char *dup_export_kind_name(DupExportKind kind);

static inline gboolean dup_export_kind_has_rows(DupExportKind kind)
{
    return kind <= DUP_EXPORT_CLEANED;
}

/* Sentences that say what will be written, and how many rows will be left out. */
char *dup_export_plan_describe(const DupExportPlan *plan);

/* "orders-cleaned.csv" for the ending ".csv". */
char *dup_export_plan_suggest_name(const DupExportPlan *plan, const char *ending);

/* A job's `run`, whose data is a plan and whose result is a DupSummary. It checks the file again
 * with the result's settings, by the same call as the command line. */
gpointer dup_export_plan_run(DupJob *job, gpointer data, GError **error);
