/* The settings of a check: their defaults, how they are read from options, and their limits. */
#include "config.h"

#include "check/settings.h"

#include "check/setting-words.h"
#include "input/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct {
    const char *name;
    char delimiter;
} delimiter_names[] = {
    {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}, {"comma", ','}, {"semicolon", ';'}, {"pipe", '|'},
};

DupSettings *dup_settings_new(void)
{
    DupSettings *settings = g_new0(DupSettings, 1);
    settings->fp_rate = DUP_DEFAULT_FP_RATE;
    return settings;
}

DupSettings *dup_settings_copy(const DupSettings *settings)
{
    DupSettings *copy = g_memdup2(settings, sizeof *settings);
    copy->read.encoding = g_strdup(settings->read.encoding);
    copy->read.table = g_strdup(settings->read.table);
    copy->keys = g_strdupv(settings->keys);
    copy->partition = g_strdup(settings->partition);
    copy->against = g_strdupv(settings->against);
    return copy;
}

void dup_settings_free(DupSettings *settings)
{
    if (!settings)
        return;
    g_free(settings->read.encoding);
    g_free(settings->read.table);
    g_strfreev(settings->keys);
    g_free(settings->partition);
    g_strfreev(settings->against);
    g_free(settings);
}

static gboolean replace(char **text, const char *value)
{
    char *copy = g_strdup(value);
    g_free(*text);
    *text = copy;
    return TRUE;
}

static gboolean append(GStrv *list, const char *value)
{
    guint length = *list ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, length + 2);
    (*list)[length] = g_strdup(value);
    (*list)[length + 1] = NULL;
    return TRUE;
}

/* The index of `value` among `choices`, or -1. */
static int parse_choice(const char *name, const char *value, const char *const *choices,
                        GError **error)
{
    for (int i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (GStrv)choices);
    dup_fail(error, DUP_ERROR_SETTING, _("--%s cannot be “%s”. Choose from: %s."), name, value,
             list);
    return -1;
}

static gboolean parse_count(const char *name, const char *value, guint64 least, guint64 most,
                            guint64 *count, GError **error)
{
    if (g_ascii_string_to_unsigned(value, 10, least, most, count, NULL))
        return TRUE;
    if (most < G_MAXUINT64)
        return dup_fail(error, DUP_ERROR_SETTING,
                        _("--%s needs a whole number from %u to %u, not “%s”."), name, (guint)least,
                        (guint)most, value);
    return dup_fail(error, DUP_ERROR_SETTING,
                    _("--%s needs a whole number from %u up, in plain digits, not “%s”."), name,
                    (guint)least, value);
}

/* The number that `value` starts with, or NAN. `rest` is what follows it and any spaces. */
static double parse_number(const char *value, const char **rest)
{
    char *end;
    double number = g_ascii_strtod(value, &end);
    *rest = end + strspn(end, " ");
    return end == value ? NAN : number;
}

static gboolean check_fp_rate(double rate, const char *as_typed, GError **error)
{
    if (rate >= DUP_MIN_FP_RATE && rate <= DUP_MAX_FP_RATE)
        return TRUE;
    return dup_fail(error, DUP_ERROR_SETTING,
                    _("The false-positive rate cannot be “%s”. Give a number from 1e-9 to 0.5, or "
                      "a percentage such as 0.1%%."),
                    as_typed);
}

static gboolean set_fp_rate(DupSettings *settings, const char *value, GError **error)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const char *rest;
    double rate = parse_number(value, &rest);
    if (g_str_equal(rest, "%"))
        rate = g_ascii_strtod(format_number(text, rate / 100), NULL);
    else if (*rest)
        rate = NAN;
    if (!check_fp_rate(rate, value, error))
        return FALSE;
    settings->fp_rate = rate;
    return TRUE;
}

static gboolean check_max_repeats(double most, gboolean is_percent, const char *as_typed,
                                  GError **error)
{
    if (isfinite(most) && most >= 0 && (is_percent ? most <= 100 : most == floor(most)))
        return TRUE;
    return dup_fail(error, DUP_ERROR_SETTING,
                    _("--max-repeats needs a count such as 10 or a percentage such as 0.5%%, not "
                      "“%s”."),
                    as_typed);
}

static gboolean set_max_repeats(DupSettings *settings, const char *value, GError **error)
{
    const char *rest;
    double most = parse_number(value, &rest);
    gboolean is_percent = g_str_equal(rest, "%");
    /* "1.000" is a thousand to many people, so a count has digits alone. */
    if (!is_percent && value[strspn(value, "0123456789")])
        most = NAN;
    if (!check_max_repeats(most, is_percent, value, error))
        return FALSE;
    settings->has_max_repeats = TRUE;
    settings->max_repeats_is_percent = is_percent;
    settings->max_repeats = most;
    return TRUE;
}

static gboolean check_memory_limit(guint64 bytes, GError **error)
{
    return bytes >= DUP_MIN_MEMORY_LIMIT ||
           dup_fail(error, DUP_ERROR_SETTING, _("The memory limit must be at least %uM."),
                    (guint)(DUP_MIN_MEMORY_LIMIT >> 20));
}

static gboolean set_memory_limit(DupSettings *settings, const char *value, GError **error)
{
    const char *rest;
    double bytes = parse_number(value, &rest);
    const char *unit = *rest ? strchr(SIZE_UNITS, g_ascii_toupper(*rest)) : NULL;
    if (unit) {
        bytes = ldexp(bytes, 10 * (int)(unit - SIZE_UNITS + 1));
        rest += g_ascii_strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
    }
    if (!(bytes >= 0 && bytes < 0x1p63) || (*rest && g_ascii_strcasecmp(rest, "B") != 0))
        return dup_fail(error, DUP_ERROR_SETTING,
                        _("--memory-limit needs a size such as 256M or 4G, not “%s”."), value);
    if (!check_memory_limit((guint64)bytes, error))
        return FALSE;
    settings->memory_limit = (guint64)bytes;
    return TRUE;
}

static gboolean can_delimit(char c)
{
    return c > 0 && c < 0x7f && !g_ascii_isalnum(c) && !strchr("\"\r\n", c);
}

static gboolean fail_delimiter(const char *value, GError **error)
{
    return dup_fail(error, DUP_ERROR_SETTING,
                    _("The delimiter cannot be “%s”. Give one ASCII sign other than a quote, or "
                      "one of the words tab, space, comma, semicolon and pipe."),
                    value);
}

static gboolean set_delimiter(DupSettings *settings, const char *value, GError **error)
{
    char delimiter = strlen(value) == 1 ? value[0] : '\0';
    for (gsize i = 0; i < G_N_ELEMENTS(delimiter_names); i++)
        if (g_ascii_strcasecmp(value, delimiter_names[i].name) == 0)
            delimiter = delimiter_names[i].delimiter;
    if (!can_delimit(delimiter))
        return fail_delimiter(value, error);
    settings->read.delimiter = delimiter;
    return TRUE;
}

static gboolean add_rules(DupSettings *settings, const char *value, GError **error)
{
    const char *names[DUP_RULE_COUNT + 1] = {NULL};
    for (DupRule rule = 0; rule < DUP_RULE_COUNT; rule++)
        names[rule] = dup_rule_name(rule);
    g_auto(GStrv) words = g_strsplit(*value ? value : ",", ",", -1);
    unsigned rules = 0;
    for (char **word = words; *word; word++) {
        int rule = parse_choice("ignore", g_strstrip(*word), names, error);
        if (rule < 0)
            return FALSE;
        rules |= 1U << rule;
    }
    settings->matching.ignore |= rules;
    return TRUE;
}

static gboolean set_switch(DupSettings *settings, const char *name)
{
    if (g_str_equal(name, "confirm"))
        settings->confirm = DUP_CONFIRM_YES;
    else if (g_str_equal(name, "no-confirm"))
        settings->confirm = DUP_CONFIRM_NO;
    else if (g_str_equal(name, "verbatim"))
        settings->matching.verbatim = true;
    else if (g_str_equal(name, "look-alikes"))
        settings->look_alikes = TRUE;
    else if (g_str_equal(name, "annotate"))
        settings->annotate = TRUE;
    else if (g_str_equal(name, "no-header"))
        settings->read.no_header = TRUE;
    else if (g_str_equal(name, "no-quotes"))
        settings->read.no_quotes = TRUE;
    else
        return FALSE;
    return TRUE;
}

static gboolean set_choice(DupSettings *settings, const char *name, const char *value,
                           GError **error)
{
    int choice = -1;
    if (g_str_equal(name, "mode")) {
        if ((choice = parse_choice(name, value, mode_names, error)) >= 0)
            settings->mode = choice;
    } else if (g_str_equal(name, "keep")) {
        if ((choice = parse_choice(name, value, keep_names, error)) >= 0)
            settings->keep = choice;
    } else if (g_str_equal(name, "rows")) {
        if ((choice = parse_choice(name, value, rows_names, error)) >= 0)
            settings->rows = choice;
    } else if (g_str_equal(name, "blank-keys")) {
        if ((choice = parse_choice(name, value, blank_names, error)) >= 0)
            settings->blank_keys = DUP_BLANK_MATCH + choice;
    } else {
        dup_fail(error, DUP_ERROR_SETTING, _("There is no setting “--%s=%s”."), name, value);
    }
    return choice >= 0;
}

gboolean dup_settings_set(DupSettings *settings, const char *name, const char *value,
                          GError **error)
{
    if (!value)
        return set_switch(settings, name) ||
               dup_fail(error, DUP_ERROR_SETTING, _("There is no setting “--%s”."), name);
    if (g_str_equal(name, "key"))
        return append(&settings->keys, value);
    if (g_str_equal(name, "against"))
        return append(&settings->against, value);
    if (g_str_equal(name, "partition"))
        return replace(&settings->partition, value);
    if (g_str_equal(name, "encoding"))
        return replace(&settings->read.encoding, value);
    if (g_str_equal(name, "table"))
        return replace(&settings->read.table, value);
    if (g_str_equal(name, "fp-rate"))
        return set_fp_rate(settings, value, error);
    if (g_str_equal(name, "ignore"))
        return add_rules(settings, value, error);
    if (g_str_equal(name, "max-repeats"))
        return set_max_repeats(settings, value, error);
    if (g_str_equal(name, "memory-limit"))
        return set_memory_limit(settings, value, error);
    if (g_str_equal(name, "delimiter"))
        return set_delimiter(settings, value, error);
    if (g_str_equal(name, "expected-keys"))
        return parse_count(name, value, 1, G_MAXUINT64, &settings->expected_keys, error);
    if (g_str_equal(name, "skip-lines")) {
        if (!parse_count(name, value, 0, G_MAXUINT64, &settings->read.skip_lines, error))
            return FALSE;
        settings->read.has_skip_lines = TRUE;
        return TRUE;
    }
    if (g_str_equal(name, "threads")) {
        guint64 threads;
        if (!parse_count(name, value, 1, DUP_MAX_THREADS, &threads, error))
            return FALSE;
        settings->threads = (guint)threads;
        return TRUE;
    }
    return set_choice(settings, name, value, error);
}

/* The option that needs whole groups, which unconfirmed Bloom flags cannot give; or NULL. */
static const char *option_needing_groups(const DupSettings *settings)
{
    if (settings->keep == DUP_KEEP_LAST)
        return "--keep last";
    if (settings->rows == DUP_ROWS_GROUPS)
        return "--rows groups";
    return settings->annotate ? "--annotate" : NULL;
}

gboolean dup_settings_validate(const DupSettings *settings, GError **error)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!check_fp_rate(settings->fp_rate, format_number(text, settings->fp_rate), error))
        return FALSE;
    if (settings->has_max_repeats &&
        !check_max_repeats(settings->max_repeats, settings->max_repeats_is_percent,
                           format_number(text, settings->max_repeats), error))
        return FALSE;
    if (settings->memory_limit && !check_memory_limit(settings->memory_limit, error))
        return FALSE;
    if (settings->read.delimiter && !can_delimit(settings->read.delimiter))
        return fail_delimiter((char[]){settings->read.delimiter, '\0'}, error);
    if (settings->threads > DUP_MAX_THREADS)
        return dup_fail(error, DUP_ERROR_SETTING, _("The most threads that can be used is %u."),
                        DUP_MAX_THREADS);
    if (settings->matching.verbatim && settings->matching.ignore)
        return dup_fail(error, DUP_ERROR_SETTING,
                        _("--verbatim compares bytes as they are, so it cannot go with --ignore."));
    if (settings->mode == DUP_MODE_BLOOM && settings->confirm == DUP_CONFIRM_NO &&
        option_needing_groups(settings))
        return dup_fail(error, DUP_ERROR_SETTING,
                        _("%s needs confirmed flags, so it cannot go with --no-confirm."),
                        option_needing_groups(settings));
    return TRUE;
}

DupSettings *dup_settings_from_args(const char *const *args, GError **error)
{
    g_autoptr(DupSettings) settings = dup_settings_new();
    for (; args && *args; args++) {
        if (!g_str_has_prefix(*args, "--") || !(*args)[2]) {
            dup_fail(error, DUP_ERROR_SETTING, _("“%s” is not a setting."), *args);
            return NULL;
        }
        g_auto(GStrv) parts = g_strsplit(*args + 2, "=", 2);
        if (!dup_settings_set(settings, parts[0], parts[1], error))
            return NULL;
    }
    return dup_settings_validate(settings, error) ? g_steal_pointer(&settings) : NULL;
}

gboolean dup_settings_exceeds_max_repeats(const DupSettings *settings, guint64 rows,
                                          guint64 repeats)
{
    if (!settings->has_max_repeats)
        return FALSE;
    if (!settings->max_repeats_is_percent)
        return (double)repeats > settings->max_repeats;
    /* Division rounds as parsing does, so a share that is exactly the limit is not above it. */
    return rows > 0 && (double)repeats * 100 / (double)rows > settings->max_repeats;
}
