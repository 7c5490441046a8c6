/* Runs jobs on GTask's threads. A job lives until its task's callback, even when cancelled. */
#include "app/job.h"

/* Faster figures could not be read, and drawing them would take time from the work. */
#define PROGRESS_INTERVAL_MS 200

struct DupJob {
    const DupJobSteps *steps;
    DupJob **slot; /* NULL once cancelled */
    gpointer owner;
    gpointer data;
    gpointer result;
    GError *error;
    GCancellable *cancellable;

    GMutex lock; /* guards the two below */
    DupProgress progress;
    guint progress_source;
};

static guint running_jobs;

static void release_data(DupJob *job)
{
    if (job->steps->free_data && job->data)
        job->steps->free_data(g_steal_pointer(&job->data));
}

static void release_result(DupJob *job)
{
    if (job->steps->free_result && job->result)
        job->steps->free_result(g_steal_pointer(&job->result));
}

static void run_job(GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
    DupJob *job = data;
    if (job->steps->run)
        job->result = job->steps->run(job, job->data, &job->error);
    release_data(job);
    if (g_cancellable_is_cancelled(job->cancellable))
        release_result(job);
    g_task_return_boolean(task, TRUE);
}

static void finish_job(GObject *source, GAsyncResult *task, gpointer data)
{
    DupJob *job = data;
    g_clear_handle_id(&job->progress_source, g_source_remove);
    if (job->slot) {
        *job->slot = NULL;
        if (job->steps->done)
            job->steps->done(job->owner, job->result, job->error);
    }
    release_result(job);
    g_clear_error(&job->error);
    g_object_unref(job->cancellable);
    g_mutex_clear(&job->lock);
    g_free(job);
    running_jobs--;
}

void dup_job_start(DupJob **slot, const DupJobSteps *steps, gpointer owner, gpointer data)
{
    dup_job_cancel(slot);
    DupJob *job = g_new(DupJob, 1);
    *job = (DupJob){.steps = steps, .slot = slot, .owner = owner, .data = data};
    job->cancellable = g_cancellable_new();
    g_mutex_init(&job->lock);
    *slot = job;
    running_jobs++;

    g_autoptr(GTask) task = g_task_new(NULL, NULL, finish_job, job);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, run_job);
}

void dup_job_cancel(DupJob **slot)
{
    DupJob *job = g_steal_pointer(slot);
    if (!job)
        return;
    job->slot = NULL;
    g_cancellable_cancel(job->cancellable);
}

GCancellable *dup_job_cancellable(DupJob *job)
{
    return job->cancellable;
}

static gboolean deliver_progress(gpointer data)
{
    DupJob *job = data;
    g_mutex_lock(&job->lock);
    DupProgress progress = job->progress;
    job->progress_source = 0;
    g_mutex_unlock(&job->lock);
    if (job->slot)
        job->steps->progress(job->owner, &progress);
    return G_SOURCE_REMOVE;
}

/* Only the latest figures matter, so at most one delivery is pending. */
void dup_job_report(const DupProgress *progress, gpointer data)
{
    DupJob *job = data;
    if (!job->steps->progress)
        return;
    g_mutex_lock(&job->lock);
    job->progress = *progress;
    if (job->progress_source == 0)
        job->progress_source = g_timeout_add(PROGRESS_INTERVAL_MS, deliver_progress, job);
    g_mutex_unlock(&job->lock);
}

DupCheck dup_job_new_check(DupJob *job, DupInput *input, const DupSettings *settings)
{
    return (DupCheck){
        .input = input,
        .settings = settings,
        .progress = dup_job_report,
        .progress_data = job,
        .cancellable = job->cancellable,
    };
}

typedef struct {
    gpointer data;
    GDestroyNotify free_data;
} Rubbish;

static void free_rubbish(gpointer data)
{
    g_autofree Rubbish *rubbish = data;
    rubbish->free_data(rubbish->data);
}

void dup_job_discard(gpointer data, GDestroyNotify free_data)
{
    static const DupJobSteps steps = {.free_data = free_rubbish};
    if (!data)
        return;
    Rubbish rubbish = {data, free_data};
    DupJob *job = NULL;
    dup_job_start(&job, &steps, NULL, g_memdup2(&rubbish, sizeof rubbish));
    dup_job_cancel(&job);
}

gboolean dup_job_any_running(void)
{
    return running_jobs > 0;
}

DupRequest *dup_request_new(DupInput *input, const DupSettings *settings)
{
    DupRequest request = {dup_input_ref(input), dup_settings_copy(settings)};
    return g_memdup2(&request, sizeof request);
}

void dup_request_free(gpointer data)
{
    g_autofree DupRequest *request = data;
    dup_input_unref(request->input);
    dup_settings_free(request->settings);
}
