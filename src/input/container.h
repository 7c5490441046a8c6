/* Gets at the text in a file, whatever holds it. Files are told by their content, not their name.
 */
#pragma once

#include "input/input.h"
#include "input/source.h"

typedef struct {
    DupSource *source;
    DupFormat format;
    char *table; /* as for dup_input_table() and dup_input_tables() */
    GStrv tables;
} DupContents;

typedef struct {
    const char *path; /* NULL for standard input */
    int fd;
    gboolean is_regular;
    guint64 size;
} DupFile;

/* Fills `contents`, which the caller frees even after a failure. Its source borrows the file's
 * descriptor, and has been looked at. `table` may be NULL. */
gboolean dup_container_open(const DupFile *file, const char *table, DupContents *contents,
                            GCancellable *cancellable, GError **error);
