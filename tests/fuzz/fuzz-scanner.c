/* Every kernel must agree with the first, and cutting the text in two must not change its rows. The
 * first byte chooses the dialect, and the second the place of the cut. */
#include "core/cell.h"
#include "target.h"

static void note_rows(GString *notes, const DupScan *scan, gsize offset, DupCellReader *reader)
{
    for (gsize index = 0; index < scan->row_count; index++) {
        const DupRow *row = &scan->rows[index];
        g_assert_cmpuint(row->end, <=, scan->consumed);
        gsize facts[] = {offset + row->start, offset + row->end, row->text_after_quote};
        g_string_append_len(notes, (const char *)facts, sizeof facts);
        for (gsize i = 0; i < row->cell_count; i++) {
            DupText cell = dup_scan_cell(scan, row, i);
            DupText value = dup_cell_unquote(reader, cell);
            if (dup_scan_is_plain(scan, cell))
                g_assert_cmpuint(dup_text_trim(value).size, ==, cell.size);
            g_string_append_len(notes, value.data, (gssize)value.size);
            g_string_append_c(notes, '\1');
        }
    }
}

/* The rows, then the status and the counts, of a text that is scanned up to `cut` and then on. */
static GString *scan_in_two(const DupKernel *kernel, DupDialect dialect, DupText text, gsize cut)
{
    GString *notes = g_string_new(NULL);
    DupCellReader *reader = dup_cell_reader_new(dialect, "UTF-8");
    g_auto(DupScan) scan = {.kernel = kernel};
    gsize offset = 0, totals[3] = {DUP_SCAN_OK};
    for (int last = 0; last <= 1 && totals[0] == DUP_SCAN_OK; last++) {
        DupText part = {text.data + offset, (last ? text.size : cut) - offset};
        totals[0] = dup_scan(&scan, dialect, part, last);
        totals[1] += scan.lines;
        totals[2] += scan.empty_rows;
        note_rows(notes, &scan, offset, reader);
        offset += scan.consumed;
    }
    dup_cell_reader_free(reader);
    return g_string_append_len(notes, (const char *)totals, sizeof totals);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    if (size < 2)
        return 0;
    DupDialect dialect = {",;\t|"[data[0] % 4], data[0] % 32 < 28};
    /* Exactly the promised padding, and full of bytes that would matter if they were heeded. */
    g_autofree char *bytes =
        memset(g_malloc(size - 2 + DUP_PADDING), "\"\n"[data[1] % 2], size - 2 + DUP_PADDING);
    DupText text = {memcpy(bytes, data + 2, size - 2), size - 2};

    g_autoptr(GString) wanted = scan_in_two(dup_kernel_get(0), dialect, text, 0);
    for (gsize i = 0; dup_kernel_get(i); i++) {
        g_autoptr(GString) found =
            scan_in_two(dup_kernel_get(i), dialect, text, text.size * data[1] / 255);
        g_assert_true(g_string_equal(found, wanted));
    }
    g_assert_cmpuint(dup_guess_last_row_end(dialect, text), <=, text.size);
    return 0;
}
