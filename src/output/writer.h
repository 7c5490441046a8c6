/* What the writers of rows share. A writer formats rows on any thread and stores them in file
 * order. Padding can make rows far larger than their text, so they go in slices of bounded size. */
#pragma once

#include "check/check.h"
#include "core/cell.h"
#include "output/destination.h"

/* A slice ends with the row that takes it past this. */
#define DUP_SLICE_BYTES ((size_t)2 << 20)

#define DUP_MAX_ADDED_COLUMNS 3
#define DUP_MAX_DIGITS 20

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupCellReader, dup_cell_reader_free)

typedef struct {
    const DupVerdicts *verdicts;
    const DupScan *scan;
    DupCellReader *reader;
    size_t row; /* the next to format */
    DupBuffer *out;
} DupSlice;

typedef struct DupWriter DupWriter;

typedef struct {
    /* Formats the selected rows for as long as dup_slice_next() gives any. */
    gboolean (*format)(DupWriter *writer, DupSlice *slice, GError **error);
    gboolean (*store)(DupWriter *writer, const DupVerdicts *verdicts, DupText bytes,
                      GError **error);
    gboolean (*finish)(DupWriter *writer, GError **error);
    gboolean (*publish)(DupWriter *writer, GError **error); /* only if there is no destination */
    void (*clear)(DupWriter *writer);
} DupWriterClass;

/* The first member of each writer. */
struct DupWriter {
    DupSink sink;
    const DupWriterClass *class;
    DupInput *input;
    const DupLayout *layout;
    GCancellable *cancellable;
    const char *path;
    DupDestination *destination; /* NULL for a writer that publishes by itself */
    gboolean flags;
    gboolean annotates;
    char *added[DUP_MAX_ADDED_COLUMNS + 1]; /* the names of the columns that we append */
    guint added_count;
    size_t next_rows[DUP_MAX_THREADS];
};

/* A zeroed writer of `size` bytes, with no destination yet. It borrows its arguments. */
gpointer dup_writer_new(const DupWriterClass *class, gsize size, const DupCheck *check,
                        const char *path);
void dup_writer_free(DupWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupWriter, dup_writer_free)

/* Moves to the next selected row. FALSE at the end of the chunk, or when the slice is full. */
static inline gboolean dup_slice_next(DupSlice *slice)
{
    const guint8 *marks = slice->verdicts->marks;
    while (slice->row < slice->scan->row_count && !(marks[slice->row] & DUP_MARK_SELECTED))
        slice->row++;
    return slice->row < slice->scan->row_count && slice->out->size < DUP_SLICE_BYTES;
}

static inline char *dup_put_digits(char *to, guint64 number)
{
    char digits[2 * DUP_MAX_DIGITS] = "";
    char *first = digits + DUP_MAX_DIGITS;
    do {
        *--first = (char)('0' + number % 10);
    } while (number /= 10);
    memcpy(to, first, DUP_MAX_DIGITS);
    return to + (digits + DUP_MAX_DIGITS - first);
}

#define DUP_NO_NUMBER G_MAXUINT64

/* The current row's cells in the added columns, and how many those are. */
static inline guint dup_writer_added_cells(const DupWriter *writer, const DupSlice *slice,
                                           guint64 cells[DUP_MAX_ADDED_COLUMNS])
{
    const DupVerdicts *verdicts = slice->verdicts;
    guint count = 0;
    if (writer->flags)
        cells[count++] = (verdicts->marks[slice->row] & DUP_MARK_REPEAT) != 0;
    if (writer->annotates) {
        cells[count++] = verdicts->first_rows[slice->row] ?: DUP_NO_NUMBER;
        cells[count++] = verdicts->group_sizes[slice->row];
    }
    return count;
}

/* A cell's value as valid UTF-8, or NULL data when memory ran out. */
static inline DupText dup_slice_value(const DupSlice *slice, size_t column)
{
    DupText cell = dup_scan_cell(slice->scan, &slice->scan->rows[slice->row], column);
    return dup_scan_is_plain(slice->scan, cell) ? cell : dup_cell_read(slice->reader, cell);
}
