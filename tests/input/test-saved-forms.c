/* One table, saved in every ordinary way, gives the same flags with no options. */
#include "check/check.h"
#include "packing.h"
#include "support/files.h"

#include <sqlite3.h>

#define COLUMNS 3
#define FLAGS "0001001"

static const char *const table[][COLUMNS] = {
    {"Order ID", "Customer", "Amount"},
    {"A1001", "Müller, Jörg", "1,5"},
    {"A1002", "the \"Café\"; by the\nbridge", "20"},
    {"A1001", "Müller", "3,25"},
    {"A1001", "Müller, Jörg", "4"},
    {"01002", "Ann|Bob", ""},
    {"1002", "Ann|Bob", "6"},
    {"A1002", "the \"Café\"; by the\nbridge", "7"},
};

static const char *const titles[] = {
    "",
    "Orders for March@",
    "Orders$$@$$@",
    "# made by the shop, nightly@# page 1@",
    "Account:$12@From:$2020-03-01@@",
    "```csv@",
    "sep=$@",
};
static const char *const line_ends[] = {"\n", "\r\n", "\r"};
static const char *const encodings[] = {"UTF-8", "WINDOWS-1252", "UTF-16LE", "UTF-16BE"};
static const char *const filters[] = {"gzip", "zstd", "bzip2", "xz"};

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

typedef struct {
    DupSink sink;
    GString *flags;
} Flags;

static gboolean take_flags(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                           GError **error)
{
    for (gsize i = 0; i < verdicts->chunk->scan.row_count; i++)
        g_string_append_c(((Flags *)sink)->flags, verdicts->marks[i] & DUP_MARK_REPEAT ? '1' : '0');
    return TRUE;
}

static void assert_flags(const char *path)
{
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    Flags flags = {{.commit = take_flags}, found};
    g_autoptr(DupSettings) settings = dup_settings_new();
    settings->keys = g_strsplit("order_id customer", " ", -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSummary) summary =
        dup_check_run(&(DupCheck){input, settings, {&flags.sink}}, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(found->str, ==, FLAGS);
    g_assert_cmpuint(summary->irregular_rows, ==, 0);
}

static void append_cell(GString *text, const char *value, const char *delimiter, gboolean quote)
{
    g_autoptr(GString) cell = g_string_new(value);
    g_string_replace(cell, "\"", "\"\"", 0);
    quote |= strpbrk(value, "\"\n") || strstr(value, delimiter);
    g_string_append_printf(text, quote ? "\"%s\"" : "%s", cell->str);
}

static GString *write_text(GRand *random, gboolean has_mark)
{
    static const char *const delimiters[] = {",", ";", "\t", "|"};
    const char *delimiter = PICK(random, delimiters), *line_end = PICK(random, line_ends);
    GString *text = g_string_new(PICK(random, titles));
    g_string_replace(text, "$", delimiter, 0);
    g_string_replace(text, "@", line_end, 0);
    g_string_prepend(text, has_mark ? "\xEF\xBB\xBF" : "");

    gboolean quote = g_rand_boolean(random), spaced = g_rand_boolean(random);
    gboolean upper = g_rand_boolean(random), mixed = g_rand_boolean(random);
    for (gsize row = 0; row < G_N_ELEMENTS(table); row++) {
        for (gsize i = 0; i < COLUMNS; i++) {
            g_autofree char *name = g_ascii_strup(table[0][i], -1);
            if (i > 0)
                g_string_append_printf(text, "%s%s", delimiter, spaced ? " " : "");
            append_cell(text, row == 0 && upper ? name : table[row][i], delimiter, quote);
        }
        if (row + 1 < G_N_ELEMENTS(table) || g_rand_boolean(random))
            g_string_append(text, mixed ? PICK(random, line_ends) : line_end);
        if (row + 1 < G_N_ELEMENTS(table) && g_rand_int_range(random, 0, 8) == 0)
            g_string_append_printf(text, "%s%s", g_rand_boolean(random) ? delimiter : "", line_end);
    }
    return text;
}

static void test_text(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 1000; round++) {
        const char *encoding = PICK(random, encodings);
        g_autoptr(GString) text = write_text(random, encoding[0] == 'U' && g_rand_boolean(random));
        gsize size;
        g_autofree char *bytes = g_convert(text->str, -1, encoding, "UTF-8", NULL, &size, NULL);
        g_autofree char *path = test_write_bytes(
            "table", round % 10 == 0 ? test_compress(PICK(random, filters), bytes, size)
                     : round % 10 == 1
                         ? test_zip((TestFile[]){{"a.csv", bytes, size}, {NULL}}, TRUE)
                         : g_bytes_new(bytes, size));
        assert_flags(path);
    }
}

static void test_workbook_form(void)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (gsize row = 0; row < G_N_ELEMENTS(table); row++) {
        g_string_append(rows, "<row>");
        for (gsize i = 0; i < COLUMNS; i++)
            g_string_append_printf(rows, "<c t='inlineStr'><is><t>%s</t></is></c>", table[row][i]);
        g_string_append(rows, "</row>");
    }
    g_autofree char *path =
        test_write_bytes("table", test_workbook(&(TestWorkbook){.rows = rows->str}, TRUE));
    assert_flags(path);
}

static void test_database_form(void)
{
    g_autofree char *path = test_path("table");
    sqlite3 *database;
    g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
    for (gsize row = 0; row < G_N_ELEMENTS(table); row++) {
        char *sql = sqlite3_mprintf(row == 0 ? "CREATE TABLE t(%Q, %Q, %Q)"
                                             : "INSERT INTO t VALUES (%Q, %Q, %Q)",
                                    table[row][0], table[row][1], table[row][2]);
        g_assert_cmpint(sqlite3_exec(database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
        sqlite3_free(sql);
    }
    sqlite3_close(database);
    assert_flags(path);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/saved-forms/text", test_text);
    g_test_add_func("/saved-forms/workbook", test_workbook_form);
    g_test_add_func("/saved-forms/database", test_database_form);
    return g_test_run();
}
