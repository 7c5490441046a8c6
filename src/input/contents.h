/* What a file turns out to hold. */
#pragma once

#include "input/input.h"
#include "input/source.h"

typedef struct {
    const char *path; /* NULL for standard input */
    int fd;
    gboolean is_regular;
    guint64 size;
} DupFile;

/* All zeros is empty. */
typedef struct {
    DupSource *source;
    gboolean is_unpacked; /* the source gives other bytes than the file's */
    DupFormat format;
    guint64 rows; /* 0 if unknown */
    char *table;  /* as for dup_input_table() and dup_input_tables() */
    GStrv tables;
    GStrv warnings;
} DupContents;

void dup_contents_clear(DupContents *contents);

/* Sets `table` to the one of `tables` that is `wanted`, or to the only one if that is NULL. */
gboolean dup_contents_choose(DupContents *contents, const char *wanted, guint *index,
                             GError **error);
