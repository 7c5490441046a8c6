/* Any bytes either fail to open or give a layout that is true to them. The first byte chooses the
 * options. */
#include "input/columns.h"
#include "target.h"

static void check_against_text(DupInput *input, DupText text)
{
    const DupLayout *layout = dup_input_layout(input);
    g_assert_cmpuint(layout->data_offset, <=, text.size);
    DupText above = {text.data, layout->data_offset};
    g_assert_cmpuint(layout->data_line, ==, 1 + dup_count_line_ends(above));
    if (!layout->header)
        return;
    gsize size;
    const char *header = g_bytes_get_data(layout->header, &size);
    g_assert_nonnull(memmem(above.data, above.size, header, size));
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    static const DupReadOptions choices[8] = {
        [3] = {.no_header = TRUE},
        [4] = {.no_quotes = TRUE},
        [5] = {.has_skip_lines = TRUE, .skip_lines = 2},
        [6] = {.delimiter = '|', .encoding = "Shift_JIS"},
        [7] = {.encoding = "UTF-16"},
    };
    if (size < 1)
        return 0;
    g_autoptr(DupInput) input = fuzz_open(data + 1, size - 1, &choices[data[0] % 8]);
    if (!input)
        return 0;
    const DupLayout *layout = dup_input_layout(input);
    fuzz_check_layout(layout);
    if (!dup_input_is_stream(input)) {
        check_against_text(input, (DupText){(const char *)data + 1, size - 1});
        g_assert_cmpuint(dup_input_estimate_rows(input), <=, size);
    }
    for (guint i = 0, found = 0; i < MIN(layout->column_count, 3); i++) {
        g_autofree char *name = dup_columns_name(layout, i);
        g_assert_true(dup_columns_find(layout, name, &found, NULL));
        g_assert_cmpuint(found, ==, i);
    }
    return 0;
}
