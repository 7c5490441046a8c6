/* Opens and checks a table on worker threads, and keeps track of whether the result still holds.
 * The state is derived from the other fields, in one place. */
#include "app/document.h"

#include "app/job.h"
#include "app/opening.h"
#include "app/preferences.h"

#include <sys/stat.h>

/* Until a check has been timed. It errs on the slow side. */
#define GUESSED_BYTES_PER_SECOND 150e6

#define SETTINGS_PAUSE_MS 60 /* lets a burst of changes end */
#define WRITING_PAUSE_MS 400 /* lets another program finish saving */

double dup_document_quick_seconds = 1;

struct _DupDocument {
    GObject parent;
    DupState state;

    char *path;
    DupSettings *settings;
    DupInput *input;
    DupResult *result;
    GStrv tables;
    GError *error;
    GFileMonitor *monitor;
    char *stamp;         /* of the file, when it was opened */
    char *earlier_stamp; /* of the earlier files, when the last check began */
    gboolean file_has_changed;
    gboolean is_exporting;
    gboolean check_once_open;
    double check_seconds; /* how long the last check took; negative before the first */

    DupJob *opening;
    DupJob *checking;
    DupProgress progress;
    guint due_source;
};

G_DEFINE_FINAL_TYPE(DupDocument, dup_document, G_TYPE_OBJECT)

static gboolean settings_equal(const DupSettings *a, const DupSettings *b)
{
    g_auto(GStrv) a_words = dup_settings_to_args(a);
    g_auto(GStrv) b_words = dup_settings_to_args(b);
    return g_strv_equal((const char *const *)a_words, (const char *const *)b_words);
}

static gboolean read_options_equal(const DupSettings *a, const DupSettings *b)
{
    DupSettings b_read_like_a = *b;
    b_read_like_a.read = a->read;
    return settings_equal(&b_read_like_a, b);
}

/* Tells files from what they were. The input alone cannot: many programs save by putting a new file
 * in the place of the old, which it still has open. */
static char *stamp_files(char **paths)
{
    GString *stamp = g_string_new(NULL);
    for (struct stat status; paths && *paths; paths++)
        if (stat(*paths, &status) == 0 && S_ISREG(status.st_mode))
            g_string_append_printf(stamp, "%ju %jd %jd.%ld ", (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                                   status.st_mtim.tv_nsec);
    return g_string_free(stamp, FALSE);
}

static gboolean input_is_unchanged(DupDocument *self)
{
    g_autofree char *stamp = stamp_files((char *[]){self->path, NULL});
    return g_str_equal(stamp, self->stamp) &&
           (!self->input || dup_input_check_unchanged(self->input, NULL));
}

static gboolean earlier_files_are_unchanged(DupDocument *self)
{
    if (self->state != DUP_STATE_CHECKED)
        return TRUE;
    g_autofree char *stamp = stamp_files(self->settings->against);
    return g_str_equal(stamp, self->earlier_stamp);
}

static DupState derive_state(DupDocument *self)
{
    if (!self->path)
        return DUP_STATE_EMPTY;
    if (self->opening)
        return DUP_STATE_OPENING;
    if (self->checking)
        return DUP_STATE_CHECKING;
    if (self->error)
        return DUP_STATE_FAILED;
    if (!self->result)
        return DUP_STATE_PREVIEW;
    if (self->file_has_changed ||
        !settings_equal(self->settings, dup_result_settings(self->result)))
        return DUP_STATE_STALE;
    return DUP_STATE_CHECKED;
}

/* Handlers of the first signal already see the new state. */
static void announce(DupDocument *self, const char *signal)
{
    self->state = derive_state(self);
    if (signal)
        g_signal_emit_by_name(self, signal);
    g_signal_emit_by_name(self, "state-changed");
}

static void stop_work(DupDocument *self)
{
    dup_job_cancel(&self->opening);
    dup_job_cancel(&self->checking);
    g_clear_handle_id(&self->due_source, g_source_remove);
    self->check_once_open = FALSE;
}

static void set_result(DupDocument *self, DupResult *result)
{
    DupResult *old = self->result;
    self->result = result ? dup_result_ref(result) : NULL;
    if (old || result)
        announce(self, "result-changed");
    dup_job_discard(old, (GDestroyNotify)dup_result_unref);
}

static void set_input(DupDocument *self, DupInput *input)
{
    set_result(self, NULL);
    DupInput *old = self->input;
    self->input = input ? dup_input_ref(input) : NULL;
    self->file_has_changed = FALSE;
    announce(self, "input-changed");
    dup_job_discard(old, (GDestroyNotify)dup_input_unref);
}

static gboolean is_quick(DupDocument *self)
{
    if (self->check_seconds >= 0)
        return self->check_seconds < dup_document_quick_seconds;
    if (!self->input)
        return FALSE;
    guint64 size = dup_input_estimate_size(self->input);
    return size > 0 && (double)size < GUESSED_BYTES_PER_SECOND * dup_document_quick_seconds;
}

static gboolean on_due(gpointer data)
{
    DupDocument *self = data;
    self->due_source = 0;
    dup_document_check(self);
    return G_SOURCE_REMOVE;
}

static void check_soon_if_quick(DupDocument *self, guint pause_ms)
{
    g_clear_handle_id(&self->due_source, g_source_remove);
    if (is_quick(self) && derive_state(self) != DUP_STATE_CHECKED)
        self->due_source = g_timeout_add(pause_ms, on_due, self);
}

static gpointer run_check(DupJob *job, gpointer data, GError **error)
{
    DupRequest *request = data;
    DupCheck check = dup_job_new_check(job, request->input, request->settings);
    return dup_settings_validate(request->settings, error) ? dup_result_run(&check, error) : NULL;
}

static void on_check_progress(gpointer owner, const DupProgress *progress)
{
    DupDocument *self = owner;
    self->progress = *progress;
    g_signal_emit_by_name(self, "progress");
}

static void on_checked(gpointer owner, gpointer result, const GError *error)
{
    DupDocument *self = owner;
    if (result) {
        self->check_seconds = dup_result_summary(result)->seconds;
        set_result(self, result);
        return;
    }
    self->error = g_error_copy(error);
    announce(self, NULL);
    dup_document_verify(self);
}

static void start_check(DupDocument *self)
{
    static const DupJobSteps steps = {run_check, on_check_progress, on_checked, dup_request_free,
                                      (GDestroyNotify)dup_result_unref};
    stop_work(self);
    g_clear_error(&self->error);
    if (self->file_has_changed)
        set_result(self, NULL);
    self->file_has_changed = FALSE;
    g_free(self->earlier_stamp);
    self->earlier_stamp = stamp_files(self->settings->against);
    self->progress = (DupProgress){.pass = 1};
    dup_job_start(&self->checking, &steps, self, dup_request_new(self->input, self->settings));
    announce(self, NULL);
}

static void replace_settings(DupDocument *self, const DupSettings *settings)
{
    DupSettings *old = self->settings;
    self->settings = settings ? dup_settings_copy(settings) : dup_preferences_new_settings();
    dup_settings_free(old);
}

typedef struct {
    char *path;
    DupSettings *settings;
    DupOpenReason reason;
} OpenRequest;

static void open_request_free(gpointer data)
{
    g_autofree OpenRequest *request = data;
    g_free(request->path);
    dup_settings_free(request->settings);
}

static gpointer run_open(DupJob *job, gpointer data, GError **error)
{
    OpenRequest *request = data;
    return dup_opening_run(request->path, request->settings, request->reason,
                           dup_job_cancellable(job), error);
}

static void on_opened(gpointer owner, gpointer result, const GError *error)
{
    DupDocument *self = owner;
    DupOpening *opening = result;
    gboolean asked = self->check_once_open;
    self->error = error ? g_error_copy(error) : NULL;
    g_strfreev(self->tables);
    self->tables = g_steal_pointer(&opening->tables);
    replace_settings(self, opening->settings);
    set_input(self, opening->input);
    announce(self, "settings-changed");
    if (opening->restored)
        g_signal_emit_by_name(self, "settings-restored");
    if (opening->input && (asked || is_quick(self)))
        start_check(self);
}

static void start_open(DupDocument *self, DupOpenReason reason)
{
    static const DupJobSteps steps = {run_open, NULL, on_opened, open_request_free,
                                      (GDestroyNotify)dup_opening_free};
    stop_work(self);
    g_clear_error(&self->error);
    g_free(self->stamp);
    self->stamp = stamp_files((char *[]){self->path, NULL});
    OpenRequest request = {g_strdup(self->path), dup_settings_copy(self->settings), reason};
    dup_job_start(&self->opening, &steps, self, g_memdup2(&request, sizeof request));
}

void dup_document_verify(DupDocument *self)
{
    if (!self->path || self->opening ||
        (input_is_unchanged(self) && earlier_files_are_unchanged(self)))
        return;
    if (self->file_has_changed && self->due_source == 0)
        return;
    self->file_has_changed = TRUE;
    dup_job_cancel(&self->checking);
    check_soon_if_quick(self, WRITING_PAUSE_MS);
    announce(self, NULL);
}

static void watch_file(DupDocument *self)
{
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    if (!self->path)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(self->path);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_WATCH_HARD_LINKS, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(dup_document_verify), self,
                                G_CONNECT_SWAPPED);
}

void dup_document_open_with(DupDocument *self, const char *path, const DupSettings *settings)
{
    char *whole_path = path ? g_canonicalize_filename(path, NULL) : NULL;
    g_free(self->path);
    self->path = whole_path;
    self->check_seconds = -1;
    replace_settings(self, settings);
    watch_file(self);
    stop_work(self);
    g_clear_error(&self->error);
    g_clear_pointer(&self->tables, g_strfreev);
    if (self->path)
        start_open(self, settings ? DUP_OPEN_AS_SET : DUP_OPEN_FRESH);
    set_input(self, NULL);
    announce(self, "settings-changed");
}

void dup_document_open(DupDocument *self, const char *path)
{
    dup_document_open_with(self, path, NULL);
}

void dup_document_close(DupDocument *self)
{
    dup_document_open_with(self, NULL, NULL);
}

void dup_document_check(DupDocument *self)
{
    if (!self->path)
        return;
    if (self->input && !self->opening && input_is_unchanged(self)) {
        start_check(self);
        return;
    }
    start_open(self, DUP_OPEN_AS_SET);
    self->check_once_open = TRUE;
    announce(self, NULL);
}

void dup_document_cancel(DupDocument *self)
{
    if (self->opening) {
        dup_document_close(self);
        return;
    }
    /* A check that the user had time to cancel must not start again by itself. */
    if (self->checking)
        self->check_seconds = dup_document_quick_seconds;
    stop_work(self);
    announce(self, NULL);
}

void dup_document_set_settings(DupDocument *self, const DupSettings *settings)
{
    if (settings_equal(settings, self->settings))
        return;
    gboolean reads_differently = !read_options_equal(settings, self->settings);
    if (g_strcmp0(settings->read.table, self->settings->read.table) != 0)
        self->check_seconds = -1;
    replace_settings(self, settings);
    if (self->path && (reads_differently || self->opening)) {
        start_open(self, DUP_OPEN_DIFFERENTLY);
    } else if (self->input) {
        stop_work(self);
        g_clear_error(&self->error);
        check_soon_if_quick(self, SETTINGS_PAUSE_MS);
    }
    announce(self, "settings-changed");
}

void dup_document_confirm(DupDocument *self)
{
    DupSettings settings = *self->settings;
    settings.confirm = DUP_CONFIRM_YES;
    dup_document_set_settings(self, &settings);
    dup_document_check(self);
}

DupState dup_document_get_state(DupDocument *self)
{
    return self->state;
}

DupInput *dup_document_get_input(DupDocument *self)
{
    return self->input;
}

DupResult *dup_document_get_result(DupDocument *self)
{
    return self->result;
}

const char *dup_document_get_path(DupDocument *self)
{
    return self->path;
}

const GError *dup_document_get_error(DupDocument *self)
{
    return self->error;
}

const DupProgress *dup_document_get_progress(DupDocument *self)
{
    return &self->progress;
}

const DupSettings *dup_document_get_settings(DupDocument *self)
{
    return self->settings;
}

gboolean dup_document_file_has_changed(DupDocument *self)
{
    return self->file_has_changed;
}

gboolean dup_document_is_exporting(DupDocument *self)
{
    return self->is_exporting;
}

void dup_document_set_exporting(DupDocument *self, gboolean is_exporting)
{
    self->is_exporting = is_exporting;
    announce(self, NULL);
}

const char *const *dup_document_get_tables(DupDocument *self)
{
    return (const char *const *)self->tables;
}

gboolean dup_document_is_due(DupDocument *self)
{
    return self->due_source != 0;
}

void dup_document_show_row(DupDocument *self, guint64 row)
{
    g_signal_emit_by_name(self, "show-row", row);
}

void dup_document_show_partition(DupDocument *self, guint index)
{
    g_signal_emit_by_name(self, "show-partition", index);
}

void dup_document_show_group(DupDocument *self, guint64 row)
{
    g_signal_emit_by_name(self, "show-group", row);
}

void dup_document_fail(DupDocument *self, const GError *error)
{
    dup_document_verify(self);
    g_signal_emit_by_name(self, "failed", error);
}

static void dup_document_finalize(GObject *object)
{
    DupDocument *self = DUP_DOCUMENT(object);
    stop_work(self);
    g_clear_pointer(&self->path, g_free);
    watch_file(self);
    dup_settings_free(self->settings);
    g_strfreev(self->tables);
    g_free(self->stamp);
    g_free(self->earlier_stamp);
    g_clear_pointer(&self->result, dup_result_unref);
    g_clear_pointer(&self->input, dup_input_unref);
    g_clear_error(&self->error);
    G_OBJECT_CLASS(dup_document_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType argument)
{
    g_signal_new(name, DUP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 argument == G_TYPE_NONE ? 0 : 1, argument);
}

static void dup_document_class_init(DupDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_document_finalize;
    add_signal("input-changed", G_TYPE_NONE);
    add_signal("settings-changed", G_TYPE_NONE);
    add_signal("settings-restored", G_TYPE_NONE);
    add_signal("result-changed", G_TYPE_NONE);
    add_signal("state-changed", G_TYPE_NONE);
    add_signal("progress", G_TYPE_NONE);
    add_signal("show-row", G_TYPE_UINT64);
    add_signal("show-partition", G_TYPE_UINT);
    add_signal("show-group", G_TYPE_UINT64);
    add_signal("failed", G_TYPE_ERROR);
}

static void dup_document_init(DupDocument *self)
{
    replace_settings(self, NULL);
}

DupDocument *dup_document_new(void)
{
    return g_object_new(DUP_TYPE_DOCUMENT, NULL);
}
