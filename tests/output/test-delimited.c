/* Delimited output keeps each row's bytes. */
#include "exporting.h"

#include "output/formula.h"

typedef struct {
    const char *name;
    const char *options;
    const char *output_name;
    const char *input;
    const char *output;
} Case;

static const Case cases[] = {
    {"bytes-as-they-were", "--key=1 --skip-lines=0", "out.csv",
     "id , v\r\n\"a\" , \"x\"\"y\"\na,3\" nail\rb,=1+1",
     "id , v,hash_member_flag\r\n\"a\" , \"x\"\"y\",0\na,3\" nail,1\rb,=1+1,0\r\n"},
    {"no-header", "--no-header", "out.csv", "\xef\xbb\xbfk,1\nk,1\n", "\xef\xbb\xbfk,1,0\nk,1,1\n"},
    {"starts-at-header", "--skip-lines=1", "out.csv", "\xef\xbb\xbfTitle\nid,v\nk,1\n",
     "\xef\xbb\xbfid,v,hash_member_flag\nk,1,0\n"},
    {"names-taken", "--annotate", "out.csv",
     "HASH_member_flag,hash_member_flag_2,first_row\na,b,c\n",
     "HASH_member_flag,hash_member_flag_2,first_row,hash_member_flag_3,first_row_2,group_size\n"
     "a,b,c,0,1,1\n"},
    {"names-quoted", "--delimiter=_", "out.txt", "a_b\nx_y\n", "a_b_\"hash_member_flag\"\nx_y_0\n"},
    {"irregular-annotated", "--key=1 --annotate --skip-lines=0", "out.csv",
     "a,b\nk\nk,2,x,\"y\"\nm,3,\n",
     "a,b,hash_member_flag,first_row,group_size\nk,,0,1,2\nk,2,1,1,2,x,\"y\"\nm,3,0,3,1,\n"},
    {"unique-untouched", "--key=1 --rows=unique --skip-lines=0", "out.csv",
     "a,b\nk\n\nm,1,x\r\nk,2\nn,3\n,\no,4", "a,b\nk\nm,1,x\r\nn,3\no,4\n"},
    {"unique-annotated", "--key=1 --rows=unique --annotate", "out.csv", "a,b\nk,1\nk,2\n",
     "a,b,first_row,group_size\nk,1,1,2\n"},
    {"no-repeats", "--rows=repeats", "out.csv", "a,b\nk,1\n", "a,b,hash_member_flag\n"},
    {"to-tsv", "--key=1 --skip-lines=0", "OUT.TSV",
     "\"a\",b\r\nk,\"x,y\"\r\nk,t\tu\r\nm,\"p\"\"\nq\"\r\nn\r\no,-1,=2\r\np,\"a\"b\"\r\n",
     "a\tb\thash_member_flag\r\nk\tx,y\t0\r\nk\t\"t\tu\"\t1\r\nm\t\"p\"\"\nq\"\t0\r\nn\t\t0\r\n"
     "o\t-1\t0\t=2\r\np\t\"ab\"\"\"\t0\r\n"},
    {"to-csv", "--no-quotes", "out.csv", "a\tb\n1,5\t\"x\n2\ty",
     "a,b,hash_member_flag\n\"1,5\",\"\"\"x\",0\n2,y,0\n"},
    {"semicolons-stay", NULL, "out.csv", "a;b\n1,5;x\n", "a;b;hash_member_flag\n1,5;x;0\n"},
    {"legacy-to-tsv", "--encoding=windows-1252", "out.tsv", "a;b\n\"caf\xe9\";\x81\n",
     "a\tb\thash_member_flag\ncaf\xe9\t\x81\t0\n"},
};

static void test_case(gconstpointer data)
{
    const Case *it = data;
    test_put("in.csv", it->input);
    test_export((TestExport){.options = it->options, .to.rows_path = it->output_name});
    test_assert_file(it->output_name, it->output);
}

static void test_earlier_key_has_no_first_row(void)
{
    test_put("in.csv", "id\na\nb\n");
    test_put("old.csv", "id\na\n");
    test_export((TestExport){.options = "--against=old.csv --annotate", .to.rows_path = "out.csv"});
    g_autofree char *output = test_get("out.csv", NULL);
    test_assert_holds(output, "\na,1,,");
    test_assert_holds(output, "\nb,0,2,1\n");
}

static void test_encodings(void)
{
    static const char *const encodings[][3] = {
        {"UTF-16LE", "\ufeff"}, {"UTF-16BE", "\ufeff"},
        {"UTF-16LE", ""},       {"UTF-16BE", "\ufeff", "--encoding=UTF-16"},
        {"UTF-32LE", "\ufeff"}, {"SHIFT_JIS", "", "--encoding=Shift_JIS"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autoptr(GString) input = g_string_new(encodings[i][1]);
        g_autoptr(GString) wanted = g_string_new(encodings[i][1]);
        g_string_append(input, "name|note\r\n");
        g_string_append(wanted, "name|note|hash_member_flag\r\n");
        for (int row = 0; row < 2000; row++) {
            g_string_append_printf(input, "ポスト%d|plain words\r\n", row % 1500);
            g_string_append_printf(wanted, "ポスト%d|plain words|%d\r\n", row % 1500, row >= 1500);
        }
        gsize size, wanted_size;
        g_autofree char *bytes =
            g_convert(input->str, -1, encodings[i][0], "UTF-8", NULL, &size, NULL);
        g_autofree char *wanted_bytes =
            g_convert(wanted->str, -1, encodings[i][0], "UTF-8", NULL, &wanted_size, NULL);
        g_free(test_write("in.csv", bytes, size));
        test_export((TestExport){
            .options = encodings[i][2], .to.rows_path = "out.csv", .chunk_size = 4096});
        g_autofree char *output = test_get("out.csv", &size);
        g_assert_cmpmem(output, size, wanted_bytes, wanted_size);
    }
}

static void test_compressed(void)
{
    g_autofree char *table = test_table(200000, 150000);
    test_put("in.csv", table);
    test_export((TestExport){.options = "--key=id", .to.rows_path = "out.tsv"});
    for (const char *const *name = WORDS("out.tsv.gz", "out.tsv.zst"); *name; name++) {
        test_export((TestExport){.options = "--key=id --threads=4", .to.rows_path = *name});
        g_autofree char *unpacked = test_unpack(*name, NULL);
        test_assert_file("out.tsv", unpacked);
    }
}

/* Padding makes one chunk of these rows into many slices. */
static void test_short_rows_of_wide_table(void)
{
    g_autoptr(GString) input = g_string_new("id");
    for (int column = 1; column < 1000; column++)
        g_string_append_printf(input, ",c%d", column);
    g_autoptr(GString) wanted = g_string_new(input->str);
    g_string_append(wanted, ",hash_member_flag\n");
    g_autofree char *commas = g_strnfill(1000, ',');
    for (int row = 0; row < 10000; row++) {
        g_string_append_printf(input, "\nk%d", row % 7000);
        g_string_append_printf(wanted, "k%d%s%d\n", row % 7000, commas, row >= 7000);
    }
    test_put("in.csv", input->str);
    test_export((TestExport){.options = "--skip-lines=0 --delimiter=,", .to.rows_path = "out.csv"});
    test_assert_file("out.csv", wanted->str);
}

/* Rows of every shape, for each loop that copies them, against what building them foretold. */
static void test_random_rows(void)
{
    static const char *const cells[] = {"",           "x",     " y ",     "\"a,b\"",
                                        "\"l\r\nm\"", "3\" n", "\"\"\"\""};
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) input = g_string_new("id,a,b\n");
    g_autoptr(GString) all = g_string_new("id,a,b,hash_member_flag\n");
    g_autoptr(GString) repeats = g_string_new(all->str);
    g_autoptr(GString) unique = g_string_new(input->str);
    gboolean seen[6000] = {FALSE};
    for (int number = 0; number < 5000; number++) {
        int key = g_rand_int_range(random, 0, G_N_ELEMENTS(seen));
        int width = g_rand_int_range(random, 0, 8) ? 3 : g_rand_int_range(random, 1, 6);
        g_autoptr(GString) row = g_string_new(NULL);
        g_autoptr(GString) surplus = g_string_new(NULL);
        g_string_append_printf(row, "%0*d", 1 + key % 70, key);
        for (int column = 1; column < width; column++)
            g_string_append_printf(column < 3 ? row : surplus, ",%s",
                                   cells[g_rand_int_range(random, 0, G_N_ELEMENTS(cells))]);
        g_string_append(surplus, ends[g_rand_int_range(random, 0, G_N_ELEMENTS(ends))]);
        g_string_append_printf(input, "%s%s%s", row->str, surplus->str, key % 9 ? "" : ",\n");
        g_autofree char *flagged = g_strdup_printf("%s%.*s,%d%s", row->str, MAX(3 - width, 0), ",,",
                                                   seen[key], surplus->str);
        g_string_append(all, flagged);
        if (seen[key])
            g_string_append(repeats, flagged);
        else
            g_string_append_printf(unique, "%s%s", row->str, surplus->str);
        seen[key] = TRUE;
    }
    test_put("in.csv", input->str);
    const char *const runs[][2] = {
        {"all", all->str}, {"repeats", repeats->str}, {"unique", unique->str}};
    for (gsize size = 256; size < 1 << 21; size *= 16) {
        for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
            g_autofree char *options =
                g_strconcat("--key=id --threads=3 --rows=", runs[i][0], NULL);
            test_export(
                (TestExport){.options = options, .to.rows_path = "out.csv", .chunk_size = size});
            test_assert_file("out.csv", runs[i][1]);
        }
    }
}

static void test_formulas(void)
{
    for (const char *const *text = WORDS("=1+1", "@SUM(A1)", "+cmd|x", "-2+3", " =A1", "\t=A1",
                                         "\r=A1", "-e1", "-1e", "-1e+A1", "+44 20 7946");
         *text; text++)
        g_assert_true(dup_is_formula((DupText){*text, strlen(*text)}));
    for (const char *const *text =
             WORDS("", "-", "=", "-5", "+1,250.75", "-2.5e-09", "-3%", " -1 ", "a=b", "'=x");
         *text; text++)
        g_assert_false(dup_is_formula((DupText){*text, strlen(*text)}));
}

static void test_formulas_are_guarded_when_composed(void)
{
    test_put("in.csv", "=id,v\n=1+1,-5\n\"=A(\"\"x\"\",1)\",ok\n\" @x\",-\n");
    for (const char *const *name = WORDS("in.db", "in.xlsx"); *name; name++) {
        test_export((TestExport){.options = "--rows=unique", .to.rows_path = *name});
        test_export((TestExport){.input = *name, .to.rows_path = "out.csv"});
        test_assert_file("out.csv", "'=id,v,hash_member_flag\n'=1+1,-5,0\n"
                                    "\"'=A(\"\"x\"\",1)\",ok,0\n' @x,-,0\n");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/delimited/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/delimited/earlier-key-has-no-first-row", test_earlier_key_has_no_first_row);
    g_test_add_func("/delimited/encodings", test_encodings);
    g_test_add_func("/delimited/compressed", test_compressed);
    g_test_add_func("/delimited/short-rows-of-wide-table", test_short_rows_of_wide_table);
    g_test_add_func("/delimited/random-rows", test_random_rows);
    g_test_add_func("/delimited/formulas", test_formulas);
    g_test_add_func("/delimited/formulas-are-guarded-when-composed",
                    test_formulas_are_guarded_when_composed);
    return g_test_run();
}
