/* Plain files: their encodings, their faults, and how many rows they seem to have. */
#include "core/cell.h"
#include "packing.h"
#include "support/files.h"

#include <json-glib/json-glib.h>
#include <unistd.h>

#define JAPANESE "東京都のポストは、これからも使うことができます"

static char *write_as(const char *text, const char *encoding)
{
    gsize size;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    g_assert_nonnull(bytes);
    return test_write("table.csv", bytes, (gssize)size);
}

static void test_converted(void)
{
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(encodings); i++) {
        const char *text = i % 2 ? "\xEF\xBB\xBFid\tv\r\n😀\t上\r\n" : "id\tv\r\n😀\t上\r\n";
        g_autofree char *path = write_as(text, encodings[i / 2]);
        test_assert_table(path, NULL, "id/v\n😀\t上\r\n");
        g_autoptr(DupInput) input = test_open(path, NULL);
        g_assert_cmpstr(dup_input_file_encoding(input), ==, encodings[i / 2]);
        g_assert_cmpstr(dup_input_text_encoding(input), ==, "UTF-8");
        g_assert_cmpint(dup_input_layout(input)->has_byte_order_mark, ==, i % 2);
    }
}

static void test_named(void)
{
    static const char *const names[][2] = {
        {"UTF-16BE", "utf-16"}, {"IBM037", "cp037"}, {"ISO-2022-JP", "iso-2022-jp"}};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = write_as("id,v\n1,§\n", names[i][0]);
        test_assert_table(path, &(DupReadOptions){.encoding = (char *)names[i][1]}, "id/v\n1,§\n");
        test_assert_refused(path, &(DupReadOptions){.encoding = "nope"}, DUP_ERROR_ENCODING,
                            "nope");
    }
}

/* In Shift JIS, the second byte of ポ is "|". */
static void test_delimiter_inside_a_character(void)
{
    g_autofree char *piped = write_as("名前|v\n" JAPANESE "|1\n" JAPANESE "|2\n", "SHIFT_JIS");
    test_assert_table(piped, NULL, "名前/v\n" JAPANESE "|1\n" JAPANESE "|2\n");

    g_autofree char *commas = write_as("名前,v\n" JAPANESE ",1\n" JAPANESE ",2\n", "SHIFT_JIS");
    g_autoptr(DupInput) input = test_open(commas, NULL);
    g_assert_false(dup_input_is_stream(input));
    g_assert_cmpstr(dup_input_text_encoding(input), ==, "Shift_JIS");
    g_assert_cmpstr(dup_input_layout(input)->columns[0], ==, "名前");

    g_autofree char *list = write_as("名前\n" JAPANESE "\n" JAPANESE "\n", "SHIFT_JIS");
    g_autoptr(DupInput) one_column = test_open(list, NULL);
    g_assert_cmpstrv(dup_input_layout(one_column)->columns, ((const char *[]){"名前", NULL}));
}

static void test_single_bytes_pass_through(void)
{
    g_autofree char *path = test_write("table.csv", "a|b\ncaf\xE9|\xE0\x81\n", -1);
    test_assert_table(path, NULL, "a/b\ncaf\xE9|\xE0\x81\n");
}

static void test_late_encoding(void)
{
    g_autofree char *path = test_write("table.csv", "a,b\n1,2\n", -1);
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpstr(dup_input_file_encoding(input), ==, "UTF-8");
    const char *rows = "3,the caf\xE9 is in the middle of the town\n";
    dup_input_settle_encoding(input, (DupText){rows, strlen(rows)});
    dup_input_settle_encoding(input, (DupText){"é", 2});
    g_assert_cmpstr(dup_input_text_encoding(input), ==, "windows-1252");
}

static void test_refusals(void)
{
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        gssize size;
        DupErrorCode code;
        const char *words;
    } cases[] = {
        {BYTES(""), DUP_ERROR_EMPTY, "empty"},
        {BYTES("\xEF\xBB\xBF\r\n,,\n"), DUP_ERROR_EMPTY, "empty"},
        {BYTES("\xFF\xFE"), DUP_ERROR_EMPTY, "empty"},
        {BYTES("\n\"id,v\n1,2\n"), DUP_ERROR_QUOTE, "line 2"},
        {BYTES("\xFF\xFE"
               "a\0\n\0\0\xD8"
               "b\0"),
         DUP_ERROR_ENCODING, "UTF-16LE"},
        {BYTES("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), DUP_ERROR_NOT_A_TABLE, ".xls"},
        {BYTES("%PDF-1.7\n"), DUP_ERROR_NOT_A_TABLE, "PDF"},
        {BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\6\0\0\0\x1F\x15\xC4\x89"),
         DUP_ERROR_NOT_A_TABLE, "binary"},
        {BYTES("\0\0\0\0\0\0\0\0\0\0\0\0"), DUP_ERROR_NOT_A_TABLE, "binary"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = test_write("table.csv", cases[i].bytes, cases[i].size);
        test_assert_refused(path, NULL, cases[i].code, cases[i].words);
    }
    g_autofree char *missing = test_path("missing.csv");
    test_assert_refused(missing, NULL, DUP_ERROR_READ, "missing.csv");
    g_autofree char *folder = g_path_get_dirname(missing);
    test_assert_refused(folder, NULL, DUP_ERROR_NOT_A_TABLE, "folder");

    g_autoptr(GString) wide = g_string_new("a");
    for (int i = 0; i < DUP_MAX_COLUMNS; i++)
        g_string_append(wide, ",a");
    g_autofree char *path = test_write("wide.csv", wide->str, -1);
    test_assert_refused(path, NULL, DUP_ERROR_LIMIT, "65536");
}

static void test_nuls_are_data(void)
{
    g_autofree char *path = test_write("table.csv", BYTES("a,b\nx\0\0\0\0,1\ny\0\0\0\0,2\n"));
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpstr(dup_input_file_encoding(input), ==, "UTF-8");
    g_assert_cmpuint(dup_input_estimate_rows(input), ==, 2);
}

static void test_shrinking_file(void)
{
    g_autofree char *path = test_write("table.csv", "a,b\n1,2\n3,4\n", -1);
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_true(dup_input_check_unchanged(input, NULL));
    g_assert_cmpint(truncate(path, 8), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_read_rows(input, 100, &error));
    g_assert_error(error, DUP_ERROR, DUP_ERROR_CHANGED);
    g_assert_false(dup_input_check_unchanged(input, NULL));
}

/* The rows grow longer, and have line ends inside them. */
static void test_row_estimate(void)
{
    enum { COUNT = 100000 };
    g_autoptr(GString) text = g_string_new("id,note\n");
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(text, "%d,\"one\ntwo,%0*d\"\n", i, 1 + i / 1000, 0);
    g_autofree char *path = test_write("table.csv", text->str, -1);
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpfloat_with_epsilon((double)dup_input_estimate_rows(input), COUNT, COUNT * 0.03);
}

static void compare_with_json(const char *path, JsonArray *wanted)
{
    g_autoptr(DupInput) input = test_open(path, NULL);
    const DupLayout *layout = dup_input_layout(input);
    g_autoptr(GString) rows = test_read_rows(input, 4096, NULL);
    g_auto(DupBuffer) padded = {0};
    g_auto(DupScan) scan = {0};
    g_assert_true(dup_buffer_append(&padded, rows->str, rows->len));
    g_assert_cmpint(dup_scan(&scan, layout->dialect, dup_buffer_text(&padded), true), ==, 0);
    g_assert_cmpuint(scan.row_count, ==, json_array_get_length(wanted));

    DupCellReader *reader = dup_cell_reader_new(layout->dialect, dup_input_text_encoding(input));
    for (guint row = 0; row < scan.row_count; row++) {
        JsonObject *cells = json_array_get_object_element(wanted, row);
        g_assert_cmpuint(layout->column_count, ==, json_object_get_size(cells));
        for (guint i = 0; i < layout->column_count; i++) {
            DupText value = dup_cell_read(reader, dup_scan_cell(&scan, &scan.rows[row], i));
            const char *text = json_object_get_string_member(cells, layout->columns[i]);
            g_assert_cmpmem(value.data, value.size, text, strlen(text));
        }
    }
    dup_cell_reader_free(reader);
}

static void test_csv_spectrum(void)
{
    g_autofree char *root = test_public_data("csv-spectrum");
    if (!root)
        return;
    g_autofree char *tables = g_build_filename(root, "csvs", NULL);
    g_autoptr(GDir) folder = g_dir_open(tables, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder)); count++) {
        g_autofree char *path = g_build_filename(tables, name, NULL);
        g_autofree char *answer =
            g_strdup_printf("%s/json/%.*s.json", root, (int)strcspn(name, "."), name);
        g_autoptr(JsonParser) parser = json_parser_new();
        g_assert_true(json_parser_load_from_file(parser, answer, NULL));
        compare_with_json(path, json_node_get_array(json_parser_get_root(parser)));
    }
    g_assert_cmpint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/text/converted", test_converted);
    g_test_add_func("/text/named", test_named);
    g_test_add_func("/text/delimiter-inside-a-character", test_delimiter_inside_a_character);
    g_test_add_func("/text/single-bytes-pass-through", test_single_bytes_pass_through);
    g_test_add_func("/text/late-encoding", test_late_encoding);
    g_test_add_func("/text/refusals", test_refusals);
    g_test_add_func("/text/nuls-are-data", test_nuls_are_data);
    g_test_add_func("/text/shrinking-file", test_shrinking_file);
    g_test_add_func("/text/row-estimate", test_row_estimate);
    g_test_add_func("/text/csv-spectrum", test_csv_spectrum);
    return g_test_run();
}
