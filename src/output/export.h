/* Runs a check and writes what it finds. Each file appears whole or not at all, and a file that is
 * one of the check's inputs is refused. The command line and the window both export through here.
 */
#pragma once

#include "check/check.h"

/* Each path may be NULL. "-" is standard output. */
typedef struct {
    const char *rows_path; /* the rows that the settings select; its ending chooses the format */
    const char *table;     /* the name of the new table, when that is an SQLite file */
    const char *summary_path;
    const char *report_path;
    const char *partitions_path; /* the counts of each partition, as CSV */
} DupExport;

/* `check` brings no sinks of its own. */
DupSummary *dup_export_run(const DupCheck *check, const DupExport *export, GError **error);

/* Whether rows written to this path become a table of an SQLite database. */
gboolean dup_export_is_database(const char *path);
