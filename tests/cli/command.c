#include "command.h"

void test_outcome_free(TestOutcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

GSubprocess *test_start(GSpawnChildSetupFunc setup, gpointer data, const char *const *words)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *folder = test_path("");
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "TERM", "xterm", TRUE);
    /* The harshest locale, and the one that cron gives. */
    g_subprocess_launcher_setenv(launcher, "LC_ALL", "C", TRUE);
    if (setup)
        g_subprocess_launcher_set_child_setup(launcher, setup, data, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, TEST_DUPFLAG);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    GSubprocess *child = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &error);
    g_assert_no_error(error);
    return child;
}

static char *read_all(GInputStream *stream, gsize *size)
{
    GString *text = g_string_new(NULL);
    char block[16384];
    for (gssize count; (count = g_input_stream_read(stream, block, sizeof block, NULL, NULL)) > 0;)
        g_string_append_len(text, block, count);
    if (size)
        *size = text->len;
    return g_string_free(text, FALSE);
}

TestOutcome *test_finish(GSubprocess *child)
{
    TestOutcome *outcome = g_new0(TestOutcome, 1);
    g_output_stream_close(g_subprocess_get_stdin_pipe(child), NULL, NULL);
    outcome->out = read_all(g_subprocess_get_stdout_pipe(child), &outcome->out_size);
    outcome->err = read_all(g_subprocess_get_stderr_pipe(child), NULL);
    g_assert_true(g_subprocess_wait(child, NULL, NULL));
    outcome->status = g_subprocess_get_if_exited(child) ? g_subprocess_get_exit_status(child)
                                                        : 128 + g_subprocess_get_term_sig(child);
    return outcome;
}

TestOutcome *test_run(const char *const *words)
{
    g_autoptr(GSubprocess) child = test_start(NULL, NULL, words);
    return test_finish(child);
}

void test_feed(GSubprocess *child, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_output_stream_write_all(g_subprocess_get_stdin_pipe(child), text, strlen(text), NULL, NULL,
                              &error);
    g_assert_no_error(error);
}

void test_assert_refused(const TestOutcome *outcome, const char *part)
{
    test_assert_holds(outcome->err, part);
    g_assert_cmpint(outcome->status, ==, 2);
}
