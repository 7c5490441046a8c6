/* Runs cases.json and the public tables through the command line.
 *
 * A case has `input` and `args`, and maybe an `encoding` and more `files`. It expects `flags`, the
 * exact `output`, or an `error` that holds some words; and maybe a `status` and part of the
 * `summary`. */
#include "command.h"

#include <json-glib/json-glib.h>

/* json-glib's strings end at a NUL, so this stands in for one until the input is written. */
#define NUL_SIGN "\u2400"

static void assert_contains(JsonNode *found, JsonNode *wanted)
{
    g_assert_nonnull(found);
    g_assert_cmpint(JSON_NODE_TYPE(found), ==, JSON_NODE_TYPE(wanted));
    if (JSON_NODE_HOLDS_OBJECT(wanted)) {
        JsonObjectIter members;
        const char *name;
        JsonNode *value;
        json_object_iter_init(&members, json_node_get_object(wanted));
        while (json_object_iter_next(&members, &name, &value))
            assert_contains(json_object_get_member(json_node_get_object(found), name), value);
    } else if (JSON_NODE_HOLDS_ARRAY(wanted)) {
        JsonArray *items = json_node_get_array(wanted);
        g_assert_cmpuint(json_array_get_length(json_node_get_array(found)), ==,
                         json_array_get_length(items));
        for (guint i = 0; i < json_array_get_length(items); i++)
            assert_contains(json_array_get_element(json_node_get_array(found), i),
                            json_array_get_element(items, i));
    } else {
        g_autofree char *found_text = json_to_string(found, FALSE);
        g_autofree char *wanted_text = json_to_string(wanted, FALSE);
        g_assert_cmpstr(found_text, ==, wanted_text);
    }
}

static void assert_summary(const char *text, JsonNode *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) summary = json_from_string(text, &error);
    g_assert_no_error(error);
    assert_contains(summary, wanted);
}

static GBytes *write_input(const char *text, const char *encoding)
{
    g_autoptr(GString) utf8 = g_string_new(text);
    for (gsize at = utf8->len; at-- > 0;)
        if (g_str_has_prefix(utf8->str + at, NUL_SIGN))
            g_string_insert_c(g_string_erase(utf8, at, strlen(NUL_SIGN)), at, '\0');
    gsize size;
    char *bytes = g_convert(utf8->str, utf8->len, encoding, "UTF-8", NULL, &size, NULL);
    g_free(test_write("input.csv", bytes, size));
    return g_bytes_new_take(bytes, size);
}

/* In these cases a flag is the last cell of its line. */
static char *flags_in(const char *output, gsize size)
{
    GString *flags = g_string_new(NULL);
    for (gsize i = 2; i < size; i++)
        if ((output[i] == '\n' || output[i] == '\r') &&
            (output[i - 1] == '0' || output[i - 1] == '1') && strchr(",;\t|", output[i - 2]))
            g_string_append_c(flags, output[i - 1]);
    return g_string_free(flags, FALSE);
}

static void write_other_file(JsonObject *files, const char *name, JsonNode *text, gpointer data)
{
    test_put(name, json_node_get_string(text));
}

static void add_word(JsonArray *args, guint index, JsonNode *word, gpointer builder)
{
    g_strv_builder_add(builder, json_node_get_string(word));
}

static void assert_in_error(JsonArray *words, guint index, JsonNode *word, gpointer outcome)
{
    g_autofree char *message = g_ascii_strdown(((TestOutcome *)outcome)->err, -1);
    g_autofree char *wanted = g_ascii_strdown(json_node_get_string(word), -1);
    test_assert_holds(message, wanted);
}

static void test_case(gconstpointer data)
{
    JsonObject *it = (JsonObject *)data;
    const char *encoding = json_object_get_string_member_with_default(it, "encoding", "UTF-8");
    g_autoptr(GBytes) before = write_input(json_object_get_string_member(it, "input"), encoding);
    if (json_object_has_member(it, "files"))
        json_object_foreach_member(json_object_get_object_member(it, "files"), write_other_file,
                                   NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "check", "input.csv", "--summary", "summary.json", NULL);
    json_array_foreach_element(json_object_get_array_member(it, "args"), add_word, builder);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(TestOutcome) outcome = test_run((const char *const *)words);

    gsize size;
    g_autofree char *after = test_get("input.csv", &size);
    g_assert_cmpmem(after, size, g_bytes_get_data(before, NULL), g_bytes_get_size(before));
    if (json_object_has_member(it, "error")) {
        json_array_foreach_element(json_object_get_array_member(it, "error"), assert_in_error,
                                   outcome);
        g_assert_cmpint(outcome->status, ==, 2);
        return;
    }
    g_assert_cmpint(outcome->status, ==, json_object_get_int_member_with_default(it, "status", 0));
    g_autofree char *output =
        g_convert(outcome->out, outcome->out_size, "UTF-8", encoding, NULL, &size, NULL);
    g_autofree char *flags = flags_in(output, size);
    if (json_object_has_member(it, "output"))
        g_assert_cmpstr(output, ==, json_object_get_string_member(it, "output"));
    else
        g_assert_cmpstr(flags, ==, json_object_get_string_member(it, "flags"));
    g_autofree char *summary = test_get("summary.json", NULL);
    if (json_object_has_member(it, "summary"))
        assert_summary(summary, json_object_get_member(it, "summary"));
}

enum { FILE_NAME, KEY, PARTITION, ROWS, REPEATS, REPEATS_VERBATIM, REPEATS_PARTITIONED };

static void check_table(char *const *fields, const char *option, int repeats_field)
{
    g_autofree char *name = g_build_filename("tables", fields[FILE_NAME], NULL);
    g_autofree char *path = test_public_data(name);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "check", path, "--rows=none", "--summary=-", option, NULL);
    g_auto(GStrv) keys = g_strsplit(fields[KEY], "|", -1);
    for (char **key = keys; *key; key++)
        g_strv_builder_add_many(builder, "-k", *key, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(TestOutcome) outcome = test_run((const char *const *)words);
    g_test_message("%s", outcome->err);
    g_assert_cmpint(outcome->status, ==, 0);
    g_autofree char *counts =
        g_strdup_printf("{\"rows\": %s, \"repeats\": %s}", fields[ROWS], fields[repeats_field]);
    g_autoptr(JsonNode) wanted = json_from_string(counts, NULL);
    assert_summary(outcome->out, wanted);
}

static void test_public_tables(void)
{
    g_autofree char *path = test_public_data("tables/index.tsv");
    if (!path)
        return;
    g_autofree char *index = test_read(path, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(index), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 1);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        g_autofree char *partition = g_strconcat("--partition=", fields[PARTITION], NULL);
        check_table(fields, NULL, REPEATS);
        check_table(fields, "--verbatim", REPEATS_VERBATIM);
        if (*fields[PARTITION])
            check_table(fields, partition, REPEATS_PARTITIONED);
    }
}

static void add_case(JsonArray *cases, guint index, JsonNode *node, gpointer data)
{
    JsonObject *it = json_node_get_object(node);
    g_autofree char *path =
        g_strdup_printf("/cases/%s/%s", json_object_get_string_member(it, "topic"),
                        json_object_get_string_member(it, "name"));
    g_test_add_data_func(g_strdelimit(path, " ", '-'), it, test_case);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "cli", "cases.json", NULL);
    g_autofree char *file = test_read(path, NULL);
    g_autoptr(GString) text = g_string_new(file);
    g_string_replace(text, "\\u0000", NUL_SIGN, 0);
    g_autoptr(JsonNode) cases = json_from_string(text->str, NULL);
    json_array_foreach_element(json_node_get_array(cases), add_case, NULL);
    g_test_add_func("/cases/public-tables", test_public_tables);
    return g_test_run();
}
