/* Counts the rows of an export from the result's summary, without reading the file. */
#include "config.h"

#include "app/export-plan.h"

#include "output/export.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

DupExportPlan *dup_export_plan_copy(const DupExportPlan *plan)
{
    DupExportPlan *copy = g_memdup2(plan, sizeof *plan);
    dup_result_ref(copy->result);
    if (copy->overrides)
        g_array_ref(copy->overrides);
    copy->path = g_strdup(plan->path);
    copy->table = g_strdup(plan->table);
    return copy;
}

void dup_export_plan_free(DupExportPlan *plan)
{
    dup_result_unref(plan->result);
    g_clear_pointer(&plan->overrides, g_array_unref);
    g_free(plan->path);
    g_free(plan->table);
    g_free(plan);
}

const char *dup_export_kind_name(DupExportKind kind)
{
    static const char *const names[] = {"flagged",    "repeats", "groups", "cleaned",
                                        "partitions", "report",  "summary"};
    return names[kind];
}

static DupRows rows_of(DupExportKind kind)
{
    static const DupRows rows[] = {DUP_ROWS_ALL, DUP_ROWS_REPEATS, DUP_ROWS_GROUPS,
                                   DUP_ROWS_UNIQUE};
    return dup_export_kind_has_rows(kind) ? rows[kind] : DUP_ROWS_NONE;
}

static guint64 count_blanks_kept(const DupExportPlan *plan)
{
    gboolean are_kept = plan->kind == DUP_EXPORT_CLEANED &&
                        dup_result_settings(plan->result)->blank_keys == DUP_BLANK_UNSAID;
    return are_kept ? dup_result_summary(plan->result)->blank_repeats : 0;
}

static char *describe_rows(const DupExportPlan *plan)
{
    const DupSummary *summary = dup_result_summary(plan->result);
    guint64 written = dup_result_count_selected(plan->result, rows_of(plan->kind), plan->overrides);
    guint64 blanks = count_blanks_kept(plan);
    DupFigure left_out = dup_format_count(summary->rows - written);

    /* These exports confirm Bloom's flags, which can only clear some. */
    if (!summary->proven && plan->kind == DUP_EXPORT_GROUPS)
        return g_strdup(
            _("The flags will be confirmed first, so the number of rows is not known."));
    if (!summary->proven &&
        (plan->kind == DUP_EXPORT_CLEANED || (plan->kind == DUP_EXPORT_REPEATS && plan->annotate)))
        return g_strdup_printf(
            g_dngettext(
                GETTEXT_PACKAGE,
                "The flags will be confirmed first. About %s row will be written and %s left out.",
                "The flags will be confirmed first. About %s rows will be written and %s left out.",
                written),
            dup_format_count(written).text, left_out.text);

    g_autofree char *counts =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s row will be written and %s left out.",
                                    "%s rows will be written and %s left out.", written),
                        dup_format_count(written).text, left_out.text);
    g_autofree char *kept = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s flagged row is kept because its key is blank.",
                    "%s flagged rows are kept because their key is blank.", blanks),
        dup_format_count(blanks).text);
    return g_strjoin(" ", counts, blanks > 0 ? kept : NULL, NULL);
}

char *dup_export_plan_describe(const DupExportPlan *plan)
{
    guint64 partitions = dup_result_summary(plan->result)->partition_count;
    switch (plan->kind) {
    case DUP_EXPORT_PARTITIONS:
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "The counts of %s partition will be written as CSV.",
                        "The counts of %s partitions will be written as CSV.", partitions),
            dup_format_count(partitions).text);
    case DUP_EXPORT_REPORT:
        return g_strdup(_("One web page will be written. It shows rows of the largest groups."));
    case DUP_EXPORT_SUMMARY:
        return g_strdup(_("The counts will be written as JSON."));
    default:
        return describe_rows(plan);
    }
}

char *dup_export_plan_suggest_name(const DupExportPlan *plan, const char *ending)
{
    g_autofree char *name =
        g_filename_display_basename(dup_input_path(dup_result_input(plan->result)));
    g_autoptr(GRegex) endings =
        g_regex_new("(?<=.)(\\.[ct]sv)?\\.\\w+$", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(endings, name, -1, 0, "", 0, NULL);
    return g_strconcat(stem, "-", dup_export_kind_name(plan->kind), ending, NULL);
}

gpointer dup_export_plan_run(DupJob *job, gpointer data, GError **error)
{
    const DupExportPlan *plan = data;
    gboolean has_rows = dup_export_kind_has_rows(plan->kind);
    DupSettings settings = *dup_result_settings(plan->result);
    settings.rows = rows_of(plan->kind);
    settings.annotate = has_rows && plan->annotate;

    DupCheck check = dup_job_new_check(job, dup_result_input(plan->result), &settings);
    if (plan->overrides) {
        check.overrides = (const DupOverride *)plan->overrides->data;
        check.override_count = plan->overrides->len;
    }
    DupExport export = {
        .rows_path = has_rows ? plan->path : NULL,
        .table = has_rows ? plan->table : NULL,
        .partitions_path = plan->kind == DUP_EXPORT_PARTITIONS ? plan->path : NULL,
        .report_path = plan->kind == DUP_EXPORT_REPORT ? plan->path : NULL,
        .summary_path = plan->kind == DUP_EXPORT_SUMMARY ? plan->path : NULL,
    };
    return dup_export_run(&check, &export, error);
}
