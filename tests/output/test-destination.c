/* Which file an export lands in, and which it must never touch. */
#include "exporting.h"

#include "output/destination.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define TABLE "id\na\n"
#define FLAGGED "id,hash_member_flag\na,0\n"

static struct stat status_of(const char *name)
{
    g_autofree char *path = test_path(name);
    struct stat status;
    g_assert_cmpint(lstat(path, &status), ==, 0);
    return status;
}

static void make_link(const char *name, const char *target)
{
    g_autofree char *path = test_path(name);
    g_assert_cmpint(symlink(target, path), ==, 0);
}

static void test_modes(void)
{
    test_put("in.csv", TABLE);
    umask(027);
    test_export((TestExport){.to.rows_path = "out.csv"});
    g_assert_cmpint(status_of("out.csv").st_mode & 0777, ==, 0640);
    g_autofree char *path = test_path("out.csv");
    chmod(path, 0604);
    test_export((TestExport){.to.rows_path = "out.csv"});
    g_assert_cmpint(status_of("out.csv").st_mode & 0777, ==, 0604);
    test_assert_folder(WORDS("in.csv", "out.csv"));
}

static void test_links(void)
{
    test_put("in.csv", TABLE);
    make_link("first.csv", "second.csv");
    make_link("second.csv", "real.csv");
    for (int time = 0; time < 2; time++) {
        test_export((TestExport){.to.rows_path = "first.csv"});
        g_assert_true(S_ISLNK(status_of("first.csv").st_mode));
        test_assert_file("real.csv", FLAGGED);
        test_put("real.csv", "old");
    }
    make_link("loop.csv", "loop.csv");
    test_export_fails((TestExport){.to.rows_path = "loop.csv"}, "loop.csv");
}

static void test_fifo(void)
{
    test_put("in.csv", TABLE);
    g_autofree char *path = test_path("fifo");
    g_assert_cmpint(mkfifo(path, 0600), ==, 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    test_export((TestExport){.to.rows_path = "fifo"});
    char text[100] = "";
    g_assert_cmpint(read(reader, text, sizeof text - 1), >, 0);
    close(reader);
    g_assert_cmpstr(text, ==, FLAGGED);
}

/* As in `-o /dev/stdout >> log`. */
static void test_descriptor_is_appended_to(void)
{
    test_put("in.csv", TABLE);
    g_autofree char *path = test_write("log", "before\n", -1);
    int fd = open(path, O_WRONLY | O_APPEND);
    g_autofree char *name = g_strdup_printf("/dev/fd/%d", fd);
    test_export((TestExport){.to.rows_path = name});
    close(fd);
    test_assert_file("log", "before\n" FLAGGED);
}

static void test_inputs_are_refused(void)
{
    g_autofree char *input = test_write("in.csv", TABLE, -1);
    g_autofree char *hard = test_path("hard.db");
    test_put("old.csv", TABLE);
    make_link("soft.xlsx", "in.csv");
    make_link("here", ".");
    g_assert_cmpint(link(input, hard), ==, 0);
    for (const char *const *name = WORDS(input, "hard.db", "soft.xlsx", "here/in.csv", "old.csv");
         *name; name++) {
        const DupExport exports[] = {{.rows_path = *name},
                                     {.summary_path = *name},
                                     {.report_path = *name},
                                     {.partitions_path = *name}};
        for (gsize i = 0; i < G_N_ELEMENTS(exports); i++)
            test_export_fails((TestExport){.options = "--against=old.csv", .to = exports[i]},
                              "being read");
    }
    test_assert_file("in.csv", TABLE);
    test_assert_file("old.csv", TABLE);
}

/* Two files that are written within one tick of the clock look as one does through the portal. */
static gboolean write_twins(const char *first, const char *second)
{
    const char *paths[] = {first, second};
    struct stat status[2];
    for (int i = 0; i < 2; i++) {
        unlink(paths[i]);
        g_assert_true(
            g_file_set_contents_full(paths[i], TABLE, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }
    for (int i = 0; i < 2; i++)
        g_assert_cmpint(stat(paths[i], &status[i]), ==, 0);
    return memcmp(&status[0].st_mtim, &status[1].st_mtim, sizeof(struct timespec)) == 0 &&
           memcmp(&status[0].st_ctim, &status[1].st_ctim, sizeof(struct timespec)) == 0;
}

static void test_input_behind_portal(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "doc", "1a2b", NULL);
    g_autofree char *shown = g_build_filename(folder, "in.csv", NULL);
    g_autofree char *input = test_path("in.csv");
    g_mkdir_with_parents(folder, 0700);
    for (int tries = 0; !write_twins(input, shown); tries++) {
        if (tries == 100) {
            g_test_skip("This file system gives every file its own times.");
            return;
        }
    }
    test_export_fails((TestExport){.to.rows_path = shown}, "being read");
    test_put("in.csv", TABLE "b\n");
    test_export((TestExport){.to.rows_path = shown});
}

static void test_outputs_do_not_share(void)
{
    test_put("in.csv", TABLE);
    make_link("link", "new.csv");
    test_export_fails((TestExport){.to = {.rows_path = "new.csv", .summary_path = "./new.csv"}},
                      "two outputs");
    test_export_fails((TestExport){.to = {.rows_path = "new.csv", .report_path = "link"}},
                      "two outputs");
    test_export((TestExport){.to = {.rows_path = "/dev/null", .summary_path = "/dev/null"}});
    test_assert_folder(WORDS("in.csv", "link"));
}

static void test_newcomer_is_spared(void)
{
    g_autofree char *path = test_path("out.db");
    DupDestination *destination = dup_destination_open(path, NULL);
    dup_destination_spare_newcomer(destination);
    test_put("out.db", "theirs");
    g_assert_false(dup_destination_publish(destination, NULL));
    dup_destination_free(destination);
    test_assert_file("out.db", "theirs");
    test_assert_folder(WORDS("out.db"));
}

static void test_no_space_is_kept_in_reserve(void)
{
    g_autofree char *table = test_table(200000, 1000);
    test_put("in.csv", table);
    test_export((TestExport){.to.rows_path = "out.csv"});
    struct stat status = status_of("out.csv");
    g_assert_cmpint(status.st_blocks * 512, <, status.st_size * 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/destination/modes", test_modes);
    g_test_add_func("/destination/links", test_links);
    g_test_add_func("/destination/fifo", test_fifo);
    g_test_add_func("/destination/descriptor-is-appended-to", test_descriptor_is_appended_to);
    g_test_add_func("/destination/inputs-are-refused", test_inputs_are_refused);
    g_test_add_func("/destination/input-behind-portal", test_input_behind_portal);
    g_test_add_func("/destination/outputs-do-not-share", test_outputs_do_not_share);
    g_test_add_func("/destination/newcomer-is-spared", test_newcomer_is_spared);
    g_test_add_func("/destination/no-space-is-kept-in-reserve", test_no_space_is_kept_in_reserve);
    return g_test_run();
}
