/* Reads cells as a check compares them by default, a column of some rows at a time. */
#pragma once

#include "check/pass.h"

/* For one thread. */
typedef struct DupValueReader DupValueReader;

DupValueReader *dup_value_reader_new(void);
void dup_value_reader_free(DupValueReader *reader);

/* Fills `values`, which are padded and last until the next call. FALSE means out of memory. Sets
 * `*ascii` if they are known to hold only ASCII. */
gboolean dup_value_reader_read(DupValueReader *reader, const DupChunk *chunk, const DupRow *rows,
                               gsize count, guint column, DupText *values, gboolean *ascii);
