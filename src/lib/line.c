/* Splits a line with the core's scanner, for engines that hand out lines rather than cells. */
#include "core/cell.h"
#include "lib/error.h"

#include <stdlib.h>

static bool scan_one_row(DupScan *scan, DupDialect dialect, DupText line, DupflagError *error)
{
    switch (dup_scan(scan, dialect, line, true)) {
    case DUP_SCAN_OK:
        return scan->row_count <= 1 ||
               dup_lib_fail(error, DUPFLAG_ERROR_INPUT, "The line holds more than one row.");
    case DUP_SCAN_UNCLOSED_QUOTE:
    case DUP_SCAN_BROKEN_QUOTE:
        return dup_lib_fail(error, DUPFLAG_ERROR_INPUT,
                            "A quote is not closed on its own line. Cells of several lines "
                            "cannot be read a line at a time.");
    case DUP_SCAN_ROW_TOO_LONG:
    case DUP_SCAN_TOO_MANY_COLUMNS:
        return dup_lib_fail(error, DUPFLAG_ERROR_INPUT,
                            "A line has more than %zu MiB or more than %u cells.",
                            DUP_MAX_ROW_BYTES >> 20, DUP_MAX_COLUMNS);
    case DUP_SCAN_NO_MEMORY:
        break;
    }
    return dup_lib_no_memory(error);
}

/* One block holds the cells and then their bytes, which unquoting never makes longer. */
static DupflagCell *unquote_cells(const DupScan *scan, size_t count)
{
    DupCellReader *reader = dup_cell_reader_new(scan->dialect, "UTF-8");
    DupflagCell *cells = reader ? malloc(count * sizeof *cells + scan->consumed + 1) : NULL;
    char *to = cells ? (char *)(cells + count) : NULL;
    for (size_t i = 0; to && i < count; i++) {
        DupText value = dup_cell_unquote(reader, dup_scan_cell(scan, scan->rows, i));
        cells[i] = (DupflagCell){to, value.size};
        to = value.data ? mempcpy(to, value.data, value.size) : NULL;
    }
    dup_cell_reader_free(reader);
    if (to)
        return cells;
    free(cells);
    return NULL;
}

DupflagCell *dupflag_split_line(DupflagCell line, char delimiter, size_t *count,
                                DupflagError *error)
{
    __attribute__((cleanup(dup_buffer_clear))) DupBuffer padded = {0};
    __attribute__((cleanup(dup_scan_clear))) DupScan scan = {0};
    if (delimiter == '"' || delimiter == '\n' || delimiter == '\r' || delimiter == '\0' ||
        (unsigned char)delimiter > 127) {
        dup_lib_fail(error, DUPFLAG_ERROR_ARGUMENT,
                     "The delimiter must be an ASCII character, and not a quote or a line end.");
        return NULL;
    }
    /* This much is enough for the scanner to refuse a line that is too long. */
    size_t size = line.size < 2 * DUP_MAX_ROW_BYTES ? line.size : 2 * DUP_MAX_ROW_BYTES;
    if (!dup_buffer_append(&padded, line.data, size)) {
        dup_lib_no_memory(error);
        return NULL;
    }
    memset(padded.data + size, 0, DUP_PADDING);
    if (!scan_one_row(&scan, (DupDialect){delimiter, true}, dup_buffer_text(&padded), error))
        return NULL;
    *count = scan.row_count ? scan.rows[0].cell_count : 0;
    DupflagCell *cells = unquote_cells(&scan, *count);
    if (!cells)
        dup_lib_no_memory(error);
    return cells;
}
