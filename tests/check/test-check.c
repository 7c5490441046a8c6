#include "recorder.h"
#include "support/files.h"

static char *write_numbers(guint rows, guint distinct, const char *last_row)
{
    g_autoptr(GString) text = g_string_new("id,note\n");
    for (guint i = 0; i < rows; i++)
        g_string_append_printf(text, "k%u,\"two\nlines\"\n", i % distinct);
    g_string_append(text, last_row);
    return test_write("numbers.csv", text->str, (gssize)text->len);
}

static void test_bloom_is_the_same_however_it_is_run(void)
{
    g_autofree char *path = write_numbers(60000, 40000, "");
    g_auto(Recording) first = record(
        (Trial){path, "--key=id --mode=bloom --fp-rate=0.1 --expected-keys=100 --threads=1"});
    g_assert_cmpuint(first.summary->repeats, >, 20000);
    g_assert_cmpuint(first.summary->repeats, <, 20000 + 4000);
    for (guint i = 40000; i < 60000; i++)
        g_assert_true(g_array_index(first.verdicts, Verdict, i).marks & DUP_MARK_REPEAT);

    g_auto(Recording) second =
        record((Trial){path, "--key=id --mode=bloom --fp-rate=0.1 --expected-keys=100 --threads=5",
                       .through_pipe = TRUE, .check.chunk_size = 3000});
    assert_same_verdicts(second.verdicts, first.verdicts);

    g_auto(Recording) confirmed =
        record((Trial){path, "--key=id --mode=bloom --fp-rate=0.1 --expected-keys=100 --confirm"});
    g_assert_cmpuint(confirmed.summary->repeats, ==, 20000);
    g_assert_cmpuint(confirmed.summary->bloom.false_flags, ==, first.summary->repeats - 20000);
}

static void test_errors_give_the_line(void)
{
    g_autofree char *path = write_numbers(50000, 10, "k1,\"open\nk2,x\n");
    for (gsize size = 1000; size < 1000000; size *= 7) {
        g_auto(Recording) got = record((Trial){path, "--threads=3", .check.chunk_size = size});
        g_assert_error(got.error, DUP_ERROR, DUP_ERROR_QUOTE);
        g_assert_true(g_regex_match_simple("line 100,?002", got.error->message, 0, 0));
    }
}

static void test_irregular_rows_give_their_lines(void)
{
    g_autofree char *path = write_numbers(5000, 10, "short\n\nk1,a,long\nk2,b,,\n");
    g_auto(Recording) got = record((Trial){path, "--threads=2", .check.chunk_size = 777});
    g_assert_cmpuint(got.summary->irregular_rows, ==, 2);
    g_assert_cmpuint(got.summary->empty_rows, ==, 1);
    g_assert_nonnull(strstr(got.summary->warnings->pdata[0], "lines 10002, 10004."));
}

static void test_long_rows(void)
{
    g_autofree char *cell = g_strnfill(3000000, '\n');
    g_autofree char *text =
        g_strdup_printf("id,n\n\"%sa\",1\nb,2\n\"%sb\",3\n\"%sa\",4", cell, cell, cell);
    g_autofree char *path = test_write("long.csv", text, -1);
    g_auto(Recording) got =
        record((Trial){path, "--key=id --threads=2", .check.set_room = 1 << 20});
    g_assert_no_error(got.error);
    g_assert_cmpuint(got.summary->rows, ==, 4);
    g_assert_cmpuint(got.summary->repeats, ==, 1);
    g_assert_true(g_array_index(got.verdicts, Verdict, 3).marks & DUP_MARK_REPEAT);
}

static void test_look_alikes(void)
{
    g_autofree char *path = write_numbers(30000, 30000, "K5,x\nk 6,x\nk 7,x\nk-8,x\n");
    g_auto(Recording) sampled = record((Trial){path, "--key=id"});
    g_assert_cmpuint(sampled.summary->look_alikes.rows_examined, ==, 20000);
    g_assert_cmpuint(sampled.summary->look_alikes.more_repeats[DUP_RULE_CASE], ==, 0);

    g_auto(Recording) whole = record((Trial){path, "--key=id --look-alikes", .through_pipe = TRUE});
    static const guint64 wanted[DUP_RULE_COUNT] = {1, 2, 0, 1, 0};
    g_assert_cmpuint(whole.summary->look_alikes.rows_examined, ==, 30004);
    g_assert_cmpmem(whole.summary->look_alikes.more_repeats, sizeof wanted, wanted, sizeof wanted);
}

static void test_overrides(void)
{
    static const DupOverride overrides[] = {{3, TRUE}, {903, FALSE}};
    g_autofree char *path = write_numbers(1000, 900, "");
    g_auto(Recording) got =
        record((Trial){path, "--key=id --rows=unique",
                       .check = {.overrides = overrides, .override_count = 2, .chunk_size = 500}});
    g_assert_cmpuint(g_array_index(got.verdicts, Verdict, 3).marks, ==, DUP_MARK_REPEAT);
    g_assert_cmpuint(g_array_index(got.verdicts, Verdict, 903).marks, ==, DUP_MARK_SELECTED);
    g_assert_cmpuint(got.summary->selected_rows, ==, 900);
}

static void test_legacy_files_share_an_encoding(void)
{
    g_autofree char *earlier = test_write("earlier.csv", "name,n\nJos\xe9,1\nZo\xeb,2\n", -1);
    g_autofree char *path = test_write("table.csv", "name,n\nJos\xe9,1\nJos\xe8,2\n", -1);
    g_autofree char *options =
        g_strdup_printf("--key=name --encoding=windows-1251 --against=%s", earlier);
    g_auto(Recording) got = record((Trial){path, options});
    g_assert_cmpuint(got.summary->repeats, ==, 1);
}

static void cancel(const DupProgress *progress, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_cancel(void)
{
    g_autofree char *path = write_numbers(50000, 10, "");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_auto(Recording) got = record((Trial){path, "--threads=4",
                                           .check = {.progress = cancel,
                                                     .progress_data = cancellable,
                                                     .cancellable = cancellable,
                                                     .chunk_size = 1000}});
    g_assert_error(got.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(got.verdicts->len, <, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/check/bloom-is-the-same", test_bloom_is_the_same_however_it_is_run);
    g_test_add_func("/check/errors-give-the-line", test_errors_give_the_line);
    g_test_add_func("/check/irregular-rows", test_irregular_rows_give_their_lines);
    g_test_add_func("/check/long-rows", test_long_rows);
    g_test_add_func("/check/look-alikes", test_look_alikes);
    g_test_add_func("/check/overrides", test_overrides);
    g_test_add_func("/check/legacy-files", test_legacy_files_share_an_encoding);
    g_test_add_func("/check/cancel", test_cancel);
    return g_test_run();
}
