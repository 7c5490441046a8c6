/* Reads any row of an indexed table back from its input. A reader is for one thread. */
#pragma once

#include "core/matching.h"
#include "review/row-index.h"

typedef struct {
    DupText value;  /* valid UTF-8, maybe with NULs; trimmed unless the matching is verbatim */
    gboolean cut;   /* the value is longer than this */
    guint64 digest; /* of the whole value; equal for values that are the same without any rule */
} DupCell;

/* One block of memory, for g_free(). */
typedef struct {
    gboolean text_after_quote;
    guint count; /* fewer than the table's columns in a short row, more in a long one */
    DupCell cells[];
} DupRecord;

/* A cell past the end of a short row is empty. */
const DupCell *dup_record_cell(const DupRecord *record, guint column);
gboolean dup_records_differ(const DupRecord *one, const DupRecord *other, guint column);

typedef struct DupRowReader DupRowReader;

DupRowReader *dup_row_reader_new(DupRowIndex *index, gboolean verbatim);
void dup_row_reader_free(DupRowReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupRowReader, dup_row_reader_free)

/* `row` must be below the index's count. Values are cut after about `cell_limit` bytes. It fails
 * with DUP_ERROR_CHANGED rather than give a row of a file that has changed since it was opened. */
DupRecord *dup_row_reader_read(DupRowReader *reader, guint64 row, gsize cell_limit, GError **error);

/* The scanned block that holds the row, until the reader's next call, and the row's place in it. */
const DupScan *dup_row_reader_scan(DupRowReader *reader, guint64 row, gsize *place, GError **error);
