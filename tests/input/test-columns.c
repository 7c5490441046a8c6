/* Naming columns. */
#include "input/columns.h"
#include "input/error.h"

#define LAYOUT(...)                                                                                \
    (&(DupLayout){.columns = (char *[]){__VA_ARGS__, NULL},                                        \
                  .column_count = G_N_ELEMENTS(((char *[]){__VA_ARGS__}))})

/* The index, or -1 after an error that holds `words`. */
static int find(const DupLayout *layout, const char *name, const char *words)
{
    g_autoptr(GError) error = NULL;
    guint index;
    if (dup_columns_find(layout, name, &index, &error))
        return (int)index;
    g_assert_error(error, DUP_ERROR, DUP_ERROR_COLUMN);
    g_assert_nonnull(strstr(error->message, words));
    return -1;
}

static void test_order_of_rules(void)
{
    const DupLayout *layout = LAYOUT("ID", "id", "Order No", "1", "", "Größe");
    g_assert_cmpint(find(layout, "id", ""), ==, 1);
    g_assert_cmpint(find(layout, "order_no", ""), ==, 2);
    g_assert_cmpint(find(layout, "GRO\xCC\x88SSE", ""), ==, 5);
    g_assert_cmpint(find(layout, "1", ""), ==, 3);
    g_assert_cmpint(find(layout, "5", ""), ==, 4);
    g_assert_cmpint(find(layout, "Id", "column 1 or column 2"), ==, -1);
    const char *const unknown[] = {"", "_", "0", "7", "\xFF"};
    for (gsize i = 0; i < G_N_ELEMENTS(unknown); i++)
        g_assert_cmpint(find(layout, unknown[i], "“Order No”"), ==, -1);
}

static void test_lists(void)
{
    const DupLayout *layout = LAYOUT("a", "b", "c", "a,b");
    g_autoptr(GArray) one = dup_columns_find_all(layout, (const char *[]){"a,b", NULL}, NULL);
    g_assert_cmpmem(one->data, one->len * sizeof(guint), &(guint){3}, sizeof(guint));
    g_autoptr(GArray) two = dup_columns_find_all(layout, (const char *[]){"c, a", "3", NULL}, NULL);
    const guint sorted[] = {0, 2};
    g_assert_cmpmem(two->data, two->len * sizeof(guint), sorted, sizeof sorted);
    g_autoptr(GArray) all = dup_columns_find_all(layout, NULL, NULL);
    g_assert_cmpuint(all->len, ==, 4);
}

static void test_names_lead_back(void)
{
    const DupLayout *layout = LAYOUT("", "1", "x", "x", "01", "y");
    const char *const wanted[] = {"001", "1", "3", "4", "01", "y"};
    for (guint i = 0; i < layout->column_count; i++) {
        g_autofree char *name = dup_columns_name(layout, i);
        g_assert_cmpstr(name, ==, wanted[i]);
        g_assert_cmpint(find(layout, name, ""), ==, i);
    }
}

static void test_matching_two_files(void)
{
    const DupLayout *layout = LAYOUT("Order No", "", "1"), *other = LAYOUT("n", "", "order-no");
    guint index;
    g_assert_true(dup_columns_match(layout, 0, other, &index, NULL));
    g_assert_cmpuint(index, ==, 2);
    g_assert_true(dup_columns_match(layout, 1, other, &index, NULL));
    g_assert_cmpuint(index, ==, 1);
    /* A name that happens to be a number is no place in the other file. */
    g_assert_false(dup_columns_match(layout, 2, other, &index, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/columns/order-of-rules", test_order_of_rules);
    g_test_add_func("/columns/lists", test_lists);
    g_test_add_func("/columns/names-lead-back", test_names_lead_back);
    g_test_add_func("/columns/matching-two-files", test_matching_two_files);
    return g_test_run();
}
