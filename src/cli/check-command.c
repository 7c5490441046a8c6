/* Reads the options of `dupflag check`, runs the export, and tells the user how it went. */
#include "config.h"

#include "cli/check-command.h"

#include "cli/options.h"
#include "cli/progress-line.h"
#include "cli/summary-text.h"
#include "cli/terminal.h"
#include "history/history.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    DupSettings *settings;
    const char *path;
    char *output;
    char *output_table;
    char *summary;
    char *report;
    char *partition_counts;
    gboolean record;
    gboolean quiet;
} Request;

static void clear_request(Request *request)
{
    dup_settings_free(request->settings);
    g_free(request->output);
    g_free(request->output_table);
    g_free(request->summary);
    g_free(request->report);
    g_free(request->partition_counts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static const GOptionEntry matching_entries[] = {
    DUP_OPTION("key", 'k', N_("COLUMN"), N_("Compare this column; repeatable (default: all)")),
    DUP_OPTION("partition", 'p', N_("COLUMN"), N_("Check each value of this column by itself")),
    DUP_OPTION("ignore", 0, N_("RULE,..."),
               N_("case, spaces, accents, punctuation, leading-zeros")),
    DUP_SWITCH("verbatim", N_("Count outer spaces and Unicode form too")),
    DUP_OPTION("blank-keys", 0, N_("RULE"), N_("match each other (default), or are distinct")),
    DUP_SWITCH("look-alikes", N_("Count near matches in all rows, not a sample")),
    DUP_OPTION("against", 0, N_("FILE"), N_("Count its keys as seen already; repeatable")),
    DUP_OPTION("keep", 0, "first|last", N_("Which row of a key gets the 0 (default: first)")),
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry method_entries[] = {
    DUP_OPTION("mode", 'm', "exact|bloom", N_("Bloom needs less memory but may flag a new key")),
    DUP_OPTION("fp-rate", 0, N_("RATE"), N_("Bloom: the chance of that (default: 1 in 1000)")),
    DUP_OPTION("expected-keys", 0, "N", N_("Bloom: size the filter for N distinct keys")),
    DUP_SWITCH("confirm", N_("Bloom: prove each flag in a second pass")),
    DUP_SWITCH("no-confirm", N_("Bloom: do not, even for --rows unique")),
    DUP_OPTION("memory-limit", 0, N_("SIZE"),
               N_("Such as 256M or 4G (default: half of what is free)")),
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry output_entries[] = {
    DUP_OPTION("rows", 0, N_("WHICH"), N_("all (default), repeats, groups, unique or none")),
    DUP_SWITCH("annotate", N_("Also add first_row and group_size")),
    DUP_OPTION("max-repeats", 0, "N", N_("Exit with 1 above this count or percentage")),
    G_OPTION_ENTRY_NULL,
};

static void add_output_options(GOptionContext *context, Request *request)
{
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         N_(".csv or .tsv (also .gz, .zst), .xlsx or .sqlite"), N_("FILE")},
        {"output-table", 0, 0, G_OPTION_ARG_FILENAME, &request->output_table,
         N_("The new table in an SQLite output"), N_("NAME")},
        {"summary", 0, 0, G_OPTION_ARG_FILENAME, &request->summary, N_("Write the summary as JSON"),
         N_("FILE")},
        {"report", 0, 0, G_OPTION_ARG_FILENAME, &request->report,
         N_("Write a report as one HTML page"), N_("FILE")},
        {"counts", 0, 0, G_OPTION_ARG_FILENAME, &request->partition_counts,
         N_("Write the counts of each partition as CSV"), N_("FILE")},
        {"record", 0, 0, G_OPTION_ARG_NONE, &request->record, N_("Add this check to the history")},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &request->quiet, N_("Show only warnings and errors")},
        G_OPTION_ENTRY_NULL,
    };
    g_option_group_add_entries(dup_options_add_settings(context, "output", N_("Output:"),
                                                        output_entries, request->settings),
                               entries);
}

static gboolean parse(Request *request, int argc, char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(_("FILE"));
    g_option_context_set_summary(
        context,
        _("Writes each row of FILE with a flag: 0 for the first row with its key, 1 for a\n"
          "repeat. FILE is delimited text (plain or compressed), an .xlsx workbook, an\n"
          "SQLite database, or - for standard input. A COLUMN is a name, or a number from "
          "1."));
    g_autofree char *closing = g_strdup_printf(
        "%s\n"
        "  dupflag check orders.csv -k order_id -p country -o flagged.csv\n"
        "  dupflag check people.xlsx -k email --ignore case --rows unique -o clean.xlsx\n"
        "  dupflag check june.csv -k id --against may.csv --rows none --max-repeats 0\n\n%s",
        _("Examples:"), _("Exit status: 0 done, 1 more repeats than --max-repeats, 2 error."));
    g_option_context_set_description(context, closing);
    dup_options_add_settings(context, "matching", N_("What counts as a repeat:"), matching_entries,
                             request->settings);
    add_output_options(context, request);
    dup_options_add_settings(context, "method", N_("Method:"), method_entries, request->settings);
    dup_options_add_reading(context, request->settings);
    return dup_options_parse(context, argc, argv, &request->path, error) &&
           dup_settings_validate(request->settings, error);
}

static gboolean is_standard_output(const char *path)
{
    return g_strcmp0(path, "-") == 0;
}

static gboolean plan_export(const Request *request, DupExport *export, GError **error)
{
    *export = (DupExport){
        .rows_path = request->output
                         ?: request->settings->rows == DUP_ROWS_NONE ? NULL
                                                                     : "-",
        .table = request->output_table,
        .summary_path = request->summary,
        .report_path = request->report,
        .partitions_path = request->partition_counts,
    };
    if (export->table && !(request->output && dup_export_is_database(request->output)))
        return dup_fail(
            error, DUP_ERROR_SETTING,
            _("--output-table needs an output file whose name ends in .sqlite or .db."));
    int sharers = is_standard_output(export->rows_path) + is_standard_output(export->summary_path) +
                  is_standard_output(export->report_path) +
                  is_standard_output(export->partitions_path);
    return sharers < 2 ||
           dup_fail(error, DUP_ERROR_SETTING,
                    _("Only one thing can go to standard output. Name a file for the others, or "
                      "keep the rows out of it with -o FILE or --rows none."));
}

static void warn_of_idle_options(const DupSettings *settings)
{
    if (settings->mode == DUP_MODE_EXACT && (settings->fp_rate != DUP_DEFAULT_FP_RATE ||
                                             settings->expected_keys > 0 || settings->confirm))
        dup_terminal_warn(_("The check was exact. --fp-rate, --expected-keys, --confirm and "
                            "--no-confirm apply only with --mode bloom."));
}

static void tell(const Request *request, const DupCheck *check, const DupExport *export,
                 const DupSummary *summary, gboolean follows_rows)
{
    if (!request->quiet) {
        const char *no_colour = g_getenv("NO_COLOR");
        gboolean with_styles = g_log_writer_supports_color(STDERR_FILENO) &&
                               !(no_colour && *no_colour) &&
                               g_strcmp0(g_getenv("TERM"), "dumb") != 0;
        g_autofree char *text = dup_summary_text(check, export, summary, with_styles);
        fprintf(stderr, "%s%s%s", follows_rows ? "\n" : "", text,
                summary->warnings->len > 0 ? "\n" : "");
    }
    for (guint i = 0; i < summary->warnings->len; i++)
        dup_terminal_warn(summary->warnings->pdata[i]);
    warn_of_idle_options(request->settings);
}

/* A column is often missing because the wrong sheet or line gave the header. */
static int fail_check(DupInput *input, const GError *error)
{
    if (g_error_matches(error, DUP_ERROR, DUP_ERROR_COLUMN))
        dup_terminal_warn_all(dup_input_layout(input)->warnings);
    return dup_terminal_fail(error);
}

static void record(const DupCheck *check, const DupSummary *summary)
{
    g_autoptr(GError) error = NULL;
    if (!dup_history_record(check->input, check->settings, summary, &error))
        dup_terminal_warn(error->message);
    g_autofree char *notice = dup_store_take_notice();
    if (notice)
        dup_terminal_warn(notice);
}

static int judge(const DupSettings *settings, const DupSummary *summary)
{
    if (!dup_settings_exceeds_max_repeats(settings, summary->rows, summary->repeats))
        return DUP_EXIT_DONE;
    g_autofree char *message = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s repeat (%s) is more than --max-repeats allows.",
                    "%s repeats (%s) are more than --max-repeats allows.", summary->repeats),
        dup_format_count(summary->repeats).text,
        dup_format_share(summary->repeats, summary->rows).text);
    fprintf(stderr, "dupflag: %s\n", message);
    return DUP_EXIT_TOO_MANY_REPEATS;
}

int dup_check_command(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {.settings = dup_settings_new()};
    DupExport export;
    if (!parse(&request, argc, argv, &error) || !plan_export(&request, &export, &error))
        return dup_terminal_fail(error);

    GCancellable *cancellable = dup_terminal_catch_interrupts();
    g_autoptr(DupInput) input =
        dup_input_open(request.path, &request.settings->read, cancellable, &error);
    if (!input)
        return dup_terminal_fail(error);

    DupProgressLine line;
    gboolean rows_on_screen = is_standard_output(export.rows_path) && isatty(STDOUT_FILENO);
    gboolean shows_progress = dup_progress_line_init(&line) && !request.quiet && !rows_on_screen;
    DupCheck check = {
        .input = input,
        .settings = request.settings,
        .progress = shows_progress ? dup_progress_line_update : NULL,
        .progress_data = &line,
        .cancellable = cancellable,
    };
    g_autoptr(DupSummary) summary = dup_export_run(&check, &export, &error);
    dup_progress_line_erase(&line);
    if (!summary)
        return fail_check(input, error);

    tell(&request, &check, &export, summary, rows_on_screen);
    if (request.record)
        record(&check, summary);
    return judge(request.settings, summary);
}
