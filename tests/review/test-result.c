/* Results and their groups against the naive model. */
#include "table.h"

#include "review/conflicts.h"

#define ROWS 6000

static gboolean is(DupResult *result, DupRowKind kind, guint64 row)
{
    return dup_row_set_has(dup_result_rows(result, kind), row);
}

static void test_flags(gconstpointer options)
{
    g_autoptr(Table) table = table_new("table.csv", 1, ROWS);
    g_autoptr(DupResult) result = table_check(table->path, options);
    gboolean keeps_last = dup_result_settings(result)->keep == DUP_KEEP_LAST;
    gboolean skips_blanks = dup_result_settings(result)->blank_keys == DUP_BLANK_DISTINCT;
    g_autofree guint64 *first_rows = table_first_rows(table);
    g_autofree guint64 *last_rows = g_new(guint64, ROWS);
    for (guint64 row = 0; row < ROWS; row++) {
        if (skips_blanks && !*table_value(table, row, 0))
            first_rows[row] = row;
        last_rows[first_rows[row]] = row;
    }

    guint64 grouped = 0;
    for (guint64 row = 0; row < ROWS; row++) {
        guint64 first = first_rows[row];
        guint64 original = keeps_last ? last_rows[first] : first;
        gboolean is_grouped = last_rows[first] != first;
        grouped += is_grouped;
        g_assert_cmpint(is(result, DUP_KIND_REPEAT, row), ==, row != original);
        g_assert_cmpint(is(result, DUP_KIND_GROUPED, row), ==, is_grouped);
        g_assert_cmpint(is(result, DUP_KIND_BLANK, row), ==, !*table_value(table, row, 0));
        g_assert_cmpint(is(result, DUP_KIND_IRREGULAR, row), ==,
                        g_strv_length(table->rows->pdata[row]) != TABLE_COLUMNS);
        g_assert_cmpuint(dup_result_leader(result, row), ==, is_grouped ? first : DUP_NO_ROW);
        if (is_grouped)
            g_assert_cmpuint(dup_result_original(result, first), ==, original);
    }
    g_assert_cmpuint(dup_result_grouped_rows(result), ==, grouped);
}

static void test_unconfirmed_bloom(void)
{
    g_autoptr(Table) table = table_new("table.csv", 2, ROWS);
    g_autoptr(DupResult) result =
        table_check(table->path, "--key=key --partition=site --mode=bloom --fp-rate=0.3");
    g_autofree guint64 *first_rows = table_first_rows(table);
    for (guint64 row = 0; row < ROWS; row++) {
        g_assert_true(first_rows[row] == row || is(result, DUP_KIND_REPEAT, row));
        g_assert_cmpuint(dup_result_leader(result, row), ==, DUP_NO_ROW);
    }
    g_autoptr(DupGroups) groups = dup_groups_new(result, NULL, NULL);
    g_assert_cmpuint(dup_groups_count(groups), ==, 0);
}

static void test_earlier_file(gconstpointer keep)
{
    g_autofree char *earlier = test_write("earlier.csv", "id,n\nold,0\nonce,0\n", -1);
    g_autofree char *path =
        test_write("table.csv", "id,n\nold,1\nnew,2\nold,3\nnew,4\nonce,5\n", -1);
    g_autofree char *options =
        g_strdup_printf("--key=id --keep=%s --against=%s", (const char *)keep, earlier);
    g_autoptr(DupResult) result = table_check(path, options);
    for (guint64 row = 0; row <= 4; row += 2) {
        g_assert_true(is(result, DUP_KIND_REPEAT, row));
        g_assert_cmpuint(dup_result_leader(result, row), ==, DUP_NO_ROW);
    }
    g_assert_cmpuint(dup_result_original(result, 1), ==, g_str_equal(keep, "last") ? 3 : 1);

    g_autoptr(DupGroups) groups = dup_groups_new(result, NULL, NULL);
    const guint64 rows[] = {1, 3};
    g_assert_cmpuint(dup_groups_count(groups), ==, 1);
    DupGroup group = dup_groups_get(groups, 0);
    g_assert_cmpmem(group.rows, group.size * sizeof *rows, rows, sizeof rows);
}

static gboolean rows_differ(const Table *table, guint64 one, guint64 other)
{
    for (guint column = 0; column <= TABLE_COLUMNS; column++)
        if (!g_str_equal(table_value(table, one, column), table_value(table, other, column)))
            return TRUE;
    return FALSE;
}

static void test_groups(void)
{
    g_autoptr(Table) table = table_new("table.csv", 3, ROWS);
    g_autoptr(DupResult) result = table_check(table->path, "--key=key --partition=site");
    g_autofree guint64 *first_rows = table_first_rows(table);
    g_autoptr(DupGroups) groups = dup_groups_new(result, NULL, NULL);
    g_autoptr(DupRowSet) conflicts = dup_conflicts_run(groups, NULL, NULL);
    g_autoptr(DupRowSet) conflict_lines = dup_groups_select_lines(groups, conflicts, TRUE, NULL);
    g_assert_cmpuint(dup_groups_count(groups), ==, dup_result_summary(result)->groups);
    g_assert_cmpuint(dup_row_set_count(conflicts), >, 0);
    g_assert_cmpuint(dup_row_set_count(conflicts), <, dup_groups_count(groups));

    guint64 line = 0;
    for (guint64 number = 0; number < dup_groups_count(groups); number++) {
        DupGroup group = dup_groups_get(groups, number);
        DupGroup before = dup_groups_get(groups, MAX(number, 1) - 1);
        g_assert_true(before.size > group.size ||
                      (before.size == group.size && before.rows[0] <= group.rows[0]));
        g_assert_cmpuint(dup_groups_heading_line(groups, number), ==, line++);

        guint64 size = 0;
        gboolean differ = FALSE;
        for (guint64 row = 0; row < ROWS; row++) {
            if (first_rows[row] != group.rows[0])
                continue;
            g_assert_cmpuint(group.rows[size++], ==, row);
            g_assert_cmpuint(dup_groups_row_line(groups, row), ==, line);
            g_assert_cmpuint(dup_groups_find_line(groups, line++), ==, number);
            differ |= rows_differ(table, row, group.rows[0]);
        }
        g_assert_cmpuint(group.size, ==, size);
        g_assert_cmpint(dup_row_set_has(conflicts, number), ==, differ);
        g_assert_cmpint(dup_row_set_has(conflict_lines, line - 1), ==, differ);
    }
}

static void test_ignored_difference_is_a_conflict(void)
{
    g_autofree char *path = test_write("table.csv", "a,b\nx,1\nX,1\ny,2\n\" y\",2\n", -1);
    g_autoptr(DupResult) result = table_check(path, "--ignore=case");
    g_autoptr(DupGroups) groups = dup_groups_new(result, NULL, NULL);
    g_autoptr(DupRowSet) conflicts = dup_conflicts_run(groups, NULL, NULL);
    g_assert_cmpuint(dup_groups_count(groups), ==, 2);
    g_assert_true(dup_row_set_has(conflicts, 0));
    g_assert_false(dup_row_set_has(conflicts, 1));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
#define KEYS "--key=key --partition=site"
    g_test_add_data_func("/result/keep-first", KEYS, test_flags);
    g_test_add_data_func("/result/keep-last", KEYS " --keep=last", test_flags);
    g_test_add_data_func("/result/blanks-distinct", KEYS " --blank-keys=distinct", test_flags);
    g_test_add_data_func("/result/bloom-confirmed", KEYS " --mode=bloom --fp-rate=0.3 --confirm",
                         test_flags);
    g_test_add_func("/result/bloom-unconfirmed", test_unconfirmed_bloom);
    g_test_add_data_func("/result/earlier-file/keep-first", "first", test_earlier_file);
    g_test_add_data_func("/result/earlier-file/keep-last", "last", test_earlier_file);
    g_test_add_func("/groups/against-model", test_groups);
    g_test_add_func("/groups/ignored-difference", test_ignored_difference_is_a_conflict);
    return g_test_run();
}
