/* Things go wrong during an export. The old output must stay as it was, with nothing left beside
 * it, and the message must name the cause. */
#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define OLD "the old output\n"
#define MANY_ROWS 1000000

static const char *const outputs[] = {"out.csv", "out.tsv.gz", "out.csv.zst", "out.xlsx", "out.db"};

static void put_table(guint rows)
{
    g_autofree char *table = test_table(rows, rows / 2);
    test_put("in.csv", table);
}

/* Returns what must still be there afterwards. */
static GBytes *put_old_output(const char *name)
{
    if (g_str_has_suffix(name, ".db"))
        test_outcome_free(
            test_run(WORDS("check", "in.csv", "--rows=repeats", "-o", name, "--output-table=old")));
    else
        test_put(name, OLD);
    gsize size;
    char *bytes = test_get(name, &size);
    return g_bytes_new_take(bytes, size);
}

static void assert_intact_then_remove(const char *name, GBytes *old)
{
    gsize size;
    g_autofree char *bytes = test_get(name, &size);
    g_assert_cmpmem(bytes, size, g_bytes_get_data(old, NULL), g_bytes_get_size(old));
    test_assert_folder(WORDS("in.csv", name));
    g_autofree char *path = test_path(name);
    g_unlink(path);
}

static TestOutcome *run_with(GSpawnChildSetupFunc setup, gconstpointer data,
                             const char *const *words)
{
    g_autoptr(GSubprocess) child = test_start(setup, (gpointer)data, words);
    return test_finish(child);
}

/* To a writer, a limit on the size of files is a disk that fills up. */
static void limit_files(gpointer size)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){GPOINTER_TO_SIZE(size), GPOINTER_TO_SIZE(size)});
}

static void test_full_disk(void)
{
    put_table(30000);
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        const char *const *words = WORDS("check", "in.csv", "-o", outputs[i], "--summary=s.json");
        g_autoptr(TestOutcome) anew = run_with(limit_files, GSIZE_TO_POINTER(65536), words);
        test_assert_refused(anew, "Cannot ");
        test_assert_folder(WORDS("in.csv"));

        g_autoptr(GBytes) old = put_old_output(outputs[i]);
        g_autoptr(TestOutcome) again = run_with(limit_files, GSIZE_TO_POINTER(65536), words);
        test_assert_refused(again, "Cannot ");
        assert_intact_then_remove(outputs[i], old);
    }
}

/* These rows fit, and the disk fills only while the parts of the workbook are put together. */
static void test_full_disk_closing_workbook(void)
{
    put_table(2);
    g_autoptr(TestOutcome) outcome =
        run_with(limit_files, GSIZE_TO_POINTER(6500), WORDS("check", "in.csv", "-o", "out.xlsx"));
    test_assert_refused(outcome, "Cannot ");
    test_assert_folder(WORDS("in.csv"));
}

static void test_one_output_fails_for_all(void)
{
    put_table(10);
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(GBytes) old = put_old_output(outputs[i]);
        g_autoptr(TestOutcome) outcome = test_run(
            WORDS("check", "in.csv", "-o", outputs[i], "--report=r.html", "--summary=/dev/full"));
        test_assert_refused(outcome, "No space left");
        assert_intact_then_remove(outputs[i], old);
    }
}

/* Makes O_TMPFILE fail, as it does on network shares and the document portal. */
static void forbid_nameless_files(gpointer data)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
              &(struct sock_fprog){G_N_ELEMENTS(steps), steps}))
        _exit(EXIT_FAILURE);
}

/* A shell starts its background jobs with Ctrl-C ignored, and dupflag would respect that. */
static void heed_interrupts(gpointer without_nameless_files)
{
    signal(SIGINT, SIG_DFL);
    if (without_nameless_files)
        forbid_nameless_files(NULL);
}

/* Feeding more than a pipe holds proves that the export is under way. */
static void interrupt(const char *output, int number, gboolean without_nameless_files)
{
    g_autoptr(GSubprocess) child =
        test_start(heed_interrupts, GINT_TO_POINTER(without_nameless_files),
                   WORDS("check", "-", "-o", output));
    g_autofree char *table = test_table(200000, 1000);
    test_feed(child, table);
    g_subprocess_send_signal(child, number);
    g_assert_true(g_subprocess_wait(child, NULL, NULL));
    g_autoptr(TestOutcome) outcome = test_finish(child);
    g_assert_cmpint(outcome->status, ==, 128 + number);
    g_assert_cmpstr(outcome->err, ==, "");
}

static void test_signal(gconstpointer data)
{
    int number = GPOINTER_TO_INT(data);
    put_table(10);
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        interrupt(outputs[i], number, FALSE);
        test_assert_folder(WORDS("in.csv"));

        g_autoptr(GBytes) old = put_old_output(outputs[i]);
        interrupt(outputs[i], number, FALSE);
        /* After a kill, whoever next writes to a database undoes the unfinished transaction. */
        if (number == SIGKILL && g_str_has_suffix(outputs[i], ".db")) {
            g_autoptr(TestOutcome) next =
                test_run(WORDS("check", "in.csv", "-o", outputs[i], "--output-table=old"));
            test_assert_refused(next, "already");
            g_autofree char *spent_journal = test_path("out.db-journal");
            g_unlink(spent_journal);
        }
        assert_intact_then_remove(outputs[i], old);
    }
}

static void test_named_drafts(void)
{
    test_put("in.csv", "id\na\na\n");
    g_autoptr(GBytes) old = put_old_output("out.csv");
    interrupt("out.csv", SIGINT, TRUE);
    assert_intact_then_remove("out.csv", old);
    for (int time = 0; time < 2; time++) {
        test_outcome_free(
            run_with(forbid_nameless_files, NULL, WORDS("check", "in.csv", "-o", "out.csv")));
        test_assert_file("out.csv", "id,hash_member_flag\na,0\na,1\n");
        test_assert_folder(WORDS("in.csv", "out.csv"));
    }
}

/* The rows go to a pipe that is not being read, which holds the check still in mid-file. */
static void test_input_changes(gconstpointer shrinks)
{
    put_table(MANY_ROWS);
    g_autoptr(GBytes) old = put_old_output("s.json");
    g_autoptr(GSubprocess) child =
        test_start(NULL, NULL, WORDS("check", "in.csv", "--threads=2", "--summary=s.json"));
    char first;
    g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(child), &first, 1, NULL, NULL),
                    ==, 1);
    g_autofree char *path = test_path("in.csv");
    int fd = open(path, O_WRONLY);
    g_assert_true(shrinks ? ftruncate(fd, 1000) == 0 : pwrite(fd, "x", 1, 9) == 1);
    close(fd);
    g_autoptr(TestOutcome) outcome = test_finish(child);
    test_assert_refused(outcome, "changed");
    assert_intact_then_remove("s.json", old);
}

static void test_closed_pipe(void)
{
    put_table(MANY_ROWS);
    g_autoptr(GBytes) old = put_old_output("s.json");
    g_autoptr(GSubprocess) child =
        test_start(forbid_nameless_files, NULL, WORDS("check", "in.csv", "--summary=s.json"));
    g_input_stream_close(g_subprocess_get_stdout_pipe(child), NULL, NULL);
    g_autoptr(TestOutcome) outcome = test_finish(child);
    g_assert_cmpint(outcome->status, ==, 128 + SIGPIPE);
    g_assert_cmpstr(outcome->err, ==, "");
    assert_intact_then_remove("s.json", old);
}

/* So that permissions bind a test that runs as root. For others it does nothing. */
static void give_up_privilege(gpointer data)
{
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);
}

static void test_unwritable(gconstpointer is_folder)
{
    put_table(10);
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(GBytes) old = put_old_output(outputs[i]);
        g_autofree char *locked = test_path(is_folder ? "" : outputs[i]);
        g_chmod(locked, 0500);
        g_autoptr(TestOutcome) outcome =
            run_with(give_up_privilege, NULL, WORDS("check", "in.csv", "-o", outputs[i]));
        g_chmod(locked, 0700);
        test_assert_refused(outcome, outputs[i]);
        assert_intact_then_remove(outputs[i], old);
    }
}

static void assert_input_is_refused(const char *cause)
{
    g_autoptr(GBytes) old = put_old_output("out.csv");
    g_autoptr(TestOutcome) outcome = test_run(WORDS("check", "in.csv", "-o", "out.csv"));
    test_assert_refused(outcome, cause);
    assert_intact_then_remove("out.csv", old);
}

static void test_truncated_archive(void)
{
    for (const char *const *name = WORDS("whole.csv.gz", "whole.csv.zst", "whole.xlsx"); *name;
         name++) {
        put_table(100000);
        test_outcome_free(test_run(WORDS("check", "in.csv", "-o", *name)));
        g_autofree char *whole = test_path(*name);
        gsize size;
        g_autofree char *bytes = test_read(whole, &size);
        g_unlink(whole);
        g_free(test_write("in.csv", bytes, size * 9 / 10));
        assert_input_is_refused("truncated");
    }
}

/* Both inputs are endless, so only a refusal that comes at the limit of a row ends the test. */
static void assert_endless_is_refused(const char *start, const char *filling, const char *cause)
{
    g_autoptr(GSubprocess) child = test_start(NULL, NULL, WORDS("check", "-", "-o", "out.csv"));
    g_autoptr(GString) block = g_string_new(NULL);
    while (block->len < 1 << 20)
        g_string_append(block, filling);
    test_feed(child, start);
    gsize fed = 0;
    while (g_output_stream_write_all(g_subprocess_get_stdin_pipe(child), block->str, block->len,
                                     NULL, NULL, NULL))
        g_assert_cmpuint(fed += block->len, <, 200 << 20);
    g_autoptr(TestOutcome) outcome = test_finish(child);
    test_assert_refused(outcome, cause);
    test_assert_holds(outcome->err, "ine 2");
    test_assert_folder(WORDS(NULL));
}

static void test_endless_rows(void)
{
    assert_endless_is_refused("id,note\n1,\"open\n", "2,shut\n", "--no-quotes");
    assert_endless_is_refused("id,note\n1,", "x", "64");
}

static void append_to_input(gpointer data)
{
    dup2(open("in.csv", O_WRONLY | O_APPEND), STDOUT_FILENO);
}

static void read_from_input(gpointer data)
{
    dup2(open("in.csv", O_RDONLY), STDIN_FILENO);
}

static void test_redirected_onto_input(void)
{
    test_put("in.csv", "id\na\n");
    g_autoptr(TestOutcome) appended = run_with(append_to_input, NULL, WORDS("check", "in.csv"));
    test_assert_refused(appended, "in.csv");
    g_autoptr(TestOutcome) named =
        run_with(append_to_input, NULL, WORDS("check", "in.csv", "-o", "/dev/stdout"));
    test_assert_refused(named, "in.csv");
    g_autoptr(TestOutcome) piped =
        run_with(read_from_input, NULL, WORDS("check", "-", "-o", "in.csv"));
    test_assert_refused(piped, "in.csv");
    test_assert_file("in.csv", "id\na\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    signal(SIGPIPE, SIG_IGN);
    g_test_add_func("/faults/full-disk", test_full_disk);
    g_test_add_func("/faults/full-disk-closing-workbook", test_full_disk_closing_workbook);
    g_test_add_func("/faults/one-output-fails-for-all", test_one_output_fails_for_all);
    g_test_add_data_func("/faults/interrupt", GINT_TO_POINTER(SIGINT), test_signal);
    g_test_add_data_func("/faults/kill", GINT_TO_POINTER(SIGKILL), test_signal);
    g_test_add_func("/faults/named-drafts", test_named_drafts);
    g_test_add_data_func("/faults/input-shrinks", GINT_TO_POINTER(TRUE), test_input_changes);
    g_test_add_data_func("/faults/input-changes", GINT_TO_POINTER(FALSE), test_input_changes);
    g_test_add_func("/faults/closed-pipe", test_closed_pipe);
    g_test_add_data_func("/faults/unwritable-folder", GINT_TO_POINTER(TRUE), test_unwritable);
    g_test_add_data_func("/faults/unwritable-file", GINT_TO_POINTER(FALSE), test_unwritable);
    g_test_add_func("/faults/truncated-archive", test_truncated_archive);
    g_test_add_func("/faults/endless-rows", test_endless_rows);
    g_test_add_func("/faults/redirected-onto-input", test_redirected_onto_input);
    return g_test_run();
}
