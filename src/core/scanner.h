/* Locates the rows and cells of delimited text, without copying it.
 *
 * A quote opens a cell only at the cell's start, blanks aside; anywhere else it is a plain
 * character. LF, CRLF and CR all end a row. Rows with no text in any cell are counted, not listed.
 */
#pragma once

#include "core/buffer.h"

#include <stdint.h>

#define DUP_MAX_ROW_BYTES ((size_t)64 << 20)
#define DUP_MAX_COLUMNS 65536

typedef struct {
    char delimiter;
    bool quotes;
} DupDialect;

typedef struct {
    uint32_t start;
    uint32_t end; /* where its line end begins */
    uint32_t first_cell;
    uint32_t cell_count : 31;
    uint32_t text_after_quote : 1;
} DupRow;

typedef enum {
    DUP_SCAN_OK,
    DUP_SCAN_UNCLOSED_QUOTE,
    DUP_SCAN_BROKEN_QUOTE, /* a cell over several lines whose closing quote is followed by text */
    DUP_SCAN_ROW_TOO_LONG,
    DUP_SCAN_TOO_MANY_COLUMNS,
    DUP_SCAN_NO_MEMORY,
} DupScanStatus;

typedef struct DupKernel DupKernel;

/* All zeros is ready for use. Scan again with the same one: its arrays are kept. */
typedef struct {
    const DupKernel *kernel; /* NULL chooses the best for this CPU */

    DupDialect dialect;
    const char *text;
    size_t consumed; /* the bytes of whole rows; the rest belongs to the next scan */
    const DupRow *rows;
    size_t row_count;
    size_t empty_rows;
    size_t lines;       /* line ends in the consumed bytes, those inside cells included */
    size_t fault;       /* after an error, where the quote or the row at fault begins */
    bool has_non_ascii; /* anywhere in the text */
    const uint32_t *cell_ends;
    const uint8_t *special; /* see dup_scan_is_plain() */

    struct {
        DupBuffer rows, cell_ends, row_ends, special, texts_after_quotes;
    } store;
} DupScan;

/* Scans `text`, which starts at a row, is under 2 GiB and has DUP_PADDING readable bytes after it.
 * When `last` is set, the text ends its final row. The rows before an error are still listed. */
DupScanStatus dup_scan(DupScan *scan, DupDialect dialect, DupText text, bool last);
void dup_scan_clear(DupScan *scan);

/* A cell as it is written, with its quotes and blanks. Past the row's last cell it is empty. */
static inline DupText dup_scan_cell(const DupScan *scan, const DupRow *row, size_t column)
{
    if (column >= row->cell_count)
        return (DupText){scan->text + row->end, 0};
    const uint32_t *end = scan->cell_ends + row->first_cell + column;
    uint32_t start = column == 0 ? row->start : end[-1] + 1;
    return (DupText){scan->text + start, *end - start};
}

/* The row's LF, CRLF or CR. Empty for a last row without one. */
static inline DupText dup_scan_line_end(const DupScan *scan, const DupRow *row)
{
    const char *at = scan->text + row->end;
    size_t left = scan->consumed - row->end;
    return (DupText){at, left < 2 ? left : (size_t)1 + (at[0] == '\r' && at[1] == '\n')};
}

/* Whether a stretch of the text means just what it says: it is ASCII, and holds no quote, no quoted
 * delimiter or line end, and no blank at the edge of a value. */
static inline bool dup_scan_is_plain(const DupScan *scan, DupText part)
{
    size_t at = (size_t)(part.data - scan->text);
    for (size_t left = part.size;; left -= 56, at += 56) {
        uint64_t bits;
        memcpy(&bits, scan->special + at / 8, sizeof bits);
        bits >>= at % 8;
        if (left <= 56)
            return (bits & (((uint64_t)1 << left) - 1)) == 0;
        if (bits << 8)
            return false;
    }
}

/* The number of cells, not counting empty ones at the end past the first `columns`. */
size_t dup_scan_row_width(const DupScan *scan, const DupRow *row, size_t columns);

/* Short, long, or with text after a closing quote. */
static inline bool dup_scan_is_irregular(const DupScan *scan, const DupRow *row, size_t columns)
{
    return row->text_after_quote ||
           (row->cell_count != columns && dup_scan_row_width(scan, row, columns) != columns);
}

size_t dup_count_line_ends(DupText text);

/* Where the last whole row of `text` probably ends, judged from its tail alone; 0 if none does. */
size_t dup_guess_last_row_end(DupDialect dialect, DupText text);

/* The kernels that this CPU can run, best first; NULL past the last. */
const DupKernel *dup_kernel_get(size_t index);
const char *dup_kernel_name(const DupKernel *kernel);
