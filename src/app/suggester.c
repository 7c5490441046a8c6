/* Starts from the counts that the check took of the first rows. */
#include "app/suggester.h"

#include "app/job.h"
#include "check/pass.h"

struct _DupSuggester {
    GObject parent;
    DupJob *job;
    gboolean is_wanted;
    DupLookAlikeCounts counts;
};

G_DEFINE_FINAL_TYPE(DupSuggester, dup_suggester, G_TYPE_OBJECT)

static gpointer run_count(DupJob *job, gpointer result, GError **error)
{
    DupSettings settings = *dup_result_settings(result);
    /* One processor is left for the user, who is browsing the result. */
    if (settings.threads == 0)
        settings.threads = MAX(dup_pass_default_threads(), 2) - 1;
    DupCheck check = dup_job_new_check(job, dup_result_input(result), &settings);
    DupLookAlikeCounts counts = {dup_result_summary(result)->rows};
    if (!dup_check_count_look_alikes(&check, dup_result_summary(result), counts.more_repeats,
                                     error))
        return NULL;
    return g_memdup2(&counts, sizeof counts);
}

/* After an error the first counts stand, and they say how many rows they cover. */
static void on_counted(gpointer owner, gpointer counts, const GError *error)
{
    DupSuggester *self = owner;
    self->is_wanted = FALSE;
    if (counts) {
        self->counts = *(DupLookAlikeCounts *)counts;
        g_signal_emit_by_name(self, "changed");
    }
}

static void on_state_changed(DupDocument *document, DupSuggester *self)
{
    static const DupJobSteps steps = {run_count, NULL, on_counted, (GDestroyNotify)dup_result_unref,
                                      g_free};
    if (dup_document_get_state(document) != DUP_STATE_CHECKED ||
        dup_document_is_exporting(document))
        dup_job_cancel(&self->job);
    else if (self->is_wanted && !self->job)
        dup_job_start(&self->job, &steps, self, dup_result_ref(dup_document_get_result(document)));
}

static void on_result_changed(DupDocument *document, DupSuggester *self)
{
    DupResult *result = dup_document_get_result(document);
    const DupSummary *summary = result ? dup_result_summary(result) : NULL;
    dup_job_cancel(&self->job);
    self->counts = (DupLookAlikeCounts){summary ? summary->look_alikes.rows_examined : 0};
    for (DupRule rule = 0; summary && rule < DUP_RULE_COUNT; rule++)
        self->counts.more_repeats[rule] = summary->look_alikes.more_repeats[rule];
    self->is_wanted =
        summary && (self->counts.rows_examined < summary->rows || summary->earlier_rows > 0);
}

const DupLookAlikeCounts *dup_suggester_get_counts(DupSuggester *self)
{
    return &self->counts;
}

static void dup_suggester_finalize(GObject *object)
{
    dup_job_cancel(&DUP_SUGGESTER(object)->job);
    G_OBJECT_CLASS(dup_suggester_parent_class)->finalize(object);
}

static void dup_suggester_class_init(DupSuggesterClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_suggester_finalize;
    g_signal_new("changed", DUP_TYPE_SUGGESTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void dup_suggester_init(DupSuggester *self)
{
}

DupSuggester *dup_suggester_new(DupDocument *document)
{
    DupSuggester *self = g_object_new(DUP_TYPE_SUGGESTER, NULL);
    g_signal_connect_object(document, "result-changed", G_CALLBACK(on_result_changed), self, 0);
    g_signal_connect_object(document, "state-changed", G_CALLBACK(on_state_changed), self, 0);
    return self;
}
