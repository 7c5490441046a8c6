#include "recorder.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <unistd.h>

static gboolean keep_verdicts(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                              GError **error)
{
    GArray *kept = ((Recording *)sink)->verdicts;
    g_assert_cmpuint(verdicts->chunk->first_row, ==, kept->len);
    for (gsize i = 0; i < verdicts->chunk->scan.row_count; i++) {
        Verdict verdict = {verdicts->marks[i],
                           verdicts->first_rows ? verdicts->first_rows[i] : G_MAXUINT64,
                           verdicts->group_sizes ? verdicts->group_sizes[i] : G_MAXUINT64};
        g_array_append_val(kept, verdict);
    }
    return TRUE;
}

typedef struct {
    const char *path;
    int ends[2];
} Feed;

static gpointer feed_pipe(gpointer data)
{
    const Feed *feed = data;
    int file = open(feed->path, O_RDONLY | O_CLOEXEC);
    char bytes[50000];
    ssize_t size = read(file, bytes, sizeof bytes);
    while (size > 0 && write(feed->ends[1], bytes, size) == size)
        size = read(file, bytes, sizeof bytes);
    close(file);
    close(feed->ends[1]);
    return NULL;
}

static void run(Trial trial, Recording *recording)
{
    g_auto(GStrv) args = g_strsplit(trial.options, " ", -1);
    g_autoptr(DupSettings) settings =
        dup_settings_from_args((const char *const *)args, &recording->error);
    g_assert_no_error(recording->error);
    g_autoptr(DupInput) input =
        dup_input_open(trial.path, &settings->read, NULL, &recording->error);
    trial.check.input = input;
    trial.check.settings = settings;
    trial.check.sinks[0] = &recording->sink;
    if (input)
        recording->summary = dup_check_run(&trial.check, &recording->error);
}

Recording record(Trial trial)
{
    Recording recording = {
        .sink = {.commit = keep_verdicts, .wants_first_rows = trial.wants_first_rows},
        .verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict)),
    };
    if (!trial.through_pipe) {
        run(trial, &recording);
        return recording;
    }
    Feed feed = {trial.path};
    (void)signal(SIGPIPE, SIG_IGN);
    g_assert_true(g_unix_open_pipe(feed.ends, FD_CLOEXEC, NULL));
    GThread *feeder = g_thread_new("feeder", feed_pipe, &feed);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", feed.ends[0]);
    trial.path = path;
    run(trial, &recording);
    close(feed.ends[0]);
    g_thread_join(feeder);
    return recording;
}

void recording_clear(Recording *recording)
{
    g_array_unref(recording->verdicts);
    g_clear_pointer(&recording->summary, dup_summary_unref);
    g_clear_error(&recording->error);
}

void assert_same_verdicts(const GArray *verdicts, const GArray *wanted)
{
    g_assert_cmpuint(verdicts->len, ==, wanted->len);
    for (guint i = 0; i < wanted->len; i++) {
        const Verdict *a = &g_array_index(verdicts, Verdict, i);
        const Verdict *b = &g_array_index(wanted, Verdict, i);
        g_assert_cmpuint(a->marks, ==, b->marks);
        g_assert_cmpuint(a->first_row, ==, b->first_row);
        g_assert_cmpuint(a->group_size, ==, b->group_size);
    }
}
