/* Rows per byte in evenly spread pieces, times the bytes. The pieces depend on the size alone, so
 * every run gives the same answer. */
#include "input/row-estimate.h"

#include "input/source.h"

#define PIECES 32
#define PIECE_BYTES ((gsize)32 << 10)
#define LEAD_IN_BYTES (PIECE_BYTES / 4)

static double rows_per_byte(DupScan *scan, DupDialect dialect, DupText text, gboolean whole)
{
    if (text.size == 0)
        return 0;
    if (dup_scan(scan, dialect, text, whole) == DUP_SCAN_OK && scan->row_count > 0)
        return (double)scan->row_count / (double)scan->consumed;
    return (double)dup_count_line_ends(text) / (double)text.size;
}

guint64 dup_estimate_rows_from_head(DupDialect dialect, DupText head, guint64 size)
{
    g_auto(DupScan) scan = {0};
    return (guint64)(rows_per_byte(&scan, dialect, head, head.size == size) * (double)size + 0.5);
}

static DupText read_piece(DupBuffer *buffer, int fd, guint64 offset, gsize size)
{
    gssize count = 0;
    if (dup_buffer_reserve(buffer, size))
        count = dup_read_at(fd, offset, buffer->data, size, NULL);
    return (DupText){buffer->data, (gsize)MAX(count, 0)};
}

guint64 dup_estimate_rows_in_file(DupDialect dialect, int fd, guint64 start, guint64 end)
{
    g_auto(DupBuffer) buffer = {0};
    guint64 size = end - start;
    if (size <= PIECES * PIECE_BYTES)
        return dup_estimate_rows_from_head(dialect, read_piece(&buffer, fd, start, size), size);

    g_auto(DupScan) scan = {0};
    guint64 stride = size / PIECES;
    double rows = 0;
    for (guint i = 0; i < PIECES; i++) {
        guint64 offset = start + i * stride + (stride - PIECE_BYTES) / 2;
        DupText piece = read_piece(&buffer, fd, offset, PIECE_BYTES);
        if (piece.size < PIECE_BYTES)
            continue;
        gsize first = dup_guess_last_row_end(dialect, (DupText){piece.data, LEAD_IN_BYTES});
        piece = (DupText){piece.data + first, piece.size - first};
        /* With no row end to start from, the rows are long: their line ends will have to do. */
        rows += (double)stride * (first > 0 ? rows_per_byte(&scan, dialect, piece, FALSE)
                                            : (double)dup_count_line_ends(piece) / PIECE_BYTES);
    }
    return MAX((guint64)rows, 1);
}
