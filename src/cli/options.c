/* Joins GOptionContext to the settings. */
#include "config.h"

#include "cli/options.h"

#include "input/error.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

typedef struct {
    const GOptionEntry *entries;
    DupSettings *settings;
} Group;

static const GOptionEntry reading_entries[] = {
    DUP_OPTION("delimiter", 0, N_("SIGN"), N_("A sign, or tab, space, comma, semicolon or pipe")),
    DUP_OPTION("encoding", 0, N_("NAME"), N_("Such as UTF-8, windows-1252 or Shift_JIS")),
    DUP_OPTION("skip-lines", 0, "N", N_("Skip this many lines above the header")),
    DUP_SWITCH("no-header", N_("The first row is data; columns go by number")),
    DUP_SWITCH("no-quotes", N_("Read quotes as plain characters")),
    DUP_OPTION("table", 0, N_("NAME"), N_("The sheet of a workbook or table of a database")),
    DUP_OPTION("threads", 0, "N", N_("Use N threads (default: one for each CPU)")),
    G_OPTION_ENTRY_NULL,
};

gboolean dup_options_apply(const char *option, const char *value, gpointer data, GError **error)
{
    const Group *group = data;
    const char *name = option + 2;
    for (const GOptionEntry *entry = group->entries; entry->long_name; entry++)
        if (option[1] == entry->short_name)
            name = entry->long_name;
    /* Letting the last one win would quietly give other flags than were meant. */
    if (g_str_equal(name, "partition") && group->settings->partition)
        return dup_fail(error, DUP_ERROR_SETTING,
                        _("There can be only one partition column. Give the others as keys (-k), "
                          "which has the same effect on the flags."));
    return dup_settings_set(group->settings, name, value, error);
}

GOptionGroup *dup_options_add_settings(GOptionContext *context, const char *name,
                                       const char *heading, const GOptionEntry *entries,
                                       DupSettings *settings)
{
    GOptionGroup *group =
        g_option_group_new(name, _(heading), _(heading),
                           g_memdup2(&(Group){entries, settings}, sizeof(Group)), g_free);
    g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
    g_option_group_add_entries(group, entries);
    g_option_context_add_group(context, group);
    return group;
}

void dup_options_add_reading(GOptionContext *context, DupSettings *settings)
{
    dup_options_add_settings(context, "reading",
                             N_("Reading (the layout is found from the file unless given):"),
                             reading_entries, settings);
}

/* GLib's own --help would show one group at a time. */
static gboolean show_help(const char *option, const char *value, gpointer context, GError **error)
{
    char *help = g_option_context_get_help(context, FALSE, NULL);
    fputs(help, stdout);
    g_free(help);
    exit(DUP_EXIT_DONE);
}

static void add_help(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"help", 'h', G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, show_help, N_("Show this help")},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group = g_option_group_new("help", _("Help:"), _("Help:"), context, NULL);
    g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
    g_option_group_add_entries(group, entries);
    g_option_context_add_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
}

gboolean dup_options_parse(GOptionContext *context, int argc, char **argv, const char **path,
                           GError **error)
{
    g_autofree char *command = g_strconcat("dupflag ", argv[0], NULL);
    g_set_prgname(command);
    add_help(context);
    g_autoptr(GError) fault = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &fault)) {
        if (fault->domain == G_OPTION_ERROR)
            return dup_fail(error, DUP_ERROR_SETTING, _("%s. “%s --help” lists the options."),
                            fault->message, command);
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    /* GLib leaves "--" in place when something that looks like an option follows it. */
    guint files = 0;
    for (int i = 1; i < argc; i++) {
        if (g_str_equal(argv[i], "--"))
            continue;
        if (!path || files++ > 0) {
            g_autofree char *word = g_filename_display_name(argv[i]);
            return dup_fail(error, DUP_ERROR_SETTING,
                            path ? _("“%s” is one word too many for “%s”, which takes one file. "
                                     "Put quotes round a name that has spaces.")
                                 : _("“%s” means nothing to “%s”."),
                            word, command);
        }
        *path = argv[i];
    }
    return !path || files > 0 ||
           dup_fail(error, DUP_ERROR_SETTING,
                    _("Name the file to read, or - for standard input: %s FILE"), command);
}
