/* Finding the delimiter and the header. */
#include "layout-cases.h"
#include "packing.h"
#include "support/files.h"

static DupInput *open_text(const char *text, const DupReadOptions *options)
{
    g_autofree char *path = test_write("table.csv", text, -1);
    return test_open(path, options);
}

static void test_case(gconstpointer data)
{
    const LayoutCase *wanted = data;
    g_autoptr(DupInput) input = open_text(wanted->text, &wanted->options);
    const DupLayout *layout = dup_input_layout(input);
    g_autofree char *columns = g_strjoinv("/", layout->columns);
    g_assert_cmpstr(columns, ==, wanted->columns);
    g_assert_cmpint((guchar)layout->dialect.delimiter, ==, (guchar)wanted->delimiter);
    g_assert_cmpuint(layout->skipped_lines, ==, wanted->skipped);
    g_assert_cmpuint(g_strv_length(layout->warnings), ==,
                     (wanted->warning != NULL) + (wanted->second_warning != NULL));
    if (wanted->warning)
        g_assert_nonnull(strstr(layout->warnings[0], wanted->warning));
    if (wanted->second_warning)
        g_assert_nonnull(strstr(layout->warnings[1], wanted->second_warning));
}

static void test_long_preamble(void)
{
    static const char *const starts[] = {"# setting", "Setting:", "Gain,"};
    static const char *const ends[] = {", as it was at the start of the run",
                                       " at the start of the run", ""};
    for (gsize kind = 0; kind < G_N_ELEMENTS(starts); kind++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 3000; i++)
            g_string_append_printf(text, "%s %d%s\n", starts[kind], i, ends[kind]);
        g_string_append(text, "day,a,b\n");
        for (int i = 0; i < 400; i++)
            g_string_append(text, LOG);
        g_autoptr(DupInput) input = open_text(text->str, NULL);
        g_assert_cmpuint(dup_input_layout(input)->skipped_lines, ==, 3000);
        g_assert_cmpuint(dup_input_layout(input)->data_line, ==, 3002);
    }
}

static void test_small_table_below_long_preamble(void)
{
    static const char *const tables[] = {"name,city,team\nAnn,Rome,red\nBob,Oslo,blue\n",
                                         "name,amount\nAnn,1\nBob,2\nCy,3\n",
                                         "id,name,amount\n1,Ann,5\n"};
    for (gsize kind = 0; kind < G_N_ELEMENTS(tables); kind++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 250; i++)
            g_string_append_printf(text, "Setting %d: on\n", i);
        g_string_append_printf(text, "\n%s", tables[kind]);
        g_autoptr(DupInput) input = open_text(text->str, NULL);
        g_assert_cmpuint(dup_input_layout(input)->skipped_lines, ==, 251);
    }
}

/* With commas for delimiters, each of these would be a title above rows of numbers. */
static void test_stray_quote_in_table(void)
{
    static const char *const starts[] = {"\"x;y;z\n", "x;y;\"z\n", "# Run 4\nx;y;z\n\"m;m;s\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *text = g_strconcat(starts[i], "1,5;2,5;3\n2,5;3,5;4\n3,5;4,5;5\n", NULL);
        g_autofree char *path = test_write("table.csv", text, -1);
        g_autoptr(GError) error = NULL;
        g_autoptr(DupInput) input = dup_input_open(path, &(DupReadOptions){0}, NULL, &error);
        g_assert_cmpuint(input ? dup_input_layout(input)->skipped_lines : 0, <=,
                         starts[i][0] == '#');
    }
}

/* With commas for delimiters, the quote would be a plain character and the titles a table. */
static void test_no_delimiter_hides_fault(void)
{
    g_autofree char *path = test_write("table.csv",
                                       "Parts, by lot\nCounted in May, June\nid;n\n"
                                       "1;\"5\n2;6\n3;7\n4;8\n5;9\n6;10\n",
                                       -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(DupInput) input = dup_input_open(path, &(DupReadOptions){0}, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpint((guchar)dup_input_layout(input)->dialect.delimiter, ==, ';');
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < layout_case_count; i++) {
        g_autofree char *path = g_strconcat("/layout/", layout_cases[i].name, NULL);
        g_test_add_data_func(path, &layout_cases[i], test_case);
    }
    g_test_add_func("/layout/long-preamble", test_long_preamble);
    g_test_add_func("/layout/small-table-below-long-preamble",
                    test_small_table_below_long_preamble);
    g_test_add_func("/layout/stray-quote-in-table", test_stray_quote_in_table);
    g_test_add_func("/layout/no-delimiter-hides-fault", test_no_delimiter_hides_fault);
    return g_test_run();
}
