/* Choosing among the sheets, tables or packed files of one file. */
#include "config.h"

#include "input/contents.h"

#include <glib/gi18n-lib.h>

void dup_contents_clear(DupContents *contents)
{
    dup_source_free(contents->source);
    g_free(contents->table);
    g_strfreev(contents->tables);
    g_strfreev(contents->warnings);
    *contents = (DupContents){0};
}

static char *fold(const char *name)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(name, -1));
    return g_utf8_casefold(valid, -1);
}

/* An exact name wins, then the only one that is equal but for case and outer spaces. */
static gboolean find(GStrv tables, const char *wanted, guint *index)
{
    g_autofree char *folded = fold(wanted);
    guint near_count = 0;
    for (guint i = 0; tables[i]; i++) {
        g_autofree char *name = fold(tables[i]);
        if (!g_str_equal(name, folded))
            continue;
        *index = i;
        if (g_str_equal(tables[i], wanted))
            return TRUE;
        near_count++;
    }
    return near_count == 1;
}

gboolean dup_contents_choose(DupContents *contents, const char *wanted, guint *index,
                             GError **error)
{
    GStrv tables = contents->tables;
    if (!tables[0])
        return dup_fail(error, DUP_ERROR_EMPTY, _("The file is empty: it holds no table."));
    *index = 0;
    if (wanted ? find(tables, wanted, index) : !tables[1]) {
        g_free(contents->table);
        contents->table = g_strdup(tables[*index]);
        return TRUE;
    }
    g_autofree char *names = dup_quote_names((const char *const *)tables);
    if (!wanted)
        return dup_fail(error, DUP_ERROR_TABLE,
                        _("The file holds several tables. Choose one (--table) of: %s."), names);
    g_autofree char *shown = g_utf8_make_valid(wanted, -1);
    return dup_fail(error, DUP_ERROR_TABLE,
                    _("There is no sheet or table “%s”. Choose one (--table) of: %s."), shown,
                    names);
}
