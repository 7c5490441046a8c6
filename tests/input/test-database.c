/* Reading SQLite tables and views. */
#include "input/number-text.h"
#include "packing.h"
#include "support/files.h"

#include <math.h>
#include <sqlite3.h>

#define COUNT_TO(limit)                                                                            \
    "WITH c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c " limit ") SELECT n FROM c"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)

static sqlite3 *run(const char *path, const char *sql)
{
    sqlite3 *database;
    g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
    sqlite3_busy_timeout(database, 60000);
    sqlite3_exec(database, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
    g_assert_cmpint(sqlite3_exec(database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    return database;
}

static char *make_database(const char *sql)
{
    char *path = test_path("a 100%?#.db");
    sqlite3_close(run(path, sql));
    return path;
}

static void test_values(void)
{
    g_autofree char *path =
        make_database("CREATE TABLE \"a\"\"b\"(\"sep=;\", \"\"); INSERT INTO \"a\"\"b\" VALUES"
                      "(770000000000000001, NULL), (0.1, 0.1 + 0.2), (2.0, 1e300), (x'00FF', x''),"
                      "('=1+1', ' a\"b,\n'), ('007', -5)");
    test_assert_table(path, NULL,
                      "sep=;/2\n770000000000000001,\n0.1,0.30000000000000004\n2.0,1e+300\n"
                      "X'00FF',X''\n=1+1,\" a\"\"b,\n\"\n007,-5\n");
}

static void test_reals_read_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        double scale = pow(10, g_rand_int_range(random, -20, 20));
        double value = i % 2 ? g_rand_double_range(random, -1, 1) * scale
                             : g_rand_int_range(random, -99999, 99999) / scale;
        char text[DUP_NUMBER_BYTES];
        gsize size = dup_real_to_text(value, text);
        g_assert_cmpuint(size, ==, strlen(text));
        g_assert_cmpfloat(g_ascii_strtod(text, NULL), ==, value);
    }
}

static void test_choice(void)
{
    g_autofree char *path = make_database(
        "CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, v); CREATE INDEX i ON t(v);"
        "INSERT INTO t(v) VALUES ('z'), ('a'); CREATE VIEW Last AS SELECT max(v) AS v FROM t");
    test_assert_refused(path, NULL, DUP_ERROR_TABLE, "“t”, “Last”.");
    test_assert_refused(path, &(DupReadOptions){.table = "u"}, DUP_ERROR_TABLE, "“u”");
    test_assert_table(path, &(DupReadOptions){.table = "t"}, "id/v\n1,z\n2,a\n");
    test_assert_table(path, &(DupReadOptions){.table = "last"}, "v\nz\n");
    g_auto(GStrv) tables = dup_input_list_tables(path, NULL, NULL);
    g_assert_cmpstrv(tables, ((const char *[]){"t", "Last", NULL}));
}

static void test_header_is_certain(void)
{
    g_autofree char *path =
        make_database("CREATE TABLE t(\"# a\", b); INSERT INTO t VALUES (1, 2)");
    const DupReadOptions for_text = {.no_header = TRUE, .has_skip_lines = TRUE, .skip_lines = 1};
    test_assert_table(path, &for_text, "# a/b\n1,2\n");
}

static void test_write_ahead_log(void)
{
    g_autofree char *path =
        make_database("PRAGMA journal_mode = WAL; CREATE TABLE t(v); INSERT INTO t VALUES (1)");
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    test_assert_table(path, NULL, "v\n1\n");
    g_assert_false(g_file_test(log, G_FILE_TEST_EXISTS));

    G_GNUC_UNUSED g_autoptr(sqlite3) writer =
        run(path, "INSERT INTO t VALUES (2); BEGIN; INSERT INTO t VALUES (3)");
    test_assert_table(path, NULL, "v\n1\n2\n");
}

static void test_behind_portal(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "doc", "1a2b", NULL);
    g_autofree char *path = g_build_filename(folder, "t.db", NULL);
    g_mkdir_with_parents(folder, 0700);
    sqlite3_close(run(path, "CREATE TABLE t(v); INSERT INTO t VALUES (1)"));
    test_assert_table(path, NULL, "v\n1\n");
    sqlite3_close(run(path, "PRAGMA journal_mode = WAL"));
    test_assert_refused(path, NULL, DUP_ERROR_READ, "sandbox");
}

static void test_kept_table_lets_writers_in(void)
{
    g_autofree char *path = make_database("CREATE TABLE t AS " COUNT_TO("LIMIT 100000"));
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpuint(dup_input_estimate_rows(input), ==, 100000);
    g_assert_true(dup_input_keep(input, NULL));
    sqlite3_close(run(path, "DELETE FROM t"));
    g_autoptr(GString) rows = test_read_rows(input, 4096, NULL);
    g_assert_true(g_str_has_suffix(rows->str, "\n99999\n100000\n"));
}

static void test_endless_view_is_cancelled(void)
{
    g_autofree char *path = make_database("CREATE VIEW v AS " COUNT_TO("") " WHERE n < 0");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GThread *thread = test_cancel_soon(cancellable);
    g_assert_null(dup_input_open(path, NULL, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_thread_join(thread);
}

static void test_refusals(void)
{
    g_autofree char *path = make_database("CREATE TABLE t AS " COUNT_TO("LIMIT 5000"));
    gsize size;
    g_autofree char *bytes = test_read(path, &size);
    g_autofree char *cut = test_write("cut.db", bytes, (gssize)size / 2);
    test_assert_refused(cut, NULL, DUP_ERROR_DAMAGED, "cut.db");
    g_autofree char *packed = test_write_bytes("db.gz", test_compress("gzip", bytes, size));
    test_assert_refused(packed, NULL, DUP_ERROR_NOT_A_TABLE, "archive");
    sqlite3_close(run(path, "DROP TABLE t"));
    test_assert_refused(path, NULL, DUP_ERROR_EMPTY, "no table");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/database/values", test_values);
    g_test_add_func("/database/reals-read-back", test_reals_read_back);
    g_test_add_func("/database/choice", test_choice);
    g_test_add_func("/database/header-is-certain", test_header_is_certain);
    g_test_add_func("/database/write-ahead-log", test_write_ahead_log);
    g_test_add_func("/database/behind-portal", test_behind_portal);
    g_test_add_func("/database/kept-table-lets-writers-in", test_kept_table_lets_writers_in);
    g_test_add_func("/database/endless-view-is-cancelled", test_endless_view_is_cancelled);
    g_test_add_func("/database/refusals", test_refusals);
    return g_test_run();
}
