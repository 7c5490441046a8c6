/* Reading rows back, and finding them by text and by partition. */
#include "table.h"

#include "review/partition-rows.h"
#include "review/row-reader.h"
#include "review/search.h"

#include <fcntl.h>
#include <unistd.h>

#define ROWS 6000

static void assert_value(const DupRecord *record, guint column, const char *expected)
{
    DupText value = dup_record_cell(record, column)->value;
    g_assert_cmpmem(value.data, value.size, expected, strlen(expected));
}

static DupRowIndex *index_file(const char *path, guint64 row_limit, GError **error)
{
    g_autoptr(DupInput) input = dup_input_open(path, NULL, NULL, NULL);
    return dup_row_index_run(input, row_limit, NULL, error);
}

static DupRecord *read_row(const char *path, guint64 row, gboolean verbatim, gsize limit)
{
    g_autoptr(DupRowIndex) index = index_file(path, 0, NULL);
    g_autoptr(DupRowReader) reader = dup_row_reader_new(index, verbatim);
    return dup_row_reader_read(reader, row, limit, NULL);
}

static void test_any_row(void)
{
    g_autoptr(Table) table = table_new("table.csv", 4, ROWS);
    g_autoptr(DupResult) result = table_check(table->path, "--key=key");
    g_autoptr(DupRowReader) reader = dup_row_reader_new(dup_result_index(result), FALSE);
    g_assert_cmpuint(dup_row_index_count(dup_result_index(result)), ==, ROWS);
    for (guint64 step = 0; step < ROWS; step++) {
        guint64 row = step * 1237 % ROWS;
        g_autofree DupRecord *record = dup_row_reader_read(reader, row, G_MAXSIZE, NULL);
        g_assert_cmpuint(record->count, ==, g_strv_length(table->rows->pdata[row]));
        for (guint column = 0; column <= TABLE_COLUMNS; column++)
            assert_value(record, column, table_value(table, row, column));
    }
}

static void test_preview_reads_little(void)
{
    g_autoptr(Table) table = table_new("table.csv", 5, 10 * ROWS);
    g_autoptr(DupRowIndex) index = index_file(table->path, 100, NULL);
    g_assert_cmpuint(dup_row_index_count(index), >=, 100);
    g_assert_cmpuint(dup_row_index_count(index), <, 2 * ROWS);
}

static void test_preview_before_a_fault(void)
{
    g_autoptr(GString) text = g_string_new("id,name\n");
    for (guint i = 0; i < 9000; i++)
        g_string_append_printf(text, "%u,a name that takes some room\n", i);
    g_string_append(text, "9000,\"never closed\n9001,x\n");
    g_autofree char *path = test_write("table.csv", text->str, -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(DupRowIndex) index = index_file(path, 10000, &error);
    g_assert_error(error, DUP_ERROR, DUP_ERROR_QUOTE);
    g_assert_cmpuint(dup_row_index_count(index), >, 0);
    g_assert_cmpuint(dup_row_index_count(index), <=, 9000);
}

static void test_long_values(void)
{
    g_autofree char *filler = g_strnfill(100000, 'x');
    g_autofree char *text =
        g_strdup_printf("id,text\n1,\"%sa\"\n2,%sb\n3,%sa\n", filler, filler, filler);
    g_autofree char *path = test_write("table.csv", text, -1);
    g_autofree DupRecord *first = read_row(path, 0, FALSE, 4);
    g_autofree DupRecord *second = read_row(path, 1, FALSE, 4);
    g_autofree DupRecord *third = read_row(path, 2, FALSE, 4);
    assert_value(first, 1, "xxxx");
    g_assert_true(first->cells[1].cut);
    g_assert_false(first->cells[0].cut);
    g_assert_true(dup_records_differ(first, second, 1));
    g_assert_false(dup_records_differ(first, third, 1));
}

static void test_differences_follow_matching(gconstpointer data)
{
    gboolean verbatim = GPOINTER_TO_INT(data);
    g_autofree char *path = test_write("table.csv", "a,b,c\nx,\u00e9,q\nx ,e\u0301,\"q\"\n", -1);
    g_autofree DupRecord *one = read_row(path, 0, verbatim, G_MAXSIZE);
    g_autofree DupRecord *other = read_row(path, 1, verbatim, G_MAXSIZE);
    assert_value(other, 0, verbatim ? "x " : "x");
    g_assert_cmpint(dup_records_differ(one, other, 0), ==, verbatim);
    g_assert_cmpint(dup_records_differ(one, other, 1), ==, verbatim);
    g_assert_false(dup_records_differ(one, other, 2));
}

static void test_legacy_encoding(void)
{
    g_autofree char *path = test_write("table.csv", "id;town\n1;Z\xfcrich\n2;Gen\xe8ve\n", -1);
    g_autoptr(DupResult) result = table_check(path, "--encoding=windows-1252");
    g_autoptr(DupRowReader) reader = dup_row_reader_new(dup_result_index(result), FALSE);
    g_autofree DupRecord *record = dup_row_reader_read(reader, 1, G_MAXSIZE, NULL);
    assert_value(record, 1, "Genève");
    g_autoptr(DupRowSet) found = dup_search_run(dup_result_input(result), "GENÈ", NULL, NULL);
    g_assert_cmpuint(dup_row_set_count(found), ==, 1);
    g_assert_true(dup_row_set_has(found, 1));
}

/* The file is mostly a hole, so it takes no room and need not be read. */
static void test_offset_past_32_bits(void)
{
    static const char far_rows[8 + DUP_PADDING] = "3,c\n4,d\n";
    const guint64 offset = (guint64)5 << 30;
    g_autoptr(Table) table = table_new("table.csv", 10, 10 * ROWS);
    int fd = open(table->path, O_WRONLY);
    g_assert_cmpint(pwrite(fd, far_rows, strlen(far_rows), (off_t)offset), >, 0);
    close(fd);

    g_autoptr(DupInput) input = dup_input_open(table->path, NULL, NULL, NULL);
    g_autoptr(DupRowIndex) index = dup_row_index_new(input);
    DupChunk chunk = {.offset = offset};
    DupText text = {far_rows, strlen(far_rows)};
    g_assert_cmpint(dup_scan(&chunk.scan, dup_input_layout(input)->dialect, text, true), ==,
                    DUP_SCAN_OK);
    g_assert_true(dup_row_index_add(index, &chunk, NULL));
    dup_scan_clear(&chunk.scan);
    g_autoptr(DupRowReader) reader = dup_row_reader_new(index, FALSE);
    g_autofree DupRecord *record = dup_row_reader_read(reader, 1, G_MAXSIZE, NULL);
    assert_value(record, 1, "d");
}

static void test_shrunken_file(void)
{
    g_autoptr(Table) table = table_new("table.csv", 6, ROWS);
    g_autoptr(DupRowIndex) index = index_file(table->path, 0, NULL);
    g_autoptr(DupRowReader) reader = dup_row_reader_new(index, FALSE);
    g_assert_cmpint(truncate(table->path, 50000), ==, 0);
    for (guint64 row = 0; row < ROWS; row += ROWS / 4) {
        g_autoptr(GError) error = NULL;
        g_assert_null(dup_row_reader_read(reader, row, G_MAXSIZE, &error));
        g_assert_error(error, DUP_ERROR, DUP_ERROR_CHANGED);
    }
}

static char *fold(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return g_str_to_ascii(folded, "C");
}

static void test_search(void)
{
    static const char *const texts[] = {"k1",   "EAST",   "a,b",    "t,p",     "3\" N",  "\"",
                                        "o\nl", "zur",    "ZÜRICH", "strasse", "Straße", "cafe",
                                        "e",    "absent", ",",      "surplus", "\n"};
    g_autoptr(Table) table = table_new("table.csv", 7, ROWS);
    g_autoptr(DupInput) input = dup_input_open(table->path, NULL, NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(DupRowSet) found = dup_search_run(input, texts[i], NULL, NULL);
        g_autofree char *wanted = fold(texts[i]);
        g_test_message("Searching for “%s”", texts[i]);
        for (guint64 row = 0; row < ROWS; row++) {
            gboolean expected = FALSE;
            for (guint column = 0; column <= TABLE_COLUMNS; column++) {
                g_autofree char *value = fold(table_value(table, row, column));
                expected |= strstr(value, wanted) != NULL;
            }
            g_assert_cmpint(dup_row_set_has(found, row), ==, expected);
        }
    }
}

static void test_cancelled_search(void)
{
    g_autoptr(Table) table = table_new("table.csv", 8, ROWS);
    g_autoptr(DupInput) input = dup_input_open(table->path, NULL, NULL, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_null(dup_search_run(input, "k", cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_partition_rows(void)
{
    g_autoptr(Table) table = table_new("table.csv", 9, ROWS);
    g_autoptr(DupResult) result =
        table_check(table->path, "--key=key --partition=site --ignore=case");
    const DupSummary *summary = dup_result_summary(result);
    g_assert_cmpuint(summary->partition_count, ==, 4);
    for (gsize i = 0; i < summary->partition_count; i++) {
        g_autoptr(DupRowSet) rows = dup_partition_rows_run(result, i, NULL, NULL);
        for (guint64 row = 0; row < ROWS; row++)
            g_assert_cmpint(
                dup_row_set_has(rows, row), ==,
                g_ascii_strcasecmp(table_value(table, row, 1), summary->partitions[i].value) == 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/reading/any-row", test_any_row);
    g_test_add_func("/reading/preview/reads-little", test_preview_reads_little);
    g_test_add_func("/reading/preview/before-a-fault", test_preview_before_a_fault);
    g_test_add_func("/reading/long-values", test_long_values);
    g_test_add_data_func("/reading/differences/default", GINT_TO_POINTER(FALSE),
                         test_differences_follow_matching);
    g_test_add_data_func("/reading/differences/verbatim", GINT_TO_POINTER(TRUE),
                         test_differences_follow_matching);
    g_test_add_func("/reading/legacy-encoding", test_legacy_encoding);
    g_test_add_func("/reading/offset-past-32-bits", test_offset_past_32_bits);
    g_test_add_func("/reading/shrunken-file", test_shrunken_file);
    g_test_add_func("/search/against-model", test_search);
    g_test_add_func("/search/cancelled", test_cancelled_search);
    g_test_add_func("/partition-rows/against-model", test_partition_rows);
    return g_test_run();
}
