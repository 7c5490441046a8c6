/* The HTML report, the JSON summary and the counts of the partitions. */
#include "exporting.h"

#include <json-glib/json-glib.h>

static char *report_of(const char *input, const char *options)
{
    test_export((TestExport){
        .input = input, .options = options, .to.report_path = "r.html", .chunk_size = 4096});
    return test_get("r.html", NULL);
}

static void test_contents(void)
{
    const char *table = "id,site,secret\na,east,s1\nb,west,s2\na,east,s3\nb,west,s4\nb,west,s5\n";
    g_autofree char *path = test_write("in.csv", table, -1);
    g_autofree char *report = report_of(path, "--key=id --partition=site --ignore=case");
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, table, -1);
    test_assert_holds(report, checksum);
    test_assert_holds(report, "3 repeats in 5 rows (60.0%)");
    test_assert_holds(report, "letter case");
    test_assert_holds(report, "dupflag check in.csv --key=id --partition=site --ignore=case");
    g_assert_true(
        g_regex_match_simple("west.*width: 100.00%.*\n.*east.*width: 50.00%", report, 0, 0));
    g_assert_true(g_regex_match_simple("<b>3</b>.*west.*>2, 4, 5<.*\n.*<b>2</b>.*east.*>1, 3<",
                                       report, 0, 0));
    g_assert_null(strstr(report, g_get_user_cache_dir()));
    g_assert_false(g_regex_match_simple(">s[1-5]<|src=|href=|url\\(", report, 0, 0));
}

/* Key n occurs n times, and the larger groups start later, so each displaces another. */
static void test_largest_groups(void)
{
    g_autoptr(GString) table = g_string_new("id\n");
    for (int round = 1; round <= 100; round++)
        for (int key = round; key <= 100; key++)
            g_string_append_printf(table, "key%d\n", key);
    test_put("in.csv", table->str);
    for (const char *const *options = WORDS("--threads=3", "--keep=last", "--mode=bloom --confirm");
         *options; options++) {
        g_autofree char *report = report_of(NULL, *options);
        test_assert_holds(report, ">100, 199, 297, 394, …<");
        const char *at = report;
        for (int key = 100; key > 80; key--) {
            g_autofree char *row = g_strdup_printf("<b>%d</b></td><td><bdi>key%d<", key, key);
            test_assert_holds(at, row);
            at = strstr(at, row);
        }
        g_assert_null(strstr(report, "key80"));
    }
    g_autofree char *unproven = report_of(NULL, "--mode=bloom");
    test_assert_holds(unproven, "probable repeats");
    test_assert_holds(unproven, "only once Bloom flags have been confirmed");
}

static void test_hostile_text(void)
{
    test_put("<img>.csv", "<script>,</style>\n<svg onload=x>,\"\"\"><i>\xff\"\n<svg onload=x>,"
                          "\"\"\"><i>\xff\"\n");
    g_autofree char *report = report_of("<img>.csv", "--key=<script> --partition=</style> "
                                                     "--encoding=UTF-8");
    g_assert_true(g_utf8_validate(report, -1, NULL));
    g_assert_false(g_regex_match_simple("<(img|script|svg|i>)", report, 0, 0));
    test_assert_holds(report, "&lt;svg onload=x&gt;");
    test_assert_holds(report, "&quot;&gt;&lt;i&gt;");
    g_assert_true(strstr(report, "</style>") == g_strrstr(report, "</style>"));
}

static void test_counts(void)
{
    g_autoptr(GString) table = g_string_new("id,site\na,\"q\"\"\\\x1f\n\302\233é\"\n");
    g_string_append(table, "a,=1+1\na,=1+1\na,-5\n");
    for (int site = 0; site < 10000; site++)
        g_string_append_printf(table, "a,s%d\n", site);
    test_put("in.csv", table->str);
    test_export((TestExport){.options = "--partition=site --mode=bloom --fp-rate=1e-9",
                             .to = {.summary_path = "s.json", .partitions_path = "p.csv"}});

    g_autofree char *csv = test_get("p.csv", NULL);
    g_assert_true(g_str_has_prefix(csv,
                                   "partition,rows,repeats,distinct_keys\n"
                                   "\"q\"\"\\\x1f\n\302\233é\",1,0,1\n'=1+1,2,1,1\n-5,1,0,1\n"));
    g_assert_true(g_str_has_suffix(csv, "\ns9999,1,0,1\n"));

    g_autofree char *text = test_get("s.json", NULL);
    test_assert_holds(text, "\"q\\\"\\\\\\u001f\\u000a\\u009bé\"");
    g_autoptr(JsonNode) json = json_from_string(text, NULL);
    JsonObject *summary = json_node_get_object(json);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(summary, "partitions")), ==,
                     10003);
    g_assert_true(json_object_get_null_member(summary, "groups"));
    g_assert_true(json_object_get_null_member(json_object_get_object_member(summary, "bloom"),
                                              "false_flags"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/report/contents", test_contents);
    g_test_add_func("/report/largest-groups", test_largest_groups);
    g_test_add_func("/report/hostile-text", test_hostile_text);
    g_test_add_func("/report/counts", test_counts);
    return g_test_run();
}
