/* Lists the recorded checks, for people or as JSON, or deletes some. */
#include "config.h"

#include "cli/history-command.h"

#include "cli/options.h"
#include "cli/terminal.h"
#include "cli/text-table.h"
#include "history/wording.h"
#include "output/format.h"
#include "output/json.h"

#include <glib/gi18n-lib.h>

typedef struct {
    gboolean as_json;
    char *file;
    gint64 doomed;
    gboolean clears;
} Request;

#define NO_ID G_MININT64

static void add_json_entry(GString *json, const DupHistoryEntry *entry)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(entry->time);
    g_autofree char *time_text = time ? g_date_time_format_iso8601(time) : g_strdup("");
    g_autofree char *path = g_filename_display_name(entry->path);
    dup_json_add_count(json, "\n  {\"id\": ", (guint64)entry->id);
    dup_json_add_string(json, ", \"time\": ", time_text);
    dup_json_add_string(json, ", \"file\": ", path);
    dup_json_add_count(json, ", \"file_bytes\": ", entry->file_size);
    g_string_append(json, ",\n   \"options\": [");
    for (char **argument = entry->arguments; *argument; argument++) {
        g_autofree char *valid = g_utf8_make_valid(*argument, -1);
        dup_json_add_string(json, argument > entry->arguments ? ", " : "", valid);
    }
    dup_json_add_count(json, "],\n   \"rows\": ", entry->rows);
    dup_json_add_count(json, ", \"repeats\": ", entry->repeats);
    dup_json_add_real(json, ", \"repeat_rate\": ", dup_history_entry_rate(entry));
    g_string_append_printf(json, ", \"proven\": %s", entry->proven ? "true" : "false");
    dup_json_add_real(json, ", \"seconds\": ", entry->seconds);
    g_string_append_c(json, '}');
}

static void add_json(GString *json, const GPtrArray *entries)
{
    g_string_append_c(json, '[');
    for (guint i = 0; i < entries->len; i++)
        add_json_entry(g_string_append(json, i > 0 ? "," : ""), entries->pdata[i]);
    g_string_append(json, entries->len > 0 ? "\n]\n" : "]\n");
}

static void add_text(GString *text, const GPtrArray *entries)
{
    if (entries->len == 0) {
        g_string_append_printf(text, "%s\n",
                               _("No checks are recorded. “dupflag check --record” adds one."));
        return;
    }
    g_autoptr(DupTextTable) table = dup_text_table_new("rllrrrl");
    dup_text_table_add_row(table, _("ID"), _("Checked"), _("File"), _("Rows"), _("Repeats"),
                           _("Rate"), _("Key and settings"));
    for (guint i = 0; i < entries->len; i++) {
        const DupHistoryEntry *entry = entries->pdata[i];
        g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, entry->id);
        g_autofree char *time = dup_history_describe_time(entry);
        g_autofree char *file = dup_history_describe_file(entry);
        g_autofree char *repeats = dup_history_describe_repeats(entry);
        g_autofree char *settings = dup_history_describe_settings(entry);
        dup_text_table_add_row(table, id, time, file, dup_format_count(entry->rows).text, repeats,
                               dup_format_share(entry->repeats, entry->rows).text, settings);
    }
    dup_text_table_append_to(table, text);
}

static gboolean parse(Request *request, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &request->as_json, N_("Print JSON, for programs")},
        {"file", 0, 0, G_OPTION_ARG_FILENAME, &request->file, N_("List only this file’s checks"),
         N_("FILE")},
        {"delete", 0, 0, G_OPTION_ARG_INT64, &request->doomed, N_("Delete one recorded check"),
         N_("ID")},
        {"clear", 0, 0, G_OPTION_ARG_NONE, &request->clears, N_("Delete every recorded check")},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(
        context, _("Lists the checks made in the window or with --record, newest first."));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    if (!dup_options_parse(context, argc, argv, NULL, error))
        return FALSE;

    /* "--file a.csv --clear" must not be taken to clear everything. */
    int jobs = (request->file || request->as_json) + (request->doomed != NO_ID) + request->clears;
    return jobs < 2 ||
           dup_fail(error, DUP_ERROR_SETTING, _("--delete and --clear take no other option."));
}

static gboolean delete_entry(gint64 id, GError **error)
{
    g_autoptr(GPtrArray) entries = dup_history_list(NULL, 0, error);
    if (!entries)
        return FALSE;
    for (guint i = 0; i < entries->len; i++) {
        if (((DupHistoryEntry *)entries->pdata[i])->id == id)
            return dup_history_delete(id, error);
    }
    return dup_fail(error, DUP_ERROR_SETTING,
                    _("No recorded check has that ID. “dupflag history” lists them."));
}

static gboolean carry_out(const Request *request, GString *text, GError **error)
{
    if (request->clears)
        return dup_history_clear(error);
    if (request->doomed != NO_ID)
        return delete_entry(request->doomed, error);
    g_autoptr(GPtrArray) entries = dup_history_list(request->file, 0, error);
    if (entries)
        (request->as_json ? add_json : add_text)(text, entries);
    return entries != NULL;
}

int dup_history_command(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    Request request = {.doomed = NO_ID};
    gboolean done = parse(&request, argc, argv, &error) && carry_out(&request, text, &error);
    g_free(request.file);
    g_autofree char *notice = dup_store_take_notice();
    if (notice)
        dup_terminal_warn(notice);
    return done ? dup_text_print(text) : dup_terminal_fail(error);
}
