/* What the commands share in reading their arguments. */
#pragma once

#include "check/settings.h"

enum { DUP_EXIT_DONE = 0, DUP_EXIT_TOO_MANY_REPEATS = 1, DUP_EXIT_ERROR = 2 };

/* Adds a group of options that are named after settings, and puts what is given into `settings`.
 * Each entry is made with one of the two macros, and the strings are marked with N_(). The
 * context owns the group. */
GOptionGroup *dup_options_add_settings(GOptionContext *context, const char *name,
                                       const char *heading, const GOptionEntry *entries,
                                       DupSettings *settings);

/* As file names, the values arrive as typed, whatever the locale. */
#define DUP_OPTION(name, letter, value, help)                                                      \
    {                                                                                              \
        name, letter, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, dup_options_apply, help,      \
            value                                                                                  \
    }
#define DUP_SWITCH(name, help)                                                                     \
    {                                                                                              \
        name, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, dup_options_apply, help, NULL        \
    }
gboolean dup_options_apply(const char *option, const char *value, gpointer data, GError **error);

/* Adds --delimiter, --encoding, --skip-lines, --no-header, --no-quotes, --table and --threads. */
void dup_options_add_reading(GOptionContext *context, DupSettings *settings);

/* Parses a command's arguments, of which the first is its name; --help prints and exits. With
 * `path` there must be just one file, which is borrowed from `argv`, and without it none. */
gboolean dup_options_parse(GOptionContext *context, int argc, char **argv, const char **path,
                           GError **error);
