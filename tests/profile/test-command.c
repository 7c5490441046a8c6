/* `dupflag profile`, as its users run it. */
#include "cli/command.h"

#include <json-glib/json-glib.h>

#define TABLE                                                                                      \
    "id,day,\"odd, \033[2Jname\"\n"                                                                \
    "a,2024-01-05,\033]0;title\a\n"                                                                \
    "b,25/01/2024,\033]0;title\a\n"                                                                \
    "c,2024-01-05,\n"

static JsonObject *item_of(JsonObject *object, const char *array, guint index)
{
    return json_array_get_object_element(json_object_get_array_member(object, array), index);
}

static void test_json_from_a_pipe(void)
{
    g_autoptr(GSubprocess) child = test_start(NULL, NULL, WORDS("profile", "-", "--json"));
    test_feed(child, TABLE);
    g_autoptr(TestOutcome) outcome = test_finish(child);
    g_assert_cmpint(outcome->status, ==, 0);
    g_autoptr(JsonNode) root = json_from_string(outcome->out, NULL);
    JsonObject *profile = json_node_get_object(root);
    g_assert_cmpint(json_object_get_int_member(profile, "rows"), ==, 3);
    g_assert_false(json_object_get_boolean_member(profile, "estimated"));
    g_assert_true(json_object_get_boolean_member(item_of(profile, "suggested_keys", 0), "unique"));

    JsonObject *day = item_of(profile, "columns", 1), *odd = item_of(profile, "columns", 2);
    g_assert_cmpstr(json_object_get_string_member(day, "type"), ==, "date");
    g_assert_cmpint(json_object_get_int_member(day, "distinct"), ==, 2);
    g_assert_cmpstr(json_object_get_string_member(item_of(day, "mixed_spellings", 1), "example"),
                    ==, "25/01/2024");
    g_assert_cmpint(json_object_get_int_member(odd, "filled"), ==, 2);
    g_assert_cmpstr(json_object_get_string_member(item_of(odd, "frequent", 0), "value"), ==,
                    "\033]0;title\a");
}

static void test_text(void)
{
    test_put("table.csv", TABLE);
    g_autoptr(TestOutcome) outcome = test_run(WORDS("profile", "table.csv"));
    g_assert_cmpint(outcome->status, ==, 0);
    test_assert_holds(outcome->out, "table.csv: 3 rows");
    test_assert_holds(outcome->out, "2 like “2024-01-05”, 1 like “25/01/2024”");
    test_assert_holds(outcome->out, "id  unique");
    g_assert_null(strpbrk(outcome->out, "\033\a"));
}

static void test_refusals(void)
{
    test_put("open.csv", "a,b\n1,2\n3,\"4\n");
    g_autoptr(TestOutcome) missing = test_run(WORDS("profile", "missing.csv"));
    g_autoptr(TestOutcome) open = test_run(WORDS("profile", "open.csv", "--json"));
    test_assert_refused(missing, "missing.csv");
    test_assert_refused(open, "--no-quotes");
    g_assert_cmpstr(open->out, ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/profile-command/json-from-a-pipe", test_json_from_a_pipe);
    g_test_add_func("/profile-command/text", test_text);
    g_test_add_func("/profile-command/refusals", test_refusals);
    return g_test_run();
}
