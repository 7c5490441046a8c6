/* Puts a profile's figures into words. */
#include "config.h"

#include "profile/wording.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *name;
    const char *title;
} types[] = {
    [DUP_VALUES_EMPTY] = {"empty", NC_("type", "Empty")},
    [DUP_VALUES_INTEGER] = {"integer", NC_("type", "Whole number")},
    [DUP_VALUES_DECIMAL] = {"decimal", NC_("type", "Decimal")},
    [DUP_VALUES_DATE] = {"date", NC_("type", "Date")},
    [DUP_VALUES_DATE_TIME] = {"date-time", NC_("type", "Date and time")},
    [DUP_VALUES_TIME] = {"time", NC_("type", "Time")},
    [DUP_VALUES_BOOLEAN] = {"boolean", NC_("type", "Yes or no")},
    [DUP_VALUES_TEXT] = {"text", NC_("type", "Text")},
};

const char *dup_value_type_name(DupValueType type)
{
    return types[type].name;
}

const char *dup_value_type_title(DupValueType type)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "type", types[type].title);
}

char *dup_describe_count(guint64 count, gboolean estimated)
{
    if (!estimated || count == 0)
        return g_strdup(dup_format_count(count).text);
    guint64 unit = 1;
    while (count / unit >= 1000)
        unit *= 10;
    return g_strconcat("~", dup_format_count((count + unit / 2) / unit * unit).text, NULL);
}

char *dup_describe_lengths(const DupColumnProfile *column)
{
    if (column->shortest == column->longest)
        return g_strdup(column->filled > 0 ? dup_format_count(column->longest).text : "");
    return g_strdup_printf("%s–%s", dup_format_count(column->shortest).text,
                           dup_format_count(column->longest).text);
}

char *dup_describe_key(const DupSuggestedKey *key, guint64 rows)
{
    if (dup_suggested_key_is_unique(key))
        return g_strdup(_("unique"));
    if (!key->verified) {
        /* Translators: a percentage. */
        return g_strdup_printf(_("about %s repeats"),
                               dup_format_rate((double)key->repeats / (double)rows).text);
    }
    /* Translators: a count, and then its percentage. */
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s repeat (%s)", "%s repeats (%s)", key->repeats),
        dup_format_count(key->repeats).text, dup_format_share(key->repeats, rows).text);
}

char *dup_describe_spellings(const DupColumnProfile *column)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < column->spellings->len; i++) {
        const DupValueCount *way = &g_array_index(column->spellings, DupValueCount, i);
        g_string_append(list, i > 0 ? ", " : "");
        /* Translators: how many values are written in the same way as an example. */
        g_string_append_printf(list, _("%s like “%s”"), dup_format_count(way->count).text,
                               way->value);
    }
    return g_strdup_printf(_("Mixed spellings, which will not match each other: %s."), list->str);
}
