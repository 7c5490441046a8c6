/* Reads one XML part of a workbook through expat, a block at a time and in bounded memory. */
#pragma once

#include "input/unpacking.h"

typedef struct DupXml DupXml;

/* Names come without their prefix. Each function may be NULL. */
typedef struct {
    void (*start)(gpointer data, const char *name, const char **attributes);
    void (*end)(gpointer data, const char *name);
} DupXmlHandlers;

DupXml *dup_xml_open(const DupZip *zip, const char *part, const DupXmlHandlers *handlers,
                     gpointer data, GError **error);
void dup_xml_free(DupXml *xml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupXml, dup_xml_free)

/* Calls the handlers for some more of the part. */
gboolean dup_xml_advance(DupXml *xml, GError **error);
gboolean dup_xml_has_ended(const DupXml *xml);

/* All of a part that describes the workbook. Such a part is small, or it is refused. */
gboolean dup_xml_read_all(const DupZip *zip, const char *part, const DupXmlHandlers *handlers,
                          gpointer data, GError **error);

/* The share of the part that has been read, from 0 to 1. */
double dup_xml_progress(const DupXml *xml);

/* For handlers: */

/* Appends the text from here to the next end tag to `buffer`. */
void dup_xml_collect(DupXml *xml, DupBuffer *buffer);

/* Makes dup_xml_advance() fail. Takes `error`; NULL says that the part makes no sense. */
void dup_xml_stop(DupXml *xml, GError *error);

/* The value of the attribute with this name, whatever its prefix, or "". */
const char *dup_xml_attribute(const char **attributes, const char *name);
