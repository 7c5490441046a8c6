/* Puts a recorded check into words. */
#include "config.h"

#include "history/wording.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>

char *dup_history_describe_time(const DupHistoryEntry *entry)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(entry->time);
    /* Translators: a date and time, as a format for g_date_time_format(). */
    return time ? g_date_time_format(time, _("%-d %b %Y, %H:%M")) : g_strdup("");
}

char *dup_history_describe_file(const DupHistoryEntry *entry)
{
    return g_str_equal(entry->path, "-") ? g_strdup(_("standard input"))
                                         : g_filename_display_basename(entry->path);
}

char *dup_history_describe_settings(const DupHistoryEntry *entry)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    g_autoptr(GString) others = g_string_new(NULL);
    const char *partition = NULL;
    for (char **argument = entry->arguments; *argument; argument++) {
        if (g_str_has_prefix(*argument, "--key="))
            g_string_append_printf(keys, "%s%s", keys->len ? " + " : "",
                                   strchr(*argument, '=') + 1);
        else if (g_str_has_prefix(*argument, "--partition="))
            partition = strchr(*argument, '=') + 1;
        else if (!g_str_equal(*argument, "--rows=none"))
            g_string_append_printf(others, " · %s", *argument + strspn(*argument, "-"));
    }
    const char *key = keys->len > 0 ? keys->str : _("whole row");
    /* Translators: the names of the key columns, and that of the partition column. */
    g_autofree char *question =
        partition ? g_strdup_printf(_("%s in each %s"), key, partition) : NULL;
    g_string_prepend(others, question ? question : key);
    return g_utf8_make_valid(others->str, -1);
}

char *dup_history_describe_repeats(const DupHistoryEntry *entry)
{
    return g_strconcat(entry->proven || entry->repeats == 0 ? "" : "≤",
                       dup_format_count(entry->repeats).text, NULL);
}
