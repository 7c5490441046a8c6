/* Work that is done on another thread for something on the main thread, its owner.
 *
 * The owner keeps a DupJob pointer, the slot, which is NULL unless the job is running. It cancels
 * the slot when it is disposed of, and nothing is heard of a job once it is cancelled. */
#pragma once

#include "check/check.h"

typedef struct DupJob DupJob;

typedef struct {
    /* On the worker. It uses only `data`, never the owner. Setting the error is failure. */
    gpointer (*run)(DupJob *job, gpointer data, GError **error);

    /* On the main thread; either may be NULL. `done` borrows the result. */
    void (*progress)(gpointer owner, const DupProgress *progress);
    void (*done)(gpointer owner, gpointer result, const GError *error);

    /* On any thread; either may be NULL. */
    GDestroyNotify free_data;
    GDestroyNotify free_result;
} DupJobSteps;

/* Cancels the job that is in the slot, if any. Takes `data`; `steps` must be static. */
void dup_job_start(DupJob **slot, const DupJobSteps *steps, gpointer owner, gpointer data);

/* Empties the slot at once, without waiting for the worker. */
void dup_job_cancel(DupJob **slot);

/* For `run`. The second is a DupProgressFunc whose data is the job. */
GCancellable *dup_job_cancellable(DupJob *job);
void dup_job_report(const DupProgress *progress, gpointer data);

/* A check that the job cancels and whose progress the job reports. */
DupCheck dup_job_new_check(DupJob *job, DupInput *input, const DupSettings *settings);

/* Frees something on a worker, because giving back much memory would stall the window. */
void dup_job_discard(gpointer data, GDestroyNotify free_data);

/* Whether any job, cancelled or not, has yet to end. The main loop must run for them to do so. */
gboolean dup_job_any_running(void);

/* What most jobs need, owned by the job so that the document can move on. */
typedef struct {
    DupInput *input;
    DupSettings *settings;
} DupRequest;

DupRequest *dup_request_new(DupInput *input, const DupSettings *settings);
void dup_request_free(gpointer data);
