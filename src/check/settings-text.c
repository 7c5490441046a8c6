/* Settings written as options, and as a command for a shell. */
#include "check/setting-words.h"
#include "check/settings.h"

G_GNUC_PRINTF(3, 4)
static void add_if(GPtrArray *args, gboolean wanted, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (wanted)
        g_ptr_array_add(args, g_strdup_vprintf(format, values));
    va_end(values);
}

static void add_text(GPtrArray *args, const char *name, const char *value)
{
    if (value)
        g_ptr_array_add(args, g_strconcat("--", name, "=", value, NULL));
}

static void add_bloom_args(GPtrArray *args, const DupSettings *settings)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    add_text(args, "mode", mode_names[settings->mode]);
    add_if(args, settings->fp_rate != DUP_DEFAULT_FP_RATE, "--fp-rate=%s",
           format_number(text, settings->fp_rate));
    add_if(args, settings->expected_keys > 0, "--expected-keys=%" G_GUINT64_FORMAT,
           settings->expected_keys);
    add_if(args, settings->confirm == DUP_CONFIRM_YES, "--confirm");
    add_if(args, settings->confirm == DUP_CONFIRM_NO, "--no-confirm");
}

static void add_matching_args(GPtrArray *args, const DupSettings *settings)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++)
        if (settings->matching.ignore & 1U << rule)
            g_string_append_printf(rules, "%s%s", rules->len ? "," : "", dup_rule_name(rule));
    add_if(args, rules->len > 0, "--ignore=%s", rules->str);
    add_if(args, settings->matching.verbatim, "--verbatim");
    if (settings->blank_keys != DUP_BLANK_UNSAID)
        add_text(args, "blank-keys", blank_names[settings->blank_keys - DUP_BLANK_MATCH]);
    add_if(args, settings->look_alikes, "--look-alikes");
}

static void add_read_args(GPtrArray *args, const DupReadOptions *read)
{
    if (read->delimiter == '\t')
        add_text(args, "delimiter", "tab");
    else
        add_if(args, read->delimiter != '\0', "--delimiter=%c", read->delimiter);
    add_text(args, "encoding", read->encoding);
    add_if(args, read->has_skip_lines, "--skip-lines=%" G_GUINT64_FORMAT, read->skip_lines);
    add_if(args, read->no_header, "--no-header");
    add_if(args, read->no_quotes, "--no-quotes");
    add_text(args, "table", read->table);
}

static void add_memory_limit(GPtrArray *args, guint64 size)
{
    int units = 0;
    for (; size > 0 && size % 1024 == 0 && SIZE_UNITS[units]; units++)
        size /= 1024;
    add_if(args, size > 0, "--memory-limit=%" G_GUINT64_FORMAT "%c", size,
           units ? SIZE_UNITS[units - 1] : 'B');
}

GStrv dup_settings_to_args(const DupSettings *settings)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    GPtrArray *args = g_ptr_array_new();
    for (char **key = settings->keys; key && *key; key++)
        add_text(args, "key", *key);
    add_text(args, "partition", settings->partition);
    if (settings->mode == DUP_MODE_BLOOM)
        add_bloom_args(args, settings);
    add_matching_args(args, settings);
    for (char **path = settings->against; path && *path; path++)
        add_text(args, "against", *path);
    add_if(args, settings->keep != DUP_KEEP_FIRST, "--keep=%s", keep_names[settings->keep]);
    add_if(args, settings->rows != DUP_ROWS_ALL, "--rows=%s", rows_names[settings->rows]);
    add_if(args, settings->annotate, "--annotate");
    if (settings->max_repeats_is_percent)
        add_if(args, settings->has_max_repeats, "--max-repeats=%s%%",
               format_number(text, settings->max_repeats));
    else
        add_if(args, settings->has_max_repeats, "--max-repeats=%.0f", settings->max_repeats);
    add_read_args(args, &settings->read);
    add_memory_limit(args, settings->memory_limit);
    add_if(args, settings->threads > 0, "--threads=%u", settings->threads);
    g_ptr_array_add(args, NULL);
    return (GStrv)g_ptr_array_free(args, FALSE);
}

static void append_shell_word(GString *command, const char *word)
{
    const char *at = word;
    while (*at && (g_ascii_isalnum(*at) || strchr("%+,-./:@_", *at)))
        at++;
    g_autofree char *quoted = *at || !*word ? g_shell_quote(word) : NULL;
    g_string_append(command, quoted ? quoted : word);
}

char *dup_settings_to_command(const DupSettings *settings, const char *path)
{
    GString *command = g_string_new("dupflag check ");
    if (path[0] == '-' && path[1])
        g_string_append(command, "./");
    append_shell_word(command, path);
    g_auto(GStrv) args = dup_settings_to_args(settings);
    for (char **arg = args; *arg; arg++) {
        const char *equals = strchr(*arg, '=');
        g_string_append_c(command, ' ');
        g_string_append_len(command, *arg, equals ? equals + 1 - *arg : -1);
        if (equals)
            append_shell_word(command, equals + 1);
    }
    return g_string_free(command, FALSE);
}
