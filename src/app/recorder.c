/* A small file is checked again at every click, and those passing results would bury the real ones.
 * So a result is recorded once it has stood for a while, or when its file is left. */
#include "app/recorder.h"

#include "app/job.h"
#include "app/preferences.h"

#define STANDING_SECONDS 4
#define RECENT_CHECKS 5

struct _DupRecorder {
    GObject parent;
    DupResult *waiting;
    guint waiting_source;
    DupJob *job;
    gboolean is_wanted_again;
    GPtrArray *recent;
};

G_DEFINE_FINAL_TYPE(DupRecorder, dup_recorder, G_TYPE_OBJECT)

/* It ignores cancelling, so that a result is recorded even as its window closes. */
static gpointer run_update(DupJob *job, gpointer result, GError **error)
{
    if (result)
        dup_history_record(dup_result_input(result), dup_result_settings(result),
                           dup_result_summary(result), error);
    return dup_history_list_recent(RECENT_CHECKS, NULL);
}

static void on_updated(gpointer owner, gpointer recent, const GError *error)
{
    DupRecorder *self = owner;
    if (recent) {
        g_ptr_array_unref(self->recent);
        self->recent = g_ptr_array_ref(recent);
    }
    g_autofree char *notice = dup_store_take_notice();
    if (notice || error)
        g_signal_emit_by_name(self, "noticed", error ? error->message : notice);
    if (self->is_wanted_again)
        dup_recorder_update(self);
    else
        g_signal_emit_by_name(self, "changed");
}

void dup_recorder_update(DupRecorder *self)
{
    static const DupJobSteps steps = {run_update, NULL, on_updated,
                                      (GDestroyNotify)dup_result_unref,
                                      (GDestroyNotify)g_ptr_array_unref};
    g_clear_handle_id(&self->waiting_source, g_source_remove);
    self->is_wanted_again = self->job != NULL;
    if (!self->job || self->waiting)
        dup_job_start(&self->job, &steps, self, g_steal_pointer(&self->waiting));
}

static gboolean on_stood(gpointer data)
{
    DupRecorder *self = data;
    self->waiting_source = 0;
    dup_recorder_update(self);
    return G_SOURCE_REMOVE;
}

static void on_result_changed(DupDocument *document, DupRecorder *self)
{
    DupResult *result = dup_document_get_result(document);
    if (!result) {
        dup_recorder_update(self);
        return;
    }
    g_clear_handle_id(&self->waiting_source, g_source_remove);
    dup_job_discard(g_steal_pointer(&self->waiting), (GDestroyNotify)dup_result_unref);
    if (g_settings_get_boolean(dup_preferences(), "record-history")) {
        self->waiting = dup_result_ref(result);
        self->waiting_source = g_timeout_add_seconds(STANDING_SECONDS, on_stood, self);
    }
}

GPtrArray *dup_recorder_get_recent(DupRecorder *self)
{
    return self->recent;
}

static void dup_recorder_finalize(GObject *object)
{
    DupRecorder *self = DUP_RECORDER(object);
    if (self->waiting)
        dup_recorder_update(self);
    dup_job_cancel(&self->job);
    g_ptr_array_unref(self->recent);
    G_OBJECT_CLASS(dup_recorder_parent_class)->finalize(object);
}

static void dup_recorder_class_init(DupRecorderClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_recorder_finalize;
    g_signal_new("changed", DUP_TYPE_RECORDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("noticed", DUP_TYPE_RECORDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_STRING);
}

static void dup_recorder_init(DupRecorder *self)
{
    self->recent = g_ptr_array_new();
}

DupRecorder *dup_recorder_new(DupDocument *document)
{
    DupRecorder *self = g_object_new(DUP_TYPE_RECORDER, NULL);
    g_signal_connect_object(document, "result-changed", G_CALLBACK(on_result_changed), self, 0);
    dup_recorder_update(self);
    return self;
}
