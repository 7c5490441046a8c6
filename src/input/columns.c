/* From the names that users give to columns, and back. */
#include "config.h"

#include "input/columns.h"

#include "input/error.h"

#include <glib/gi18n-lib.h>

typedef struct {
    guint count;
    guint first, second;
} Matches;

/* What is left of a name without its case, Unicode form, spaces, "_" and "-". */
static char *loosen(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
    GString *loose = g_string_new(NULL);
    for (const char *at = normal; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c != '_' && c != '-' && !g_unichar_isspace(c))
            g_string_append_unichar(loose, c);
    }
    return g_string_free(loose, FALSE);
}

static void add_match(Matches *matches, guint index)
{
    if (matches->count == 0)
        matches->first = index;
    else if (matches->count == 1)
        matches->second = index;
    matches->count++;
}

static Matches match_name(const DupLayout *layout, const char *name)
{
    Matches matches = {0};
    for (guint i = 0; *name && i < layout->column_count; i++)
        if (g_str_equal(layout->columns[i], name))
            add_match(&matches, i);
    if (matches.count > 0)
        return matches;

    g_autofree char *wanted = loosen(name);
    for (guint i = 0; *wanted && i < layout->column_count; i++) {
        g_autofree char *loose = loosen(layout->columns[i]);
        if (g_str_equal(loose, wanted))
            add_match(&matches, i);
    }
    return matches;
}

static Matches match(const DupLayout *layout, const char *name)
{
    Matches matches = match_name(layout, name);
    g_autofree char *digits = g_strstrip(g_strdup(name));
    guint64 number;
    if (matches.count == 0 &&
        g_ascii_string_to_unsigned(digits, 10, 1, MAX(layout->column_count, 1), &number, NULL))
        add_match(&matches, (guint)number - 1);
    return matches;
}

static gboolean take_only_match(const DupLayout *layout, const char *name, Matches matches,
                                guint *index, GError **error)
{
    if (matches.count == 1) {
        *index = matches.first;
        return TRUE;
    }
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    if (matches.count > 1)
        return dup_fail(error, DUP_ERROR_COLUMN,
                        _("“%s” could be column %u or column %u. Choose it by its number."), shown,
                        matches.first + 1, matches.second + 1);
    g_autofree char *columns = dup_quote_names((const char *const *)layout->columns);
    return dup_fail(error, DUP_ERROR_COLUMN, _("There is no column “%s”. The columns are: %s."),
                    shown, columns);
}

gboolean dup_columns_find(const DupLayout *layout, const char *name, guint *index, GError **error)
{
    return take_only_match(layout, name, match(layout, name), index, error);
}

static gboolean choose(const DupLayout *layout, const char *name, gboolean *chosen, GError **error)
{
    gboolean is_list = strchr(name, ',') && match_name(layout, name).count == 0;
    g_auto(GStrv) parts =
        is_list ? g_strsplit(name, ",", -1) : g_strdupv((char *[]){(char *)name, NULL});
    for (guint i = 0; parts[i]; i++) {
        guint index = 0;
        if (!dup_columns_find(layout, g_strstrip(parts[i]), &index, error))
            return FALSE;
        chosen[index] = TRUE;
    }
    return TRUE;
}

GArray *dup_columns_find_all(const DupLayout *layout, const char *const *names, GError **error)
{
    gboolean all = !names || !names[0];
    g_autofree gboolean *chosen = g_new0(gboolean, layout->column_count);
    for (guint i = 0; !all && names[i]; i++)
        if (!choose(layout, names[i], chosen, error))
            return NULL;

    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < layout->column_count; i++)
        if (all || chosen[i])
            g_array_append_val(indexes, i);
    return indexes;
}

gboolean dup_columns_match(const DupLayout *layout, guint index, const DupLayout *other,
                           guint *other_index, GError **error)
{
    const char *name = layout->columns[index];
    /* Only its place can tell an unnamed column, or one of several with the same name. */
    if (index < other->column_count && g_str_equal(other->columns[index], name)) {
        *other_index = index;
        return TRUE;
    }
    return take_only_match(other, name, match_name(other, name), other_index, error);
}

static gboolean names_only(const DupLayout *layout, const char *name, guint index)
{
    Matches matches = match(layout, name);
    return matches.count == 1 && matches.first == index;
}

char *dup_columns_name(const DupLayout *layout, guint index)
{
    if (names_only(layout, layout->columns[index], index))
        return g_strdup(layout->columns[index]);
    /* Another column may have this number as its name, but not with any number of zeros. */
    GString *number = g_string_new(NULL);
    g_string_printf(number, "%u", index + 1);
    while (!names_only(layout, number->str, index))
        g_string_prepend_c(number, '0');
    return g_string_free(number, FALSE);
}
