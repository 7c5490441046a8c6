/* Archives, pipes, and keeping them. */
#include "packing.h"
#include "support/files.h"

#include <glib-unix.h>

static const char *const filters[] = {"gzip", "zstd", "bzip2", "xz"};

static GString *make_rows(int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    GString *text = g_string_new("id\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%08x-row\n", g_rand_int(random));
    return text;
}

static void test_members(gconstpointer filter)
{
    g_autoptr(GString) text = make_rows(20000);
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_compress(filter, text->str, 70001));
    g_autoptr(GBytes) rest = test_compress(filter, text->str + 70001, text->len - 70001);
    g_byte_array_append(file, g_bytes_get_data(rest, NULL), (guint)g_bytes_get_size(rest));
    g_autofree char *path = test_write("misnamed.csv", (char *)file->data, file->len);
    test_assert_table(path, NULL, text->str);

    const guint sizes[] = {12, file->len / 2, file->len - 1};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *cut = test_write("cut", (char *)file->data, sizes[i]);
        test_assert_refused(cut, NULL, DUP_ERROR_DAMAGED, "truncated");
    }
}

static void test_gzip_checksum(void)
{
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_compress("gzip", "id\n1\n", 5));
    file->data[file->len - 8] ^= 1;
    g_autofree char *path = test_write("bad.gz", (char *)file->data, file->len);
    test_assert_refused(path, NULL, DUP_ERROR_DAMAGED, "bad.gz");
}

static void test_row_estimate(gconstpointer filter)
{
    g_autoptr(GString) text = make_rows(200000);
    g_autofree char *path = test_write_bytes("rows", test_compress(filter, text->str, text->len));
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpfloat_with_epsilon((double)dup_input_estimate_rows(input), 200000, 30000);
}

static void test_zips(void)
{
    TestFile files[] = {{"__MACOSX/._a.csv", "x"}, {"d/.DS_Store", "x"}, {"README.txt", "x"},
                        {"d/a.csv", "a\n1\n"},     {NULL, "b\n2\n"},     {NULL}};
    g_autofree char *one = test_write_bytes("one.zip", test_zip(files, TRUE));
    test_assert_table(one, NULL, "a\n1\n");

    files[4].name = "b.txt";
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_zip(files, FALSE));
    g_autofree char *two = test_write("two.zip", (char *)file->data, file->len);
    test_assert_refused(two, NULL, DUP_ERROR_TABLE, "“d/a.csv”, “b.txt”.");
    const DupReadOptions second = {.table = "b.txt"};
    test_assert_table(two, &second, "b\n2\n");

    g_autofree char *cut = test_write("cut.zip", (char *)file->data, file->len - 30);
    test_assert_refused(cut, NULL, DUP_ERROR_DAMAGED, "truncated");
    *(char *)memmem(file->data, file->len, "b\n2\n", 4) = 'c';
    g_autofree char *bad = test_write("bad.zip", (char *)file->data, file->len);
    test_assert_refused(bad, &second, DUP_ERROR_DAMAGED, "damaged");
}

static void test_endless_row(void)
{
    g_autofree char *letters = g_strnfill(1 << 20, 'a');
    g_autoptr(GBytes) member = test_compress("zstd", letters, 1 << 20);
    g_autoptr(GString) file = g_string_new(NULL);
    for (int i = 0; i < 10000; i++)
        g_string_append_len(file, g_bytes_get_data(member, NULL), (gssize)g_bytes_get_size(member));
    g_autofree char *path = test_write("endless.zst", file->str, (gssize)file->len);
    test_assert_refused(path, NULL, DUP_ERROR_QUOTE, "64 MiB");
}

typedef struct {
    DupInput *input;
    const GString *text;
    guint32 seed;
} Reader;

static gpointer read_at_random(gpointer data)
{
    const Reader *reader = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(reader->seed);
    char bytes[5000];
    for (int i = 1; i <= 200; i++) {
        gsize offset = (gsize)g_rand_int_range(random, 0, (int)reader->text->len / 200 * i);
        gssize count = dup_input_read(reader->input, offset, bytes, sizeof bytes, NULL, NULL);
        g_assert_cmpmem(bytes, count, reader->text->str + offset,
                        MIN(sizeof bytes, reader->text->len - offset));
    }
    return NULL;
}

static void test_kept_for_many_threads(void)
{
    g_autoptr(GString) text = make_rows(300000);
    g_autofree char *path = test_write_bytes("rows", test_compress("zstd", text->str, text->len));
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_false(dup_input_is_rereadable(input));
    g_assert_true(dup_input_keep(input, NULL));
    g_assert_true(dup_input_is_rereadable(input));
    Reader readers[] = {{input, text, 1}, {input, text, 2}, {input, text, 3}};
    GThread *threads[G_N_ELEMENTS(readers)];
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        threads[i] = g_thread_new(NULL, read_at_random, &readers[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        g_thread_join(threads[i]);
}

static void put(int fd, const void *bytes, gsize size)
{
    g_assert_cmpint(write(fd, bytes, size), ==, (gssize)size);
}

/* The path of a pipe that holds these bytes and is still open. */
static char *open_pipe(int ends[2], const void *bytes, gsize size)
{
    g_assert_true(g_unix_open_pipe(ends, FD_CLOEXEC, NULL));
    put(ends[1], bytes, size);
    return g_strdup_printf("/dev/fd/%d", ends[0]);
}

static void test_paused_pipe(void)
{
    int ends[2];
    g_autofree char *path = open_pipe(ends, "id;v\n1;a\n", 9);
    g_autoptr(DupInput) input = test_open(path, NULL);
    g_assert_cmpint((guchar)dup_input_layout(input)->dialect.delimiter, ==, ';');
    g_assert_cmpuint(dup_input_estimate_rows(input), ==, 0);
    char bytes[100];
    g_assert_cmpint(dup_input_read(input, 5, bytes, sizeof bytes, NULL, NULL), ==, 4);

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GThread *thread = test_cancel_soon(cancellable);
    g_assert_cmpint(dup_input_read(input, 9, bytes, sizeof bytes, cancellable, &error), ==, -1);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_thread_join(thread);

    put(ends[1], "2;b\n", 4);
    gssize count = dup_input_read(input, 9, bytes, sizeof bytes, NULL, NULL);
    g_assert_cmpmem(bytes, count, "2;b\n", 4);
    close(ends[1]);
    g_assert_cmpint(dup_input_read(input, 13, bytes, sizeof bytes, NULL, NULL), ==, 0);
    close(ends[0]);
}

static gpointer write_table_late(gpointer fd)
{
    g_usleep(600000);
    put(GPOINTER_TO_INT(fd), "id,v\n1,a\n", 9);
    close(GPOINTER_TO_INT(fd));
    return NULL;
}

static void test_pause_after_title(void)
{
    int ends[2];
    g_autofree char *path = open_pipe(ends, "Stock report\n\n", 14);
    GThread *thread = g_thread_new(NULL, write_table_late, GINT_TO_POINTER(ends[1]));
    test_assert_table(path, NULL, "id/v\n1,a\n");
    g_thread_join(thread);
    close(ends[0]);
}

static void test_packed_pipes(void)
{
    GBytes *files[] = {
        test_compress("gzip", "1\n2\n", 4),
        test_compress("xz", "1\n2\n", 4),
        test_zip((TestFile[]){{"a.csv", "1\n2\n"}, {NULL}}, TRUE),
        test_workbook(
            &(TestWorkbook){.rows = "<row><c><v>1</v></c></row><row><c><v>2</v></c></row>"}, TRUE),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        int ends[2];
        g_autofree char *path =
            open_pipe(ends, g_bytes_get_data(files[i], NULL), g_bytes_get_size(files[i]));
        close(ends[1]);
        test_assert_table(path, NULL, "1\n2\n");
        close(ends[0]);
        g_bytes_unref(files[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_autofree char *members = g_strconcat("/streams/members/", filters[i], NULL);
        g_autofree char *estimate = g_strconcat("/streams/row-estimate/", filters[i], NULL);
        g_test_add_data_func(members, filters[i], test_members);
        g_test_add_data_func(estimate, filters[i], test_row_estimate);
    }
    g_test_add_func("/streams/gzip-checksum", test_gzip_checksum);
    g_test_add_func("/streams/zips", test_zips);
    g_test_add_func("/streams/endless-row", test_endless_row);
    g_test_add_func("/streams/kept-for-many-threads", test_kept_for_many_threads);
    g_test_add_func("/streams/paused-pipe", test_paused_pipe);
    g_test_add_func("/streams/pause-after-title", test_pause_after_title);
    g_test_add_func("/streams/packed-pipes", test_packed_pipes);
    return g_test_run();
}
