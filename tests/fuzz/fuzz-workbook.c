/* A workbook either fails or gives well-formed UTF-8 rows. The input is the XML of its rows,
 * strings, styles and sheet list, with a backquote between them. */
#include "packing.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_auto(GStrv) pieces = g_strsplit(text, "`", 4);
    const char *parts[4] = {NULL};
    memcpy((void *)parts, (void *)pieces, g_strv_length(pieces) * sizeof *parts);
    TestWorkbook workbook = {
        .rows = parts[0], .strings = parts[1], .styles = parts[2], .book = parts[3]};
    g_autoptr(GBytes) file = test_workbook(&workbook, FALSE);

    g_autoptr(DupInput) input =
        fuzz_open(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
    if (!input)
        return 0;
    fuzz_check_layout(dup_input_layout(input));
    g_autoptr(GString) rows = test_read_rows(input, 4096, NULL);
    if (!rows)
        return 0;

    g_auto(DupBuffer) padded = {0};
    g_auto(DupScan) scan = {0};
    g_assert_true(dup_buffer_append(&padded, rows->str, rows->len));
    g_assert_cmpint(dup_scan(&scan, (DupDialect){',', true}, dup_buffer_text(&padded), true), ==,
                    DUP_SCAN_OK);
    for (gsize i = 0; i < scan.row_count; i++)
        g_assert_false(scan.rows[i].text_after_quote);
    for (const char *at = rows->str; at < rows->str + rows->len; at += strlen(at) + 1)
        g_assert_true(g_utf8_validate(at, -1, NULL));
    return 0;
}
