/* The text of a workbook's cells, and the table of strings that its sheets share. */
#pragma once

#include "input/workbook/xml.h"

/* Gathers the runs of one string, leaving out its phonetic guides. All zeros is ready for use. */
typedef struct {
    DupBuffer text;
    gboolean is_phonetic;
} DupRichText;

/* To be called for the elements inside a string. */
void dup_rich_text_start(DupRichText *rich, DupXml *xml, const char *name);
void dup_rich_text_end(DupRichText *rich, const char *name);

/* Turns each _xHHHH_ into its character, in place. */
void dup_unescape_string(DupBuffer *text);

typedef struct DupStrings DupStrings;

/* The part is read only as far as is needed. `part` is NULL for a workbook without one. */
DupStrings *dup_strings_open(const DupZip *zip, const char *part, GError **error);
void dup_strings_free(DupStrings *strings);

/* Appends a string as a cell of comma-separated text. If there is no such string, fails without
 * setting the error. */
gboolean dup_strings_append(DupStrings *strings, guint64 index, DupBuffer *out, GError **error);

/* Reads the rest of the part, since only its end shows whether it is intact. */
gboolean dup_strings_verify(DupStrings *strings, GCancellable *cancellable, GError **error);
