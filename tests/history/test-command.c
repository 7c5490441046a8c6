/* `dupflag history` and `--record`, as their users run them. */
#include "cli/command.h"
#include "history/store.h"

#include <json-glib/json-glib.h>

#define NAME "odd\033[2J\xff.csv"

/* Returns what it prints, to standard output and then to standard error. */
static char *succeed(const char *const *words)
{
    g_autoptr(TestOutcome) outcome = test_run(words);
    g_assert_cmpint(outcome->status, ==, 0);
    return g_strconcat(outcome->out, outcome->err, NULL);
}

static char *record(const char *name)
{
    test_put(name, "id,site\na,n\na,s\nb,s\nc,s\n");
    return succeed(WORDS("check", name, "-k", "id", "--rows=none", "--record"));
}

static JsonArray *list(const char *const *words)
{
    g_autofree char *text = succeed(words);
    g_autoptr(JsonNode) root = json_from_string(text, NULL);
    return json_node_dup_array(root);
}

static guint count_entries(void)
{
    g_autoptr(JsonArray) entries = list(WORDS("history", "--json"));
    return json_array_get_length(entries);
}

static void test_list_and_delete(void)
{
    g_assert_cmpuint(count_entries(), ==, 0);
    g_free(record("plain.csv"));
    g_free(record(NAME));
    g_free(succeed(WORDS("check", "plain.csv")));
    g_assert_cmpuint(count_entries(), ==, 2);

    g_autofree char *text = succeed(WORDS("history"));
    test_assert_holds(text, "25.0%  id");
    g_assert_null(strchr(text, '\033'));
    g_assert_true(g_utf8_validate(text, -1, NULL));

    g_autoptr(JsonArray) entries = list(WORDS("history", "--json", "--file=plain.csv"));
    JsonObject *entry = json_array_get_object_element(entries, 0);
    g_assert_cmpuint(json_array_get_length(entries), ==, 1);
    g_assert_cmpint(json_object_get_int_member(entry, "id"), ==, 1);
    g_assert_cmpfloat(json_object_get_double_member(entry, "repeat_rate"), ==, 0.25);

    g_free(succeed(WORDS("history", "--delete=1")));
    g_autoptr(TestOutcome) again = test_run(WORDS("history", "--delete=1"));
    g_autoptr(TestOutcome) unclear = test_run(WORDS("history", "--clear", "--file=plain.csv"));
    test_assert_refused(again, "No recorded check");
    test_assert_refused(unclear, "no other option");
    g_assert_cmpuint(count_entries(), ==, 1);
    g_free(succeed(WORDS("history", "--clear")));
    g_assert_cmpuint(count_entries(), ==, 0);
}

static void test_damage_never_stops_a_check(void)
{
    g_free(record("a.csv"));
    g_autofree char *path = dup_store_path();
    g_assert_true(g_file_set_contents(path, "This is some other kind of file.", -1, NULL));
    g_autofree char *said = record("b.csv");
    test_assert_holds(said, "history.sqlite.damaged-1");
    g_assert_cmpuint(count_entries(), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/history-command/list-and-delete", test_list_and_delete);
    g_test_add_func("/history-command/damage-never-stops-a-check", test_damage_never_stops_a_check);
    return g_test_run();
}
