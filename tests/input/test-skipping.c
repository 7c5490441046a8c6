/* Finding the layout must not skip a header or a row, in any of many seeded random texts. */
#include "packing.h"
#include "support/files.h"

static void assert_skips_at_most(const GString *text, guint64 lines)
{
    g_autofree char *path = test_write("table.csv", text->str, -1);
    g_autoptr(DupInput) input = test_open(path, NULL);
    if (dup_input_layout(input)->skipped_lines > lines)
        g_test_fail_printf("Too many lines were skipped in:\n%s", text->str);
}

static void append_random_cell(GString *text, GRand *random, int kind)
{
    static const char *const words[] = {"red", "Ann Lee", "n/a", "a: b", "#3", "to be set", "-"};
    if (kind == 0)
        g_string_append_printf(text, "%d", g_rand_int_range(random, 0, 3000));
    else if (kind == 1)
        g_string_append_printf(text, "2020-01-%d", g_rand_int_range(random, 10, 30));
    else
        g_string_append(text, words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
}

/* However sparse, ragged or mixed the rows below it, a header on line 1 is never skipped. */
static void test_header_is_never_lost(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 4000; round++) {
        int columns = g_rand_int_range(random, 1, 8), kinds = g_rand_int_range(random, 0, 1 << 16);
        double odd = g_rand_double_range(random, 0, 0.3);
        char delimiter = ",;\t|"[round % 4];
        g_autoptr(GString) text = g_string_new("id");
        for (int i = 1; i < columns; i++)
            g_string_append_printf(text, "%cname %c", delimiter, 'a' + i);
        for (int rows = g_rand_int_range(random, 1, 30); rows > 0; rows--) {
            g_string_append(text, g_rand_double(random) < odd / 2 ? "\n\n" : "\n");
            int cells = g_rand_double(random) < odd ? g_rand_int_range(random, 1, 9) : columns;
            for (int i = 0; i < cells; i++) {
                g_string_append_len(text, &delimiter, i > 0);
                if (g_rand_double(random) > odd)
                    append_random_cell(text, random,
                                       g_rand_double(random) < odd ? 2 : kinds >> 2 * i & 3);
            }
        }
        assert_skips_at_most(text, 0);
    }
}

static void append_table(GString *text, GRand *random, int columns, int rows)
{
    static const char *const names[] = {"town", "name", "Menge", "colour", "day", "kind", "id"};
    static const char *const words[] = {"Ely", "Ann Lee", "red", "Oslo", "none"};
    int name = g_rand_int_range(random, 0, 7), kinds = g_rand_int_range(random, 0, 1 << 16);
    for (int row = -1; row < rows; row++) {
        for (int i = 0; i < columns; i++) {
            if (row < 0)
                g_string_append(text, names[(name + i) % G_N_ELEMENTS(names)]);
            else if ((kinds >> 2 * i & 3) < 2)
                append_random_cell(text, random, kinds >> 2 * i & 3);
            else
                g_string_append(text, words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
            g_string_append_c(text, i + 1 < columns ? ',' : '\n');
        }
    }
}

/* However small it is, and however good the table after it, a first table is never skipped. */
static void test_first_table_is_never_lost(void)
{
    static const char *const titles[] = {"", "Returns for the third quarter\n", "Stock\n\n"};
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 2000; round++) {
        guint title_lines = round % G_N_ELEMENTS(titles);
        g_autoptr(GString) text = g_string_new(titles[title_lines]);
        append_table(text, random, g_rand_int_range(random, 2, 5), g_rand_int_range(random, 1, 7));
        g_string_append(text, g_rand_boolean(random) ? "\n" : "\nThe next table\n");
        append_table(text, random, g_rand_int_range(random, 2, 8), g_rand_int_range(random, 1, 80));
        assert_skips_at_most(text, title_lines);
    }
}

/* Nor is one with words among its values, which makes it look like a list of settings. */
static void test_mixed_first_table_is_never_lost(void)
{
    static const char *const tops[] = {"", "Report,Sales\nMade,2024-03-01 10:30\nBy,Ann Lee\n\n"};
    static const char *const headers[] = {"Student,Mark", "Milestone,Due", "Analyte,Result",
                                          "Name,Room"};
    static const char *const items[] = {"Ann Lee", "Kickoff", "Lead", "North", "Chairs"};
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    for (int round = 0; round < 1000; round++) {
        g_autoptr(GString) text = g_string_new(tops[round % G_N_ELEMENTS(tops)]);
        guint64 header_line = dup_count_line_ends((DupText){text->str, text->len});
        g_string_append(text, headers[g_rand_int_range(random, 0, G_N_ELEMENTS(headers))]);
        int kind = g_rand_boolean(random);
        for (int rows = g_rand_int_range(random, 2, 12); rows > 0; rows--) {
            g_string_append_printf(text, "\n%s,",
                                   items[g_rand_int_range(random, 0, G_N_ELEMENTS(items))]);
            if (g_rand_int_range(random, 0, 3) == 0)
                g_string_append(text, "to come");
            else
                append_random_cell(text, random, kind);
        }
        g_string_append(text, "\n\n");
        append_table(text, random, g_rand_int_range(random, 2, 8), g_rand_int_range(random, 1, 80));
        assert_skips_at_most(text, header_line);
    }
}

/* Whatever the settings above it, a header is never taken for one of them. */
static void test_header_under_settings_is_never_lost(void)
{
    static const char *const names[] = {"Rig", "Gain", "Lamp type", "Date", "Serial no", "Slit"};
    static const char *const ends[] = {"", "\n", "[Data]\n"};
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    for (int round = 0; round < 1000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int lines = g_rand_int_range(random, 1, 30); lines > 0; lines--) {
            g_string_append_printf(text, "%s,",
                                   names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))]);
            append_random_cell(text, random, g_rand_int_range(random, 0, 3));
            g_string_append(text, g_rand_int_range(random, 0, 10) == 0 ? "\n\n" : "\n");
        }
        g_string_append(text, ends[round % G_N_ELEMENTS(ends)]);
        guint64 header_line = dup_count_line_ends((DupText){text->str, text->len});
        append_table(text, random, g_rand_int_range(random, 2, 8), g_rand_int_range(random, 1, 40));
        assert_skips_at_most(text, header_line);
    }
}

/* No basket is taken for the header, however full it is and whatever its words. */
static void test_ragged_rows_are_never_lost(void)
{
    static const char *const words[] = {"milk", "date",      "rye bread", "item", "tea", "name tag",
                                        "soap", "data card", "salt",      "ink",  "oil", "plum"};
    g_autoptr(GRand) random = g_rand_new_with_seed(23);
    for (int round = 0; round < 1000; round++) {
        int widest = g_rand_int_range(random, 5, G_N_ELEMENTS(words));
        g_autoptr(GString) text = g_string_new(NULL);
        for (int rows = g_rand_int_range(random, 20, 80); rows > 0; rows--) {
            int filled = g_rand_int_range(random, 2, widest + 1),
                word = g_rand_int_range(random, 0, 100);
            for (int i = 0; i < (round % 2 ? widest : filled); i++)
                g_string_append_printf(text, "%s%s", i > 0 ? "," : "",
                                       i < filled ? words[(word + i) % G_N_ELEMENTS(words)] : "");
            g_string_append_c(text, '\n');
        }
        assert_skips_at_most(text, 0);
    }
}

/* Without a gap to set a title apart, every line of a list is kept, however it is worded. */
static void test_list_is_never_cut(void)
{
    static const char *const items[] = {
        "12",
        "3 1 4 1 5 9 2 6",
        "Ely",
        "Roe, Ann",
        "red,blue",
        "2020-01-05",
        "name",
        "date,time",
        "The parcel came two days late",
        "Good, but the box was wet, and torn",
        "Re: your order",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int round = 0; round < 3000; round++) {
        int usual = g_rand_int_range(random, 0, G_N_ELEMENTS(items));
        g_autoptr(GString) text = g_string_new(NULL);
        for (int row = 0, rows = g_rand_int_range(random, 12, 60); row < rows; row++) {
            gboolean is_odd = row > 2 && g_rand_int_range(random, 0, 8) == 0;
            int item = is_odd ? g_rand_int_range(random, 0, G_N_ELEMENTS(items)) : usual;
            g_string_append_printf(text, "%s\n", items[item]);
        }
        assert_skips_at_most(text, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/skipping/header-is-never-lost", test_header_is_never_lost);
    g_test_add_func("/skipping/first-table-is-never-lost", test_first_table_is_never_lost);
    g_test_add_func("/skipping/mixed-first-table-is-never-lost",
                    test_mixed_first_table_is_never_lost);
    g_test_add_func("/skipping/header-under-settings-is-never-lost",
                    test_header_under_settings_is_never_lost);
    g_test_add_func("/skipping/ragged-rows-are-never-lost", test_ragged_rows_are_never_lost);
    g_test_add_func("/skipping/list-is-never-cut", test_list_is_never_cut);
    return g_test_run();
}
