/* Strings are stored already quoted, end to end, beside a list of where each one ends. */
#include "input/workbook/shared-strings.h"

#include "core/cell.h"
#include "input/workbook/cache.h"

#include <unicode/utf16.h>

#define ESCAPE_BYTES 7

struct DupStrings {
    DupXml *xml;
    DupRichText rich;
    DupBuffer cell;
    DupCache cells;
    DupCache ends; /* guint64, after a first 0 */
    guint64 count;
    gboolean is_verifying;
};

void dup_rich_text_start(DupRichText *rich, DupXml *xml, const char *name)
{
    if (name[0] == 't' && name[1] == '\0' && !rich->is_phonetic)
        dup_xml_collect(xml, &rich->text);
    else if (g_str_equal(name, "rPh"))
        rich->is_phonetic = TRUE;
}

void dup_rich_text_end(DupRichText *rich, const char *name)
{
    if (rich->is_phonetic && g_str_equal(name, "rPh"))
        rich->is_phonetic = FALSE;
}

/* The UTF-16 unit that is escaped at `at`, or -1. */
static int read_escape(const char *at, const char *end)
{
    if (end - at < ESCAPE_BYTES || at[0] != '_' || at[1] != 'x' || at[6] != '_')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

void dup_unescape_string(DupBuffer *text)
{
    char *to = text->size > 0 ? memchr(text->data, '_', text->size) : NULL;
    if (!to)
        return;
    for (const char *at = to, *end = text->data + text->size; at < end;) {
        int c = read_escape(at, end);
        int trail = U16_IS_LEAD(c) ? read_escape(at + ESCAPE_BYTES, end) : -1;
        if (U16_IS_TRAIL(trail)) {
            c = U16_GET_SUPPLEMENTARY(c, trail);
            at += ESCAPE_BYTES;
        }
        if (c < 0 || U_IS_SURROGATE(c)) {
            *to++ = *at++;
        } else {
            to += g_unichar_to_utf8((gunichar)c, to);
            at += ESCAPE_BYTES;
        }
    }
    text->size = (gsize)(to - text->data);
}

static gboolean store(DupStrings *strings, GError **error)
{
    dup_unescape_string(&strings->rich.text);
    strings->cell.size = 0;
    if (!dup_cell_write(&strings->cell, dup_buffer_text(&strings->rich.text), ','))
        return dup_fail_memory(error);
    strings->count++;
    return dup_cache_append(&strings->cells, strings->cell.data, strings->cell.size, error) &&
           dup_cache_append(&strings->ends, &strings->cells.size, sizeof(guint64), error);
}

static void on_start(gpointer data, const char *name, const char **attributes)
{
    DupStrings *strings = data;
    dup_rich_text_start(&strings->rich, strings->xml, name);
}

static void on_end(gpointer data, const char *name)
{
    DupStrings *strings = data;
    dup_rich_text_end(&strings->rich, name);
    if (!g_str_equal(name, "si"))
        return;
    GError *error = NULL;
    if (!strings->is_verifying && !store(strings, &error))
        dup_xml_stop(strings->xml, error);
    strings->rich.text.size = 0;
}

DupStrings *dup_strings_open(const DupZip *zip, const char *part, GError **error)
{
    static const DupXmlHandlers handlers = {on_start, on_end};
    DupStrings *strings = g_new0(DupStrings, 1);
    if (!part)
        return strings;
    strings->xml = dup_xml_open(zip, part, &handlers, strings, error);
    if (!strings->xml || !dup_cache_append(&strings->ends, &(guint64){0}, sizeof(guint64), error))
        g_clear_pointer(&strings, dup_strings_free);
    return strings;
}

void dup_strings_free(DupStrings *strings)
{
    g_clear_pointer(&strings->xml, dup_xml_free);
    dup_buffer_clear(&strings->rich.text);
    dup_buffer_clear(&strings->cell);
    dup_cache_clear(&strings->cells);
    dup_cache_clear(&strings->ends);
    g_free(strings);
}

static gboolean has_more(const DupStrings *strings)
{
    return strings->xml && !dup_xml_has_ended(strings->xml);
}

gboolean dup_strings_append(DupStrings *strings, guint64 index, DupBuffer *out, GError **error)
{
    while (index >= strings->count)
        if (!has_more(strings) || !dup_xml_advance(strings->xml, error))
            return FALSE;
    guint64 edges[2];
    if (!dup_cache_read(&strings->ends, index * sizeof(guint64), edges, sizeof edges, error))
        return FALSE;
    gsize size = edges[1] - edges[0];
    if (!dup_buffer_reserve(out, size))
        return dup_fail_memory(error);
    out->size += size;
    return dup_cache_read(&strings->cells, edges[0], out->data + out->size - size, size, error);
}

gboolean dup_strings_verify(DupStrings *strings, GCancellable *cancellable, GError **error)
{
    strings->is_verifying = TRUE;
    while (has_more(strings))
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !dup_xml_advance(strings->xml, error))
            return FALSE;
    return TRUE;
}
