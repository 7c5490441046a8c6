/* Styles name a number format by its ID: one that is built in, or one that the workbook spells. */
#include "input/workbook/styles.h"

#include "input/number-text.h"
#include "input/workbook/xml.h"

typedef struct {
    GHashTable *own_formats; /* from ID to kind */
    GByteArray *kinds;
    gboolean in_formats, in_cell_styles;
} Styles;

static DupNumberKind kind_of_built_in(guint id)
{
    if (id == 22)
        return DUP_NUMBER_DATE_AND_TIME;
    if (id == 46)
        return DUP_NUMBER_DURATION;
    /* From 27 to 36 and from 50 to 58 they are East Asian. */
    if ((id >= 18 && id <= 21) || (id >= 32 && id <= 35) || id == 45 || id == 47)
        return DUP_NUMBER_TIME;
    if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58))
        return DUP_NUMBER_DATE;
    return DUP_NUMBER_PLAIN;
}

/* The last character of the literal text, colour or condition that starts at `at`, if one does. */
static const char *skip_literal(const char *at)
{
    if (strchr("\\_*", *at) && at[1])
        return at + 1;
    const char *end = *at == '"' ? strchr(at + 1, '"') : *at == '[' ? strchr(at, ']') : at;
    return end ? end : at + strlen(at) - 1;
}

static DupNumberKind kind_of_code(const char *code)
{
    gboolean has_date = FALSE, has_time = FALSE, has_month_or_minute = FALSE;
    for (const char *at = code; *at && *at != ';'; at = skip_literal(at) + 1) {
        char c = g_ascii_tolower(*at);
        if (c == '[' && at[1] != ']' && at[1 + strspn(at + 1, "hmsHMS")] == ']')
            return DUP_NUMBER_DURATION;
        /* Some programs leave a unit unquoted, as in 0.0 days. */
        if (c == '#' || (c == '0' && !has_time))
            return DUP_NUMBER_PLAIN;
        has_date |= c == 'y' || c == 'd';
        has_time |= c == 'h' || c == 's';
        has_month_or_minute |= c == 'm';
    }
    if (has_time)
        return has_date ? DUP_NUMBER_DATE_AND_TIME : DUP_NUMBER_TIME;
    return has_date || has_month_or_minute ? DUP_NUMBER_DATE : DUP_NUMBER_PLAIN;
}

static void on_start(gpointer data, const char *name, const char **attributes)
{
    Styles *styles = data;
    guint id = (guint)g_ascii_strtoull(dup_xml_attribute(attributes, "numFmtId"), NULL, 10);
    styles->in_formats |= g_str_equal(name, "numFmts");
    styles->in_cell_styles |= g_str_equal(name, "cellXfs");
    if (styles->in_formats && g_str_equal(name, "numFmt")) {
        DupNumberKind kind = kind_of_code(dup_xml_attribute(attributes, "formatCode"));
        g_hash_table_insert(styles->own_formats, GUINT_TO_POINTER(id), GUINT_TO_POINTER(kind));
    } else if (styles->in_cell_styles && g_str_equal(name, "xf")) {
        gpointer own;
        guint8 kind =
            g_hash_table_lookup_extended(styles->own_formats, GUINT_TO_POINTER(id), NULL, &own)
                ? (guint8)GPOINTER_TO_UINT(own)
                : (guint8)kind_of_built_in(id);
        g_byte_array_append(styles->kinds, &kind, 1);
    }
}

static void on_end(gpointer data, const char *name)
{
    Styles *styles = data;
    styles->in_formats &= !g_str_equal(name, "numFmts");
    styles->in_cell_styles &= !g_str_equal(name, "cellXfs");
}

GByteArray *dup_styles_read(const DupZip *zip, const char *part, GError **error)
{
    static const DupXmlHandlers handlers = {on_start, on_end};
    g_autoptr(GHashTable) own_formats = g_hash_table_new(NULL, NULL);
    g_autoptr(GByteArray) kinds = g_byte_array_new();
    Styles styles = {own_formats, kinds};
    if (part && !dup_xml_read_all(zip, part, &handlers, &styles, error))
        return NULL;
    return g_steal_pointer(&kinds);
}
