/* The store as a file: its versions, its privacy, and what befalls it. */
#include "history/decisions.h"
#include "history/history.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

static char *prepare_path(void)
{
    char *path = dup_store_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    return path;
}

static void run_sql(const char *sql)
{
    g_autofree char *path = prepare_path();
    sqlite3 *db;
    g_assert_cmpint(sqlite3_open(path, &db), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(db);
}

static void save(const char *review, guint64 group, DupVerdict verdict)
{
    g_autoptr(GError) error = NULL;
    dup_decisions_save(review, &(DupDecision){group, verdict, group + 1}, &error);
    g_assert_no_error(error);
}

static guint count_decisions(const char *review)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) decisions = dup_decisions_load(review, &error);
    g_assert_no_error(error);
    return decisions->len;
}

static void test_decisions(void)
{
    save("one", 7, DUP_VERDICT_NOT_DUPLICATES);
    save("one", 7, DUP_VERDICT_SURVIVOR);
    save("one", 2, DUP_VERDICT_NOT_DUPLICATES);
    save("two", 7, DUP_VERDICT_SURVIVOR);
    save("two", 7, DUP_VERDICT_NONE);
    g_assert_true(dup_history_clear(NULL));
    g_assert_cmpuint(count_decisions("two"), ==, 0);
    g_autoptr(GArray) decisions = dup_decisions_load("one", NULL);
    g_assert_cmpuint(decisions->len, ==, 2);
    g_assert_cmpint(g_array_index(decisions, DupDecision, 0).verdict, ==,
                    DUP_VERDICT_NOT_DUPLICATES);
    g_assert_cmpint(g_array_index(decisions, DupDecision, 1).verdict, ==, DUP_VERDICT_SURVIVOR);
    g_assert_cmpuint(g_array_index(decisions, DupDecision, 1).survivor, ==, 8);
}

static void test_private(void)
{
    g_autofree char *path = dup_store_path();
    g_assert_cmpuint(count_decisions("review"), ==, 0);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    mode_t mask = umask(0);
    save("review", 1, DUP_VERDICT_SURVIVOR);
    umask(mask);
    GStatBuf file;
    g_assert_no_errno(g_stat(path, &file));
    g_assert_cmpint(file.st_mode & 0777, ==, 0600);
}

static void test_version_1(void)
{
    g_autofree char *sql =
        test_read(g_test_get_filename(G_TEST_DIST, "history/version-1.sql", NULL), NULL);
    run_sql(sql);
    g_autoptr(GArray) decisions = dup_decisions_load("review", NULL);
    g_assert_cmpuint(g_array_index(decisions, DupDecision, 0).survivor, ==, 4500000000);
    g_assert_cmpint(g_array_index(decisions, DupDecision, 1).verdict, ==,
                    DUP_VERDICT_NOT_DUPLICATES);

    /* A new check takes up its settings, and continues its trend. */
    g_autofree char *path = test_write("june.csv", "id,site\na,n\n", -1);
    g_autoptr(DupInput) input = dup_input_open(path, NULL, NULL, NULL);
    g_autoptr(DupSettings) settings = dup_history_find_settings(input, NULL);
    g_assert_cmpstr(settings->partition, ==, "site");
    g_assert_true(dup_history_record(input, settings, &(DupSummary){.rows = 1}, NULL));
    g_autoptr(GPtrArray) entries = dup_history_list(NULL, 0, NULL);
    g_autoptr(GPtrArray) trend = dup_history_list_trend(entries->pdata[0], NULL);
    const DupHistoryEntry *old = trend->pdata[0];
    g_assert_cmpstr(old->path, ==, "/data/may.csv");
    g_assert_cmpint(old->time, ==, 1700000000);
    g_assert_cmpfloat(dup_history_entry_rate(old), ==, 0.8);
}

static void assert_file_is(const char *path, const char *bytes, gsize size)
{
    gsize found_size;
    g_autofree char *found = test_read(path, &found_size);
    g_assert_cmpmem(found, found_size, bytes, size);
}

static void test_newer_version(void)
{
    run_sql("CREATE TABLE future (x); PRAGMA user_version = 1000");
    gsize size;
    g_autofree char *path = dup_store_path();
    g_autofree char *before = test_read(path, &size);
    g_autoptr(GError) error = NULL;
    g_assert_false(dup_history_clear(&error));
    g_assert_error(error, DUP_STORE_ERROR, DUP_STORE_ERROR_NEWER);
    g_assert_nonnull(strstr(error->message, "newer version"));
    assert_file_is(path, before, size);
}

static void assert_set_aside(int number)
{
    gsize size;
    g_autofree char *path = dup_store_path();
    g_autofree char *damaged = test_read(path, &size);
    save("after", 1, DUP_VERDICT_SURVIVOR);
    g_assert_cmpuint(count_decisions("after"), ==, 1);
    g_autofree char *aside = g_strdup_printf("%s.damaged-%d", path, number);
    assert_file_is(aside, damaged, size);
    g_autofree char *notice = dup_store_take_notice();
    g_assert_nonnull(strstr(notice, aside));
    g_assert_null(dup_store_take_notice());
}

static void test_damage(void)
{
    g_autofree char *path = prepare_path();
    g_assert_true(g_file_set_contents(path, "This is some other kind of file.", -1, NULL));
    assert_set_aside(1);
    g_assert_no_errno(truncate(path, 5000));
    assert_set_aside(2);
    run_sql("DROP TABLE decisions");
    assert_set_aside(3);
}

/* A process that was stopped in the midst of a call must not hold the others up for good. */
static void test_damage_in_use(void)
{
    g_autofree char *path = prepare_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_true(g_file_set_contents(path, "This is some other kind of file.", -1, NULL));
    int fd = g_open(folder, O_RDONLY, 0);
    g_assert_no_errno(flock(fd, LOCK_SH));
    g_autoptr(GError) error = NULL;
    g_assert_false(dup_history_clear(&error));
    g_assert_nonnull(strstr(error->message, "locked"));
    close(fd);
    assert_set_aside(1);
}

static void test_unusable_folder(void)
{
    g_autofree char *path = prepare_path();
    g_assert_no_errno(g_mkdir(path, 0700));
    g_autoptr(GError) error = NULL;
    g_assert_false(dup_history_clear(&error));
    g_assert_error(error, DUP_STORE_ERROR, DUP_STORE_ERROR_FAILED);
}

/* Saves that many decisions in another process, which writes a byte to `fd` after each. */
static pid_t start_writer(const char *review, guint count, int fd)
{
    pid_t child = fork();
    g_assert_no_errno(child);
    if (child > 0)
        return child;
    for (guint group = 0; group < count; group++) {
        save(review, group, DUP_VERDICT_SURVIVOR);
        if (fd >= 0 && write(fd, "", 1) != 1)
            _exit(1);
    }
    _exit(0);
}

static void write_at_once(guint count)
{
    const char *const reviews[] = {"a", "b", "c", "d"};
    pid_t children[G_N_ELEMENTS(reviews)];
    for (gsize i = 0; i < G_N_ELEMENTS(reviews); i++)
        children[i] = start_writer(reviews[i], count, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(reviews); i++) {
        int status;
        g_assert_no_errno(waitpid(children[i], &status, 0));
        g_assert_cmpint(status, ==, 0);
        g_assert_cmpuint(count_decisions(reviews[i]), ==, count);
    }
}

static void test_writers_at_once(void)
{
    write_at_once(20);
}

/* They race to set the store aside and to create the new one. Few rounds meet the narrow moment. */
static void test_damage_found_at_once(void)
{
    g_autofree char *path = prepare_path();
    for (guint round = 1; round <= 100; round++) {
        g_assert_true(g_file_set_contents(path, "This is some other kind of file.", -1, NULL));
        write_at_once(1);
        g_autofree char *surplus = g_strdup_printf("%s.damaged-%u", path, round + 1);
        g_assert_false(g_file_test(surplus, G_FILE_TEST_EXISTS));
    }
}

static void test_kill(void)
{
    for (guint round = 0; round < 20; round++) {
        g_autofree char *review = g_strdup_printf("round %u", round);
        int ends[2];
        char byte;
        g_assert_no_errno(pipe(ends));
        pid_t child = start_writer(review, G_MAXUINT, ends[1]);
        close(ends[1]);
        guint saved = (guint)read(ends[0], &byte, 1);
        g_usleep(round * 170);
        kill(child, SIGKILL);
        g_assert_no_errno(waitpid(child, NULL, 0));
        while (read(ends[0], &byte, 1) == 1)
            saved++;
        close(ends[0]);
        g_assert_cmpuint(count_decisions(review), >=, MAX(saved, 1));
        g_assert_null(dup_store_take_notice());
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/store/writers-at-once", test_writers_at_once);
    g_test_add_func("/store/damage-found-at-once", test_damage_found_at_once);
    g_test_add_func("/store/kill", test_kill);
    g_test_add_func("/store/decisions", test_decisions);
    g_test_add_func("/store/private", test_private);
    g_test_add_func("/store/version-1", test_version_1);
    g_test_add_func("/store/newer-version", test_newer_version);
    g_test_add_func("/store/damage", test_damage);
    g_test_add_func("/store/damage-in-use", test_damage_in_use);
    g_test_add_func("/store/unusable-folder", test_unusable_folder);
    return g_test_run();
}
