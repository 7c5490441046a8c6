/* One function, update(), decides from the document's state whether the job should be running. */
#include "app/figures/profiler.h"

#include "app/job.h"

struct _DupProfiler {
    GObject parent;
    DupDocument *document; /* owns this */
    DupJob *job;
    double fraction;
    DupProfile *profile;
    GError *error;
};

G_DEFINE_FINAL_TYPE(DupProfiler, dup_profiler, G_TYPE_OBJECT)

static gpointer run_profile(DupJob *job, gpointer data, GError **error)
{
    DupProfileJob *request = data;
    request->progress = dup_job_report;
    request->progress_data = job;
    request->cancellable = dup_job_cancellable(job);
    return dup_profile_run(request, error);
}

static void free_request(gpointer data)
{
    g_autofree DupProfileJob *request = data;
    dup_input_unref(request->input);
}

static void on_progress(gpointer owner, const DupProgress *progress)
{
    DupProfiler *self = owner;
    self->fraction = progress->fraction;
    g_signal_emit_by_name(self, "progressed");
}

static void on_done(gpointer owner, gpointer profile, const GError *error)
{
    DupProfiler *self = owner;
    self->profile = profile ? dup_profile_ref(profile) : NULL;
    self->error = error ? g_error_copy(error) : NULL;
    g_signal_emit_by_name(self, "changed");
}

static void update(DupProfiler *self)
{
    static const DupJobSteps steps = {run_profile, on_progress, on_done, free_request,
                                      (GDestroyNotify)dup_profile_unref};
    DupInput *input = dup_document_get_input(self->document);
    DupState state = dup_document_get_state(self->document);
    gboolean wanted = input && !self->profile && !self->error && state != DUP_STATE_CHECKING &&
                      state != DUP_STATE_OPENING && !dup_document_is_exporting(self->document);
    if (wanted == (self->job != NULL))
        return;
    self->fraction = 0;
    if (wanted) {
        DupProfileJob request = {
            .input = dup_input_ref(input),
            .threads = dup_document_get_settings(self->document)->threads,
        };
        dup_job_start(&self->job, &steps, self, g_memdup2(&request, sizeof request));
    } else {
        dup_job_cancel(&self->job);
    }
    g_signal_emit_by_name(self, "changed");
}

static void forget(DupProfiler *self)
{
    dup_job_cancel(&self->job);
    g_clear_pointer(&self->profile, dup_profile_unref);
    g_clear_error(&self->error);
}

static void on_input_changed(DupProfiler *self)
{
    forget(self);
    g_signal_emit_by_name(self, "changed");
    update(self);
}

DupProfiler *dup_profiler_for_document(DupDocument *document)
{
    DupProfiler *self = g_object_get_data(G_OBJECT(document), "dup-profiler");
    if (self)
        return self;
    self = g_object_new(DUP_TYPE_PROFILER, NULL);
    self->document = document;
    g_object_set_data_full(G_OBJECT(document), "dup-profiler", self, g_object_unref);
    g_signal_connect_swapped(document, "input-changed", G_CALLBACK(on_input_changed), self);
    g_signal_connect_swapped(document, "state-changed", G_CALLBACK(update), self);
    update(self);
    return self;
}

DupProfile *dup_profiler_get_profile(DupProfiler *self)
{
    return self->profile;
}

const GError *dup_profiler_get_error(DupProfiler *self)
{
    return self->error;
}

gboolean dup_profiler_is_running(DupProfiler *self)
{
    return self->job != NULL;
}

double dup_profiler_get_fraction(DupProfiler *self)
{
    return self->fraction;
}

static void dup_profiler_finalize(GObject *object)
{
    forget(DUP_PROFILER(object));
    G_OBJECT_CLASS(dup_profiler_parent_class)->finalize(object);
}

static void dup_profiler_class_init(DupProfilerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_profiler_finalize;
    g_signal_new("changed", DUP_TYPE_PROFILER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("progressed", DUP_TYPE_PROFILER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void dup_profiler_init(DupProfiler *self)
{
}
