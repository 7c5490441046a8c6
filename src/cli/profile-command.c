/* Profiles a table, and prints the profile for people or as JSON. */
#include "config.h"

#include "cli/profile-command.h"

#include "cli/options.h"
#include "cli/progress-line.h"
#include "cli/terminal.h"
#include "cli/text-table.h"
#include "output/format.h"
#include "output/json.h"
#include "profile/wording.h"

#include <glib/gi18n-lib.h>

#define WIDEST_VALUE 28

static void add_json_counts(GString *json, const char *before, const char *name,
                            const GArray *counts)
{
    g_string_append_printf(json, "%s[", before);
    for (guint i = 0; i < counts->len; i++) {
        const DupValueCount *entry = &g_array_index(counts, DupValueCount, i);
        g_string_append_printf(json, "%s{\"%s\": ", i > 0 ? ", " : "", name);
        dup_json_add_string(json, "", entry->value);
        dup_json_add_count(json, ", \"count\": ", entry->count);
        g_string_append_c(json, '}');
    }
    g_string_append_c(json, ']');
}

static void add_json_column(GString *json, const char *name, const DupColumnProfile *column)
{
    dup_json_add_string(json, "\n    {\"name\": ", name);
    dup_json_add_string(json, ", \"type\": ", dup_value_type_name(column->type));
    dup_json_add_count(json, ", \"other_type\": ", column->other_type);
    dup_json_add_count(json, ", \"filled\": ", column->filled);
    dup_json_add_count(json, ", \"distinct\": ", column->distinct);
    dup_json_add_count(json, ", \"shortest\": ", column->shortest);
    dup_json_add_count(json, ", \"longest\": ", column->longest);
    add_json_counts(json, ",\n     \"frequent\": ", "value", column->frequent);
    add_json_counts(json, ",\n     \"mixed_spellings\": ", "example", column->spellings);
    g_string_append_c(json, '}');
}

static void add_json_key(GString *json, const DupSuggestedKey *key, const DupLayout *layout)
{
    g_auto(GStrv) names = dup_suggested_key_names(key, layout);
    dup_json_add_strings(json, "\n    {\"columns\": ", names, key->column_count);
    dup_json_add_count(json, ", \"repeats\": ", key->repeats);
    g_string_append_printf(json, ", \"verified\": %s, \"unique\": %s}",
                           key->verified ? "true" : "false",
                           dup_suggested_key_is_unique(key) ? "true" : "false");
}

static void add_json(GString *json, const DupProfile *profile, const DupLayout *layout)
{
    dup_json_add_count(json, "{\n  \"rows\": ", profile->rows);
    g_string_append_printf(json, ",\n  \"estimated\": %s,\n  \"columns\": [",
                           profile->estimated ? "true" : "false");
    for (guint i = 0; i < profile->column_count; i++) {
        g_string_append(json, i > 0 ? "," : "");
        add_json_column(json, layout->columns[i], &profile->columns[i]);
    }
    g_string_append(json, "\n  ],\n  \"suggested_keys\": [");
    for (guint i = 0; i < profile->keys->len; i++) {
        g_string_append(json, i > 0 ? "," : "");
        add_json_key(json, &g_array_index(profile->keys, DupSuggestedKey, i), layout);
    }
    dup_json_add_strings(json, "\n  ],\n  \"warnings\": ", layout->warnings,
                         layout->warnings ? g_strv_length(layout->warnings) : 0);
    g_string_append(json, "\n}\n");
}

static char *describe_most_frequent(const DupProfile *profile, const DupColumnProfile *column)
{
    if (column->frequent->len == 0)
        return g_strdup("");
    const DupValueCount *top = &g_array_index(column->frequent, DupValueCount, 0);
    g_autofree char *value = dup_terminal_fit(top->value, WIDEST_VALUE);
    g_autofree char *count = dup_describe_count(top->count, profile->estimated);
    return g_strdup_printf("%s (%s)", value, count);
}

static void add_columns(GString *text, const DupProfile *profile, const DupLayout *layout)
{
    g_autoptr(DupTextTable) table = dup_text_table_new("rllrrrl");
    dup_text_table_add_row(table, "#", _("Column"), _("Type"), _("Filled"), _("Distinct"),
                           _("Length"), _("Most frequent"));
    for (guint i = 0; i < profile->column_count; i++) {
        const DupColumnProfile *column = &profile->columns[i];
        g_autofree char *distinct = dup_describe_count(column->distinct, profile->estimated);
        g_autofree char *lengths = dup_describe_lengths(column);
        g_autofree char *frequent = describe_most_frequent(profile, column);
        dup_text_table_add_row(table, dup_format_count(i + 1).text, layout->columns[i],
                               dup_value_type_title(column->type),
                               dup_format_share(column->filled, profile->rows).text, distinct,
                               lengths, frequent);
    }
    dup_text_table_append_to(table, text);
    if (profile->estimated)
        g_string_append_printf(text, "  %s\n", _("~ marks an estimate."));
}

static void add_spellings(GString *text, const DupProfile *profile, const DupLayout *layout)
{
    g_autoptr(DupTextTable) table = dup_text_table_new("ll");
    const char *gap = "";
    for (guint i = 0; i < profile->column_count; i++) {
        if (profile->columns[i].spellings->len == 0)
            continue;
        g_autofree char *sentence = dup_describe_spellings(&profile->columns[i]);
        dup_text_table_add_row(table, layout->columns[i], sentence);
        gap = "\n";
    }
    dup_text_table_append_to(table, g_string_append(text, gap));
}

static void add_keys(GString *text, const DupProfile *profile, const DupLayout *layout)
{
    g_autoptr(DupTextTable) table = dup_text_table_new("ll");
    for (guint i = 0; i < profile->keys->len; i++) {
        const DupSuggestedKey *key = &g_array_index(profile->keys, DupSuggestedKey, i);
        g_auto(GStrv) names = dup_suggested_key_names(key, layout);
        g_autofree char *name = g_strjoinv(" + ", names);
        g_autofree char *verdict = dup_describe_key(key, profile->rows);
        dup_text_table_add_row(table, name, verdict);
    }
    g_string_append_printf(text, "\n%s\n",
                           profile->keys->len > 0 ? _("Suggested keys")
                                                  : _("No key of up to three columns was found."));
    dup_text_table_append_to(table, text);
}

static void add_text(GString *text, const DupProfile *profile, DupInput *input)
{
    g_autofree char *name = dup_terminal_escape(dup_input_display_name(input));
    g_string_append_printf(text, "%s: ", name);
    g_string_append_printf(text, g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", profile->rows),
                           dup_format_count(profile->rows).text);
    add_columns(g_string_append(text, "\n\n"), profile, dup_input_layout(input));
    add_spellings(text, profile, dup_input_layout(input));
    add_keys(text, profile, dup_input_layout(input));
}

static gboolean parse(int argc, char **argv, DupSettings *settings, const char **path,
                      gboolean *as_json, GError **error)
{
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, as_json, N_("Print JSON, for programs")},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(_("FILE"));
    g_option_context_set_summary(
        context, _("Describes each column of FILE, and suggests keys of one to three columns that\n"
                   "are unique or nearly so. FILE is anything that “dupflag check” reads."));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    dup_options_add_reading(context, settings);
    return dup_options_parse(context, argc, argv, path, error) &&
           dup_settings_validate(settings, error);
}

int dup_profile_command(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSettings) settings = dup_settings_new();
    const char *path = NULL;
    gboolean as_json = FALSE;
    if (!parse(argc, argv, settings, &path, &as_json, &error))
        return dup_terminal_fail(error);

    GCancellable *cancellable = dup_terminal_catch_interrupts();
    g_autoptr(DupInput) input = dup_input_open(path, &settings->read, cancellable, &error);
    if (!input || !dup_input_keep(input, &error))
        return dup_terminal_fail(error);

    DupProgressLine line;
    DupProfileJob job = {
        .input = input,
        .threads = settings->threads,
        .progress = dup_progress_line_init(&line) ? dup_progress_line_update : NULL,
        .progress_data = &line,
        .cancellable = cancellable,
    };
    g_autoptr(DupProfile) profile = dup_profile_run(&job, &error);
    dup_progress_line_erase(&line);
    if (!profile)
        return dup_terminal_fail(error);

    g_autoptr(GString) text = g_string_new(NULL);
    if (as_json)
        add_json(text, profile, dup_input_layout(input));
    else
        add_text(text, profile, input);
    dup_terminal_warn_all(dup_input_layout(input)->warnings);
    return dup_text_print(text);
}
