/* The memory limit, and the temporary files that take over beyond it. */
#include "check/memory.h"
#include "input/temporary.h"
#include "recorder.h"
#include "support/files.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

#define MIB ((guint64)1 << 20)

/* A third of the rows repeat, and the keys differ only at their ends. */
static char *write_keys(guint keys, int length)
{
    char *path = test_path("keys.csv");
    FILE *file = fopen(path, "we");
    g_assert_nonnull(file);
    g_assert_cmpint(fputs("id\n", file), >=, 0);
    for (guint row = 0; row < keys / 2 * 3; row++)
        g_assert_cmpint(fprintf(file, "k%0*u\n", length - 1, row % 3 == 2 ? row / 9 * 3 : row), >,
                        0);
    g_assert_cmpint(fclose(file), ==, 0);
    return path;
}

/* This comes first, while the process's peak is still its own. */
static void test_long_keys_stay_within_the_limit(void)
{
    if (SANITIZED) {
        g_test_skip("A sanitizer's own memory would count");
        return;
    }
    g_autofree char *path = write_keys(200000, 2048);
    static const char *const options[] = {"--memory-limit=64M", "--memory-limit=64M --keep=last"};
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_auto(Recording) got = record((Trial){path, options[i], .through_pipe = i == 0});
        g_assert_no_error(got.error);
        g_assert_cmpuint(got.summary->distinct_keys, ==, 200000);
        g_assert_cmpuint(got.summary->repeats, ==, 100000);
        g_assert_cmpuint(got.summary->memory.spilled_bytes, >, 390 * MIB);
        g_assert_cmpuint(dup_memory_peak(), <=, 64 * MIB);
    }
}

static void test_spills_again_when_a_part_is_too_large(void)
{
    g_autofree char *path = write_keys(60000, 100);
    static const char *const options[] = {"--threads=3", "--annotate --keep=last"};
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_auto(Recording) wanted = record((Trial){path, options[i], .wants_first_rows = TRUE});
        g_auto(Recording) got =
            record((Trial){path, options[i], .wants_first_rows = TRUE, .check.set_room = 350000});
        g_assert_no_error(got.error);
        g_assert_cmpuint(wanted.summary->memory.spilled_bytes, ==, 0);
        g_assert_cmpuint(got.summary->memory.spilled_bytes, >, (guint64)90000 * 100 * 3 / 2);
        g_assert_cmpuint(got.summary->groups, ==, wanted.summary->groups);
        assert_same_verdicts(got.verdicts, wanted.verdicts);
    }
}

static guint count_open_files(void)
{
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    guint count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

static void test_full_temporary_disk(void)
{
    g_autofree char *path = write_keys(60000, 100);
    guint open_before = count_open_files();
    struct rlimit before;
    g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &before), ==, 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, before.rlim_max}), ==, 0);
    g_auto(Recording) got = record((Trial){path, "--threads=2", .check.set_room = 350000});
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &before), ==, 0);
    g_assert_error(got.error, DUP_ERROR, DUP_ERROR_TEMPORARY);
    g_assert_nonnull(strstr(got.error->message, dup_temporary_folder()));
    g_assert_cmpuint(count_open_files(), ==, open_before);
}

static void test_filter_beyond_the_limit(void)
{
    g_autofree char *path = write_keys(10, 5);
    g_auto(Recording) got =
        record((Trial){path, "--mode=bloom --expected-keys=100000000", .check.set_room = 64 * MIB});
    g_assert_error(got.error, DUP_ERROR, DUP_ERROR_MEMORY);
}

static void put(const char *name, const char *text)
{
    g_autofree char *path = test_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_free(test_write(name, text, -1));
}

static void test_cgroup_limits(void)
{
    g_autofree char *root = test_path("");
    put("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
    put("proc/self/cgroup", "4:memory:/old\n0::/outer/inner\n");
    put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
    g_assert_cmpuint(dup_memory_available_under(root), ==, 8192000);

    put("sys/fs/cgroup/outer/memory.max", "5000000\n");
    put("sys/fs/cgroup/outer/memory.stat", "anon_thp 7\nanon 1000000\nfile 3000000\n");
    g_assert_cmpuint(dup_memory_available_under(root), ==, 4000000);

    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000000\n");
    g_assert_cmpuint(dup_memory_available_under(root), ==, 3000000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/memory/long-keys", test_long_keys_stay_within_the_limit);
    g_test_add_func("/memory/spills-again", test_spills_again_when_a_part_is_too_large);
    g_test_add_func("/memory/full-temporary-disk", test_full_temporary_disk);
    g_test_add_func("/memory/filter-beyond-the-limit", test_filter_beyond_the_limit);
    g_test_add_func("/memory/cgroup-limits", test_cgroup_limits);
    return g_test_run();
}
