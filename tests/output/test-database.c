/* SQLite output. */
#include "exporting.h"

#include <sqlite3.h>
#include <unistd.h>

static int add_row(void *text, int count, char **values, char **names)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", values[i] ?: "NULL", i + 1 < count ? "|" : "\n");
    return 0;
}

static void assert_query(const char *sql, const char *wanted)
{
    g_autofree char *path = test_path("out.db");
    g_autoptr(GString) found = g_string_new(NULL);
    sqlite3 *database;
    g_assert_cmpint(sqlite3_open(path, &database), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(database, sql, add_row, found, NULL), ==, SQLITE_OK);
    sqlite3_close(database);
    g_assert_cmpstr(found->str, ==, wanted);
}

static void test_text_stays_text(void)
{
    static const char table[] = "id,v\n0300,\"a\"\"\nb\"\n0300,\n3E2,x\0y\n";
    g_free(test_write("in.csv", table, sizeof table - 1));
    test_export(
        (TestExport){.options = "--key=id --annotate --delimiter=,", .to.rows_path = "out.db"});
    assert_query(
        "SELECT quote(id), hex(v), quote(hash_member_flag), first_row, group_size FROM [in]",
        "'0300'|61220A62|0|1|2\n'0300'||1|1|2\n'3E2'|780079|0|3|1\n");
    test_assert_folder(WORDS("in.csv", "out.db"));
}

static void test_other_tables(void)
{
    assert_query("CREATE TABLE kept (n); INSERT INTO kept VALUES (7)", "");
    test_put("in.csv", "id\na\n");
    test_export_fails((TestExport){.to = {.rows_path = "out.db", .table = "KEPT"}}, "already");
    test_export_fails((TestExport){.options = "--key=nope", .to.rows_path = "out.db"}, "nope");
    test_export((TestExport){.to = {.rows_path = "out.db", .table = "x\"; DROP TABLE kept; --"}});
    assert_query("SELECT name FROM sqlite_master; SELECT * FROM kept",
                 "kept\nx\"; DROP TABLE kept; --\n7\n");
}

static void test_column_names(void)
{
    test_put("in.csv", "id,ID,,ID_2,\"a\"\"); --\",column_3,Hash_Member_Flag\n1,2,3,4,5,6,7\n");
    test_export((TestExport){.options = "--skip-lines=0", .to.rows_path = "out.db"});
    assert_query("SELECT name FROM pragma_table_info('in')",
                 "id\ncolumn_2\ncolumn_3_2\nID_2\na\"); --\ncolumn_3\nHash_Member_Flag\n"
                 "hash_member_flag_2\n");
    test_put("in.csv", "a,b\n");
    test_export(
        (TestExport){.options = "--no-header", .to = {.rows_path = "out.db", .table = "t"}});
    assert_query("SELECT column_1, column_2, hash_member_flag FROM t", "a|b|0\n");
}

static void test_many_rows_then_surplus_cells(void)
{
    g_autofree char *rows = test_table(100001, 60000);
    g_autofree char *table = g_strconcat(rows, "last,n,x,\"y,z\",\nshort\n", NULL);
    test_put("in.csv", table);
    test_export((TestExport){.options = "--key=id", .to.rows_path = "out.db"});
    assert_query("PRAGMA integrity_check;"
                 "SELECT count(*), sum(hash_member_flag), count(surplus_cells),"
                 "  sum(id = 'k' || ((rowid - 1) % 60000)) FROM [in];"
                 "SELECT * FROM [in] WHERE rowid > 100001",
                 "ok\n100003|40001|1|100001\nlast|n|0|x,\"y,z\"\nshort||0|NULL\n");
}

static void test_refusals(void)
{
    test_put("in.csv", "id\na\n");
    test_put("out.db", "some notes that are no database\n");
    test_export_fails((TestExport){.to.rows_path = "out.db"}, "not a database");
    test_assert_file("out.db", "some notes that are no database\n");

    g_autoptr(GString) wide = g_string_new("id");
    for (int column = 1; column < 33000; column++)
        g_string_append(wide, ",c");
    test_put("in.csv", wide->str);
    test_export_fails((TestExport){.to.rows_path = "wide.db"}, "33,001 columns");
    test_assert_folder(WORDS("in.csv", "out.db"));
}

static void test_behind_portal(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "doc", "1a2b", NULL);
    g_autofree char *link = test_path("out.db"), *path = g_build_filename(folder, "out.db", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_assert_cmpint(symlink(path, link), ==, 0);
    test_put("in.csv", "id\na\n");
    test_export((TestExport){.to = {.rows_path = "out.db", .table = "first"}});
    test_export_fails((TestExport){.to = {.rows_path = "out.db", .table = "second"}}, "sandbox");
    assert_query("SELECT name FROM sqlite_master", "first\n");
}

static void test_name_like_uri(void)
{
    test_put("in.csv", "id\na\n");
    test_export((TestExport){.to = {.rows_path = "file:o.db", .table = "first"}});
    test_export((TestExport){.to = {.rows_path = "file:o.db", .table = "second"}});
    test_assert_folder(WORDS("in.csv", "file:o.db"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/database/text-stays-text", test_text_stays_text);
    g_test_add_func("/database/other-tables", test_other_tables);
    g_test_add_func("/database/column-names", test_column_names);
    g_test_add_func("/database/many-rows-then-surplus-cells", test_many_rows_then_surplus_cells);
    g_test_add_func("/database/refusals", test_refusals);
    g_test_add_func("/database/behind-portal", test_behind_portal);
    g_test_add_func("/database/name-like-uri", test_name_like_uri);
    return g_test_run();
}
