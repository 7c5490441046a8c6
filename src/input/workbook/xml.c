/* No workbook has a document type, so refusing one rules out entities and their bombs. The other
 * ways to make expat hoard memory, deep nesting and endless tags, have limits. */
#include "config.h"

#include "input/workbook/xml.h"

#include "input/workbook/prefetch.h"

#include <expat.h>
#include <glib/gi18n-lib.h>

#define BLOCK_BYTES (16 << 10)
#define PREFETCH_BYTES (1 << 20) /* a larger part is worth a thread to unpack it */
#define MOST_DEPTH 100
#define MOST_TAG_BYTES ((guint64)4 << 20)
#define MOST_TEXT_BYTES ((gsize)4 << 20) /* a cell holds 32,767 characters */
#define MOST_DESCRIPTION_BYTES ((guint64)64 << 20)

struct DupXml {
    DupSource *source;
    XML_Parser parser;
    char *part;
    const DupXmlHandlers *handlers;
    gpointer data;
    DupBuffer *collected;
    guint depth;
    guint64 last_event; /* how much had been read by then */
    gboolean is_stopped;
    GError *error;
};

static const char *drop_prefix(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

const char *dup_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (g_str_equal(drop_prefix(attributes[0]), name))
            return attributes[1];
    return "";
}

void dup_xml_stop(DupXml *xml, GError *error)
{
    if (xml->is_stopped) {
        g_clear_error(&error);
        return;
    }
    xml->is_stopped = TRUE;
    xml->error = error;
    XML_StopParser(xml->parser, XML_FALSE);
}

void dup_xml_collect(DupXml *xml, DupBuffer *buffer)
{
    xml->collected = buffer;
}

static void on_start(void *data, const char *name, const char **attributes)
{
    DupXml *xml = data;
    xml->last_event = xml->source->made;
    if (++xml->depth > MOST_DEPTH)
        dup_xml_stop(xml, NULL);
    else if (xml->handlers->start)
        xml->handlers->start(xml->data, drop_prefix(name), attributes);
}

static void on_end(void *data, const char *name)
{
    DupXml *xml = data;
    xml->depth--;
    xml->collected = NULL;
    if (xml->handlers->end && !xml->is_stopped)
        xml->handlers->end(xml->data, drop_prefix(name));
}

static void on_text(void *data, const char *text, int size)
{
    DupXml *xml = data;
    if (!xml->collected)
        return;
    GError *error = NULL;
    if (xml->collected->size > MOST_TEXT_BYTES)
        dup_fail(&error, DUP_ERROR_LIMIT, _("A cell of the workbook is longer than %zu MiB."),
                 MOST_TEXT_BYTES >> 20);
    else if (!dup_buffer_append(xml->collected, text, (gsize)size))
        dup_fail_memory(&error);
    if (error)
        dup_xml_stop(xml, error);
}

static void on_doctype(void *data, const char *name, const char *system, const char *public,
                       int has_subset)
{
    dup_xml_stop(data, NULL);
}

DupXml *dup_xml_open(const DupZip *zip, const char *part, const DupXmlHandlers *handlers,
                     gpointer data, GError **error)
{
    g_autoptr(DupXml) xml = g_new(DupXml, 1);
    *xml = (DupXml){dup_zip_open_entry(zip, part, error), XML_ParserCreate(NULL), g_strdup(part),
                    handlers, data};
    if (!xml->source || (!xml->parser && !dup_fail_memory(error)))
        return NULL;
    if (dup_source_estimate_size(xml->source) > PREFETCH_BYTES)
        xml->source = dup_source_new_prefetcher(xml->source);
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    return g_steal_pointer(&xml);
}

void dup_xml_free(DupXml *xml)
{
    dup_source_free(xml->source);
    XML_ParserFree(xml->parser);
    g_clear_error(&xml->error);
    g_free(xml->part);
    g_free(xml);
}

static gboolean fail(DupXml *xml, GError **error)
{
    if (xml->error) {
        g_propagate_error(error, g_steal_pointer(&xml->error));
        return FALSE;
    }
    return dup_fail(error, DUP_ERROR_DAMAGED,
                    _("The workbook is damaged in its part “%s”. Open it in a spreadsheet program "
                      "and save it again."),
                    xml->part);
}

gboolean dup_xml_advance(DupXml *xml, GError **error)
{
    char *block = XML_GetBuffer(xml->parser, BLOCK_BYTES);
    if (!block)
        return dup_fail_memory(error);
    gssize count = dup_source_read(xml->source, block, BLOCK_BYTES, NULL, error);
    if (count < 0)
        return FALSE;
    return (XML_ParseBuffer(xml->parser, (int)count, count == 0) == XML_STATUS_OK &&
            xml->source->made - xml->last_event <= MOST_TAG_BYTES + MOST_TEXT_BYTES) ||
           fail(xml, error);
}

gboolean dup_xml_has_ended(const DupXml *xml)
{
    return xml->source->ended;
}

double dup_xml_progress(const DupXml *xml)
{
    return (double)xml->source->made / (double)MAX(dup_source_estimate_size(xml->source), 1);
}

gboolean dup_xml_read_all(const DupZip *zip, const char *part, const DupXmlHandlers *handlers,
                          gpointer data, GError **error)
{
    g_autoptr(DupXml) xml = dup_xml_open(zip, part, handlers, data, error);
    while (xml && dup_xml_advance(xml, error)) {
        if (dup_xml_has_ended(xml))
            return TRUE;
        if (xml->source->made > MOST_DESCRIPTION_BYTES)
            return fail(xml, error);
    }
    return FALSE;
}
