#include "core/cell.h"
#include "model.h"

#include <csv.h>

static const DupDialect commas = {',', true};

static void assert_text(DupText text, const GString *wanted)
{
    g_assert_cmpmem(text.data, text.size, wanted->str, wanted->len);
}

/* Junk that looks like syntax follows the text, as the scanner must not read meaning into it. */
static char *pad(DupText text)
{
    char *copy = g_malloc(text.size + DUP_PADDING);
    memcpy(copy, text.data, text.size);
    for (gsize i = 0; i < DUP_PADDING; i++)
        copy[text.size + i] = "\n\", \rx\xc3"[(i + text.size) % 7];
    return copy;
}

static gboolean means_what_it_says(const GString *cell, DupDialect dialect)
{
    for (gsize i = 0; i < cell->len; i++)
        if ((cell->str[i] == '"' && dialect.quotes) || cell->str[i] & 0x80)
            return FALSE;
    return dup_text_trim((DupText){cell->str, cell->len}).size == cell->len;
}

static void compare_row(const DupScan *scan, const DupRow *row, const ModelRow *wanted,
                        DupCellReader *reader)
{
    g_assert_cmpuint(row->start, ==, wanted->start);
    g_assert_cmpuint(row->end, ==, wanted->end);
    g_assert_cmpuint(row->cell_count, ==, wanted->cells->len);
    g_assert_cmpint(row->text_after_quote, ==, wanted->text_after_quote);
    for (guint i = 0; i < row->cell_count; i++) {
        DupText cell = dup_scan_cell(scan, row, i);
        assert_text(cell, wanted->cells->pdata[i]);
        assert_text(dup_cell_unquote(reader, cell), wanted->values->pdata[i]);
        assert_text(dup_cell_read_lossless(reader, cell), wanted->values->pdata[i]);
        g_assert_cmpint(dup_scan_is_plain(scan, cell), ==,
                        means_what_it_says(wanted->cells->pdata[i], scan->dialect));
    }
}

static void compare_with_model(DupDialect dialect, DupText text, gboolean last)
{
    g_auto(Model) model = model_parse(dialect, text, last);
    g_autofree char *padded = pad(text);
    DupCellReader *reader = dup_cell_reader_new(dialect, "UTF-8");
    DupScan scan = {0};
    for (gsize k = 0; (scan.kernel = dup_kernel_get(k)); k++) {
        g_assert_cmpint(dup_scan(&scan, dialect, (DupText){padded, text.size}, last), ==,
                        model.status);
        if (model.status != DUP_SCAN_OK)
            g_assert_cmpuint(scan.fault, ==, model.fault);
        g_assert_cmpuint(scan.consumed, ==, model.consumed);
        g_assert_cmpuint(scan.lines, ==, model.lines);
        g_assert_cmpuint(scan.empty_rows, ==, model.empty_rows);
        g_assert_cmpuint(scan.row_count, ==, model.rows->len);
        for (gsize i = 0; i < scan.row_count; i++)
            compare_row(&scan, &scan.rows[i], model.rows->pdata[i], reader);
    }
    dup_scan_clear(&scan);
    dup_cell_reader_free(reader);
}

static void test_kernels_are_listed(void)
{
    gsize count = 0;
    for (; dup_kernel_get(count); count++)
        g_test_message("kernel: %s", dup_kernel_name(dup_kernel_get(count)));
    g_assert_cmpstr(dup_kernel_name(dup_kernel_get(count - 1)), ==, "plain");
}

/* Each trap is slid across a block's edge, and the text is cut at every offset. */
static void test_edges_everywhere(void)
{
    static const char *const traps[] = {
        "a,\"b\"\"c\",d\r\ne,f\r\n", "3\" nail,\"x\ny\"\n\"\"\"\"\r",
        ",  \"a, b\"  ,c \n , \n",   ",\"big\" box \"s\",2\n\"\",\" \"\n",
        ",\"a\nb\"  c\n1,2\n",       ",\"open\n\r\n\r\r\n",
    };
    for (gsize t = 0; t < G_N_ELEMENTS(traps); t++) {
        for (gsize lead = 36; lead <= 66; lead++) {
            g_autofree char *filler = g_strnfill(lead, 'x');
            g_autofree char *text = g_strconcat(filler, traps[t], NULL);
            for (gsize size = lead; size <= strlen(text); size++) {
                compare_with_model(commas, (DupText){text, size}, TRUE);
                compare_with_model(commas, (DupText){text, size}, FALSE);
            }
        }
    }
}

static void test_random_text(void)
{
    static const char *const pieces[] = {
        "a", "bc", ",",    ",", "\t",      "\n",       "\r\n",       "\r",         " ",
        "é", "\"", "\"\"", ";", ",\"q\",", ",\"\n\",", "0123456789", "          ",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 4000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        int favourite = g_rand_int_range(random, 0, G_N_ELEMENTS(pieces));
        for (int left = g_rand_int_range(random, 0, 120); left > 0; left--) {
            int piece = g_rand_int_range(random, 0, G_N_ELEMENTS(pieces) * 3 / 2);
            g_string_append(text, pieces[piece < (int)G_N_ELEMENTS(pieces) ? piece : favourite]);
        }
        DupDialect dialect = {",,\t;"[round % 4], round % 7 != 0};
        compare_with_model(dialect, (DupText){text->str, text->len}, round % 3 != 0);
    }
}

static GString *well_formed_table(GRand *random, int rows)
{
    GString *text = g_string_new(NULL);
    for (int cell = 0; cell < rows * 3; cell++) {
        char value[40] = "v";
        int size = g_rand_int_range(random, 1, sizeof value);
        gboolean quoted = g_rand_boolean(random);
        for (int i = 1; i < size; i++)
            value[i] = "ab \0z,\"\r\n"[g_rand_int_range(random, 0, quoted ? 9 : 5)];
        DupBuffer written = {0};
        g_assert_true(dup_cell_write(&written, (DupText){value, size}, ','));
        g_string_append_len(text, written.data, (gssize)written.size);
        g_string_append(text, cell % 3 < 2 ? "," : g_rand_boolean(random) ? "\n" : "\r\n");
        dup_buffer_clear(&written);
    }
    return text;
}

static void note_field(void *bytes, size_t size, void *log)
{
    g_string_append_printf(log, "%zu:", size);
    g_string_append_len(log, bytes, (gssize)size);
}

static void note_row(int terminator, void *log)
{
    g_string_append_c(log, '|');
}

static int is_never_space(unsigned char c)
{
    return 0;
}

static void test_agrees_with_libcsv(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = well_formed_table(random, 2000);
    g_autoptr(GString) wanted = g_string_new(NULL);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    csv_set_space_func(&parser, is_never_space);
    g_assert_cmpuint(csv_parse(&parser, text->str, text->len, note_field, note_row, wanted), ==,
                     text->len);
    csv_free(&parser);

    g_autofree char *padded = pad((DupText){text->str, text->len});
    DupCellReader *reader = dup_cell_reader_new(commas, "UTF-8");
    DupScan scan = {0};
    for (gsize k = 0; (scan.kernel = dup_kernel_get(k)); k++) {
        g_assert_cmpint(dup_scan(&scan, commas, (DupText){padded, text->len}, true), ==,
                        DUP_SCAN_OK);
        g_autoptr(GString) log = g_string_new(NULL);
        for (const DupRow *row = scan.rows; row < scan.rows + scan.row_count; row++) {
            for (guint i = 0; i < row->cell_count; i++) {
                DupText value = dup_cell_unquote(reader, dup_scan_cell(&scan, row, i));
                note_field((void *)value.data, value.size, log);
            }
            note_row('\n', log);
        }
        assert_text((DupText){log->str, log->len}, wanted);
    }
    dup_scan_clear(&scan);
    dup_cell_reader_free(reader);
}

static DupScanStatus scan_filled(char byte, gsize size, const char *before)
{
    g_autofree char *text = g_malloc0(size + DUP_PADDING);
    memset(text, byte, size);
    memcpy(text, before, strlen(before) + 1);
    text[strlen(before)] = byte;
    DupScan scan = {0};
    DupScanStatus status = dup_scan(&scan, commas, (DupText){text, size}, true);
    dup_scan_clear(&scan);
    return status;
}

static void test_limits(void)
{
    g_assert_cmpint(scan_filled(',', DUP_MAX_COLUMNS, "a"), ==, DUP_SCAN_OK);
    g_assert_cmpint(scan_filled(',', DUP_MAX_COLUMNS + 1, "a"), ==, DUP_SCAN_TOO_MANY_COLUMNS);
    g_assert_cmpint(scan_filled('x', DUP_MAX_ROW_BYTES, ""), ==, DUP_SCAN_OK);
    g_assert_cmpint(scan_filled('x', DUP_MAX_ROW_BYTES + 1, ""), ==, DUP_SCAN_ROW_TOO_LONG);
}

static void test_guess_of_last_row_end(void)
{
    static const struct {
        const char *whole_rows, *rest;
    } cases[] = {
        {"b\nc,d\n", "e,"},          {"x\",1\r\n", "2,\"three\r\nlin"},
        {"1,3\" nail\n", "2,4\" n"}, {"text\nends\",\"\"\n", "\"a\n\"\"b\"\"\nc"},
        {"a,b\r", "c,d\r"},          {"", "no line end"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(cases[i].whole_rows, cases[i].rest, NULL);
        g_assert_cmpuint(dup_guess_last_row_end(commas, (DupText){text, strlen(text)}), ==,
                         strlen(cases[i].whole_rows));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scanner/kernels-are-listed", test_kernels_are_listed);
    g_test_add_func("/scanner/edges-everywhere", test_edges_everywhere);
    g_test_add_func("/scanner/random-text", test_random_text);
    g_test_add_func("/scanner/agrees-with-libcsv", test_agrees_with_libcsv);
    g_test_add_func("/scanner/limits", test_limits);
    g_test_add_func("/scanner/guess-of-last-row-end", test_guess_of_last_row_end);
    return g_test_run();
}
