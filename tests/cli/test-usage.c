/* The command line as people and scripts meet it: messages, streams, terminals and pipes. */
#include "command.h"

#include <fcntl.h>
#include <unistd.h>

#define TABLE "id,site\na,east\nb,west\na,east\nA,east\n"
#define FLAGGED "id,site,hash_member_flag\na,east,0\nb,west,0\na,east,1\nA,east,0\n"
#define HOSTILE "i\033[2Jd,site\na,\033]0;title\a\na,\033]0;title\a\nb,\302\2332J\n"

static void test_mistakes(void)
{
    static const char *const cases[][6] = {
        {"Usage"},
        {"dupflag check FILE", "in.csv"},
        {"Name the file", "check"},
        {"dupflag check --help", "check", "in.csv", "--colour"},
        {"dupflag check --help", "check", "in.csv", "-k"},
        {"“id”", "check", "in.csv", "-k", "order", "id"},
        {"only one partition", "check", "in.csv", "--partition=id", "-p", "site"},
        {"missing.csv", "check", "missing.csv"},
        {"standard output", "check", "in.csv", "--summary", "-"},
        {"--rows none", "check", "in.csv", "--rows=none", "-o", "out.csv"},
        {".sqlite", "check", "in.csv", "--output-table", "t"},
        {".xlsx", "check", "in.csv", "-o", "out.parquet"},
        {".xlsx", "check", "in.csv", "-o", "out.xlsx.gz"},
        {"nowhere/out.csv", "check", "in.csv", "-o", "nowhere/out.csv"},
        {"directory", "check", "in.csv", "-o", "."},
        {"Cannot write", "check", "in.csv", "-o", ""},
        {"nope", "check", "in.csv", "-k", "nope"},
    };
    test_put("in.csv", TABLE);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const *it = cases[i];
        g_autoptr(TestOutcome) outcome = test_run(WORDS(it[1], it[2], it[3], it[4], it[5]));
        test_assert_refused(outcome, it[0]);
        g_assert_cmpstr(outcome->out, ==, "");
        test_assert_folder(WORDS("in.csv"));
    }
}

static void test_missing_column_is_explained(void)
{
    test_put("in.csv", "1,Ann\n2,Bob\n3,Cy\n");
    g_autoptr(TestOutcome) outcome = test_run(WORDS("check", "in.csv", "-k", "name"));
    test_assert_refused(outcome, "--no-header");
}

static void test_summary(void)
{
    test_put("-in.csv", TABLE);
    g_autoptr(TestOutcome) outcome =
        test_run(WORDS("check", "-k", "ID", "-p", "2", "--", "-in.csv"));
    g_assert_cmpstr(outcome->out, ==, FLAGGED);
    test_assert_holds(outcome->err, "-in.csv: 1 repeat in 4 rows (25.0%)\n");
    test_assert_holds(outcome->err, "site (2 values)\n");
    test_assert_holds(outcome->err, "  east             3        1  33.3%\n");
    test_assert_holds(outcome->err, "1 more row. (--ignore case)\n");
    g_assert_null(strchr(outcome->err, '\033'));
}

static void test_quiet_keeps_warnings(void)
{
    test_put("in.csv", TABLE);
    g_autoptr(TestOutcome) clean = test_run(WORDS("check", "in.csv", "-q"));
    g_assert_cmpstr(clean->err, ==, "");
    test_put("in.csv", TABLE "c\n");
    g_autoptr(TestOutcome) irregular = test_run(WORDS("check", "in.csv", "-q", "--confirm"));
    g_assert_true(g_str_has_prefix(irregular->err, "dupflag: warning: "));
    test_assert_holds(irregular->err, "6");
    test_assert_holds(irregular->err, "--mode bloom");
}

static void test_too_many_repeats_still_writes(void)
{
    test_put("in.csv", TABLE);
    g_autoptr(TestOutcome) outcome =
        test_run(WORDS("check", "in.csv", "-q", "--max-repeats=0", "-o", "out.csv"));
    g_assert_cmpint(outcome->status, ==, 1);
    test_assert_holds(outcome->err, "--max-repeats");
    test_assert_file("out.csv", FLAGGED);
}

static void use_terminal(gpointer terminal)
{
    dup2(GPOINTER_TO_INT(terminal), STDOUT_FILENO);
    dup2(GPOINTER_TO_INT(terminal), STDERR_FILENO);
}

static GSubprocess *start_on_terminal(const char *const *words, int *screen)
{
    *screen = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    g_assert_cmpint(unlockpt(*screen), ==, 0);
    int terminal = open(ptsname(*screen), O_RDWR | O_NOCTTY | O_CLOEXEC);
    GSubprocess *child = test_start(use_terminal, GINT_TO_POINTER(terminal), words);
    close(terminal);
    return child;
}

/* Adds what comes next, and is FALSE once the terminal has been closed. */
static gboolean read_screen(int screen, GString *shown)
{
    char block[4096];
    ssize_t size = read(screen, block, sizeof block);
    g_string_append_len(shown, block, MAX(size, 0));
    return size > 0;
}

static void test_hostile_text_on_terminal(void)
{
    test_put("\033[2J.csv", HOSTILE);
    const char *const *const commands[] = {
        WORDS("check", "\033[2J.csv", "-k", "1", "-p", "site"),
        WORDS("check", "\033[2J.csv", "-p", "site", "--rows=none", "--summary=-"),
        WORDS("check", "\033[2J.csv", "-p", "site", "--rows=none", "--counts=-"),
        WORDS("check", "\033[2J.csv", "-k", "nope"),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        int screen;
        g_autoptr(GSubprocess) child = start_on_terminal(commands[i], &screen);
        g_autoptr(GString) shown = g_string_new(NULL);
        while (read_screen(screen, shown))
            continue;
        close(screen);
        test_outcome_free(test_finish(child));
        test_assert_holds(shown->str, "[2J");
        g_assert_false(g_regex_match_simple("\033(?!\\[[012]m)|\a|\302\233", shown->str, 0, 0));
    }
}

static void test_progress_on_terminal(void)
{
    int screen;
    g_autoptr(GSubprocess) child = start_on_terminal(WORDS("check", "-", "--rows=none"), &screen);
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autofree char *table = test_table(20000, 10);
    for (GPollFD ready = {.fd = screen, .events = G_IO_IN}; g_poll(&ready, 1, 50) == 0;)
        test_feed(child, table);
    test_outcome_free(test_finish(child));
    while (read_screen(screen, shown))
        continue;
    close(screen);
    g_assert_true(g_str_has_prefix(shown->str, "\rRows: "));
    test_assert_holds(shown->str, "\r\033[KStandard input: ");
}

static void expect_output(GSubprocess *child, const char *text)
{
    g_autofree char *found = g_malloc0(strlen(text) + 1);
    g_input_stream_read_all(g_subprocess_get_stdout_pipe(child), found, strlen(text), NULL, NULL,
                            NULL);
    g_assert_cmpstr(found, ==, text);
}

/* The input stays open, so this would hang if rows waited for more. */
static void test_streaming(gconstpointer mode)
{
    g_autoptr(GSubprocess) child =
        test_start(NULL, NULL, WORDS("check", "-", "-k", "id", "-m", mode));
    test_feed(child, "id,n\na,1\nb,2\n");
    expect_output(child, g_str_equal(mode, "bloom") ? "id,n,bloom_member_flag\na,1,0\nb,2,0\n"
                                                    : "id,n,hash_member_flag\na,1,0\nb,2,0\n");
    test_feed(child, "a,3\nb,\"four\n");
    expect_output(child, "a,3,1\n");
    test_feed(child, "lines\"\nc,5");
    expect_output(child, "b,\"four\nlines\",1\n");
    g_autoptr(TestOutcome) outcome = test_finish(child);
    g_assert_cmpstr(outcome->out, ==, "c,5,0\n");
    g_assert_cmpint(outcome->status, ==, 0);
}

static void test_two_passes_on_pipe(void)
{
    g_autoptr(GSubprocess) child =
        test_start(NULL, NULL, WORDS("check", "-", "--keep=last", "--report=report.html"));
    test_feed(child, "id\na\nb\na\n");
    g_autoptr(TestOutcome) outcome = test_finish(child);
    g_assert_cmpstr(outcome->out, ==, "id,hash_member_flag\na,1\nb,0\na,0\n");
    g_autofree char *report = test_get("report.html", NULL);
    test_assert_holds(report, "no size or checksum");
    test_assert_holds(report, ">1, 3<");
}

static void test_record(void)
{
    test_put("in.csv", TABLE);
    test_outcome_free(test_run(WORDS("check", "in.csv")));
    g_assert_false(g_file_test(g_get_user_data_dir(), G_FILE_TEST_EXISTS));
    test_outcome_free(test_run(WORDS("check", "in.csv", "--record")));
    g_autoptr(TestOutcome) history = test_run(WORDS("history"));
    test_assert_holds(history->out, "in.csv");
}

static void test_names_beyond_ascii(void)
{
    test_put("in.csv", "Straße,n\na,1\na,2\n");
    g_autoptr(TestOutcome) outcome = test_run(WORDS("check", "in.csv", "-k", "Straße"));
    g_assert_cmpstr(outcome->out, ==, "Straße,n,hash_member_flag\na,1,0\na,2,1\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/usage/names-beyond-ascii", test_names_beyond_ascii);
    g_test_add_func("/usage/mistakes", test_mistakes);
    g_test_add_func("/usage/missing-column-is-explained", test_missing_column_is_explained);
    g_test_add_func("/usage/summary", test_summary);
    g_test_add_func("/usage/quiet-keeps-warnings", test_quiet_keeps_warnings);
    g_test_add_func("/usage/too-many-repeats-still-writes", test_too_many_repeats_still_writes);
    g_test_add_func("/usage/hostile-text-on-terminal", test_hostile_text_on_terminal);
    g_test_add_func("/usage/progress-on-terminal", test_progress_on_terminal);
    g_test_add_data_func("/usage/streaming/exact", "exact", test_streaming);
    g_test_add_data_func("/usage/streaming/bloom", "bloom", test_streaming);
    g_test_add_func("/usage/two-passes-on-pipe", test_two_passes_on_pipe);
    g_test_add_func("/usage/record", test_record);
    return g_test_run();
}
