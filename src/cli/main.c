/* dupflag: finds the command and runs it. */
#include "config.h"

#include "cli/check-command.h"
#include "cli/history-command.h"
#include "cli/options.h"
#include "cli/profile-command.h"
#include "cli/terminal.h"
#include "input/error.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *purpose;
} commands[] = {
    {"check", dup_check_command, N_("Flag the rows of a table that repeat an earlier row")},
    {"profile", dup_profile_command, N_("Describe a table’s columns and suggest keys")},
    {"history", dup_history_command, N_("List the recorded checks")},
};

static int show_usage(FILE *stream, int status)
{
    fprintf(stream, "%s\n\n", _("Usage: dupflag COMMAND [FILE] [OPTION...]"));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-9s%s\n", commands[i].name, _(commands[i].purpose));
    fprintf(stream, "\n%s\n",
            _("“dupflag COMMAND --help” lists a command’s options. dupflag-gui opens the window."));
    return status;
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, DUP_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    /* These become errors from write(), so that drafts are removed and transactions undone. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    if (argc < 2)
        return show_usage(stderr, DUP_EXIT_ERROR);
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1]))
        return show_usage(stdout, DUP_EXIT_DONE);
    if (g_str_equal(argv[1], "--version")) {
        puts("dupflag " DUP_VERSION);
        return DUP_EXIT_DONE;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[1], commands[i].name))
            return commands[i].run(argc - 1, argv + 1);

    g_autoptr(GError) error = NULL;
    dup_fail(&error, DUP_ERROR_SETTING,
             _("There is no command “%s”. To check a file, run “dupflag check FILE”."), argv[1]);
    return dup_terminal_fail(error);
}
