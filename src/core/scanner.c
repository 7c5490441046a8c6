/* Runs a kernel over the text, then builds rows from the separators that it located. */
#include "core/scanner.h"

#include "core/cell.h"
#include "core/kernel.h"

/* Lists are reserved for the worst case one slice at a time, which keeps that case small. */
#define SLICE 16384

static uint32_t *reserve_list(DupBuffer *list, size_t count)
{
    list->size = count * sizeof(uint32_t);
    if (!dup_buffer_reserve(list, (SLICE + 64) * sizeof(uint32_t)))
        return NULL;
    return (uint32_t *)(void *)list->data;
}

static size_t cells_in_open_row(const DupLocator *found)
{
    size_t closed = found->row_count ? found->row_ends[found->row_count - 1] + 1 : 0;
    return found->cell_count - closed;
}

static DupScanStatus locate_all(DupScan *scan, DupLocator *found)
{
    const DupKernel *kernel = scan->kernel ? scan->kernel : dup_kernel_get(0);
    uint64_t *words = dup_buffer_array(&scan->store.special, found->size / 64 + 3, sizeof *words);
    if (!words)
        return DUP_SCAN_NO_MEMORY;
    words[0] = 0;
    found->special = words + 1;

    for (size_t from = 0; from <= found->size; from += SLICE) {
        found->cell_ends = reserve_list(&scan->store.cell_ends, found->cell_count);
        found->row_ends = reserve_list(&scan->store.row_ends, found->row_count);
        found->texts_after_quotes =
            reserve_list(&scan->store.texts_after_quotes, found->texts_after_quotes_count);
        if (!found->cell_ends || !found->row_ends || !found->texts_after_quotes)
            return DUP_SCAN_NO_MEMORY;
        kernel->locate(found, from, from + SLICE);
        if (cells_in_open_row(found) >= DUP_MAX_COLUMNS)
            return DUP_SCAN_TOO_MANY_COLUMNS;
    }
    return DUP_SCAN_OK;
}

/* Ends a last row that has no line end, or holds back one whose CR may yet get its LF. */
static void settle_final_row(DupLocator *found, bool last)
{
    if (found->size == 0 || found->carry.inside)
        return;
    char final = found->text[found->size - 1];
    if (last && final != '\n' && final != '\r') {
        found->row_ends[found->row_count++] = found->cell_count;
        found->cell_ends[found->cell_count++] = found->size;
    } else if (!last && final == '\r') {
        found->row_count--;
    }
}

static bool cell_is_empty(DupDialect dialect, DupText cell)
{
    cell = dup_text_trim(cell);
    if (dialect.quotes && cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"')
        cell = dup_text_trim((DupText){cell.data + 1, cell.size - 2});
    return cell.size == 0;
}

size_t dup_scan_row_width(const DupScan *scan, const DupRow *row, size_t columns)
{
    size_t width = row->cell_count;
    while (width > columns && cell_is_empty(scan->dialect, dup_scan_cell(scan, row, width - 1)))
        width--;
    return width;
}

static inline bool row_has_text(const DupScan *scan, const DupRow *row, char delimiter)
{
    /* Blanks and line ends sort below the quote, so one byte settles nearly every row. */
    const char *first = scan->text + row->start;
    first += *first == '"';
    return ((unsigned char)*first > '"' && *first != delimiter) ||
           dup_scan_row_width(scan, row, 0) > 0;
}

static DupScanStatus list_rows(DupScan *scan, const DupLocator *found, DupRow *rows)
{
    const char *text = found->text;
    const uint32_t *cell_ends = found->cell_ends;
    const uint32_t *row_ends = found->row_ends;
    const char delimiter = found->dialect.delimiter;
    DupScanStatus status = DUP_SCAN_OK;
    DupRow *row = rows;
    uint32_t start = 0;
    uint32_t first_cell = 0;
    size_t done = 0;
    for (size_t count = found->row_count; done < count; done++) {
        uint32_t end = cell_ends[row_ends[done]];
        uint32_t cells = row_ends[done] + 1 - first_cell;
        if (end - start > DUP_MAX_ROW_BYTES || cells > DUP_MAX_COLUMNS) {
            status = cells > DUP_MAX_COLUMNS ? DUP_SCAN_TOO_MANY_COLUMNS : DUP_SCAN_ROW_TOO_LONG;
            break;
        }
        *row = (DupRow){.start = start, .end = end, .first_cell = first_cell, .cell_count = cells};
        row += row_has_text(scan, row, delimiter);
        start = end + 1 + (text[end] == '\r' && text[end + 1] == '\n');
        first_cell += cells;
    }
    scan->row_count = (size_t)(row - rows);
    scan->empty_rows = done - scan->row_count;
    scan->consumed = start < found->size ? start : found->size;
    return status;
}

static size_t cell_start(const DupLocator *found, size_t cell)
{
    size_t start = cell ? found->cell_ends[cell - 1] + 1 : 0;
    return start + (start > 0 && found->text[start] == '\n' && found->text[start - 1] == '\r');
}

static bool has_line_end(const char *text, size_t size)
{
    return memchr(text, '\n', size) || memchr(text, '\r', size);
}

/* Text after a closing quote, in a cell of several lines, is the sign of two stray quotes that have
 * swallowed the rows between them. Ends the list of rows before the first such cell. */
static bool find_broken_quote(DupScan *scan, DupLocator *found)
{
    size_t cell = 0;
    for (size_t i = 0; i < found->texts_after_quotes_count; i++) {
        size_t at = found->texts_after_quotes[i];
        while (cell < found->cell_count && found->cell_ends[cell] < at)
            cell++;
        size_t start = cell_start(found, cell);
        if (!has_line_end(found->text + start, at - start))
            continue;
        while (found->row_count > 0 && found->row_ends[found->row_count - 1] >= cell)
            found->row_count--;
        scan->fault = start;
        return true;
    }
    return false;
}

static void mark_texts_after_quotes(const DupLocator *found, DupRow *rows, size_t count)
{
    size_t row = 0;
    for (size_t i = 0; i < found->texts_after_quotes_count; i++) {
        while (row < count && rows[row].end < found->texts_after_quotes[i])
            row++;
        if (row < count)
            rows[row].text_after_quote = true;
    }
}

static DupScanStatus judge_open_row(DupScan *scan, const DupLocator *found, bool last)
{
    /* One byte of grace is for a CR that is being held back. */
    bool too_long = found->size - scan->consumed > DUP_MAX_ROW_BYTES + 1;
    if (found->carry.inside && (last || too_long)) {
        scan->fault = cell_start(found, found->cell_count);
        return DUP_SCAN_UNCLOSED_QUOTE;
    }
    return too_long ? DUP_SCAN_ROW_TOO_LONG : DUP_SCAN_OK;
}

DupScanStatus dup_scan(DupScan *scan, DupDialect dialect, DupText text, bool last)
{
    *scan = (DupScan){
        .kernel = scan->kernel, .dialect = dialect, .text = text.data, .store = scan->store};
    if (text.size == 0)
        return DUP_SCAN_OK;
    DupLocator found = {.text = text.data,
                        .size = text.size,
                        .dialect = dialect,
                        .carry = {.after_edge = 1, .after_separator = 1}};
    DupScanStatus located = locate_all(scan, &found);
    DupRow *rows = dup_buffer_array(&scan->store.rows, found.row_count + 1, sizeof *rows);
    if (located == DUP_SCAN_NO_MEMORY || !rows)
        return DUP_SCAN_NO_MEMORY;
    if (located == DUP_SCAN_OK)
        settle_final_row(&found, last);
    scan->rows = rows;
    scan->cell_ends = found.cell_ends;
    scan->special = (const uint8_t *)found.special;
    scan->has_non_ascii = found.non_ascii != 0;

    bool broken = find_broken_quote(scan, &found);
    DupScanStatus status = list_rows(scan, &found, rows);
    mark_texts_after_quotes(&found, rows, scan->row_count);
    if (status == DUP_SCAN_OK && broken) {
        status = DUP_SCAN_BROKEN_QUOTE;
    } else {
        scan->fault = scan->consumed;
        if (status == DUP_SCAN_OK)
            status = located != DUP_SCAN_OK ? located : judge_open_row(scan, &found, last);
    }

    DupText rest = {text.data + scan->consumed, text.size - scan->consumed};
    scan->lines = status == DUP_SCAN_OK && rest.size < scan->consumed
                      ? found.lines - dup_count_line_ends(rest)
                      : dup_count_line_ends((DupText){text.data, scan->consumed});
    return status;
}

void dup_scan_clear(DupScan *scan)
{
    dup_buffer_clear(&scan->store.rows);
    dup_buffer_clear(&scan->store.cell_ends);
    dup_buffer_clear(&scan->store.row_ends);
    dup_buffer_clear(&scan->store.special);
    dup_buffer_clear(&scan->store.texts_after_quotes);
    *scan = (DupScan){0};
}
