/* Choices are kept under a fingerprint of the file's content and the settings. The content is read
 * once for each input, and a new result with the same fingerprint keeps what can be undone. */
#include "app/rows/review.h"

#include "app/job.h"
#include "app/rows/saved-choices.h"
#include "review/fingerprint.h"

struct _DupReview {
    GObject parent;
    DupDocument *document;
    char *content; /* the digest of the document's input, once it is known */
    char *fingerprint;
    DupChoices *choices; /* those of the fingerprint */
    gboolean loaded;     /* which is that of the current result */
    GError *problem;
    DupJob *loading;
    DupJob *saving;
};

G_DEFINE_FINAL_TYPE(DupReview, dup_review, G_TYPE_OBJECT)

static guint changed_signal;

/* What a worker is given, and fills in. */
typedef struct {
    DupResult *result;
    char *content;
    char *fingerprint;
    DupChoices *choices;
    GArray *list;
    GError *problem;
} Load;

static Load *load_new(DupReview *self)
{
    Load *load = g_atomic_rc_box_new0(Load);
    load->result = dup_result_ref(dup_document_get_result(self->document));
    load->content = g_strdup(self->content);
    return load;
}

static void load_clear(gpointer data)
{
    Load *load = data;
    dup_result_unref(load->result);
    g_free(load->content);
    g_free(load->fingerprint);
    g_clear_pointer(&load->choices, dup_choices_free);
    g_clear_pointer(&load->list, g_array_unref);
    g_clear_error(&load->problem);
}

static void load_unref(gpointer load)
{
    g_atomic_rc_box_release_full(load, load_clear);
}

static gboolean load_choices(Load *load, GCancellable *cancellable, GError **error)
{
    if (!load->content)
        load->content = dup_fingerprint_content(dup_result_input(load->result), cancellable, error);
    if (load->content)
        load->fingerprint = dup_fingerprint_groups(load->content, load->result, error);
    if (load->fingerprint)
        load->choices = dup_saved_choices_load(load->fingerprint, &load->problem);
    return load->choices != NULL;
}

static void announce(DupReview *self, const GError *problem)
{
    g_clear_error(&self->problem);
    self->problem = problem ? g_error_copy(problem) : NULL;
    g_signal_emit(self, changed_signal, 0);
}

static gpointer run_load(DupJob *job, gpointer load, GError **error)
{
    return load_choices(load, dup_job_cancellable(job), error) ? g_atomic_rc_box_acquire(load)
                                                               : NULL;
}

static void on_loaded(gpointer owner, gpointer result, const GError *error)
{
    DupReview *self = owner;
    Load *load = result;
    if (error) {
        announce(self, error);
        return;
    }
    if (!self->content)
        self->content = g_steal_pointer(&load->content);
    if (g_strcmp0(self->fingerprint, load->fingerprint) != 0) {
        g_free(self->fingerprint);
        g_clear_pointer(&self->choices, dup_choices_free);
        self->fingerprint = g_steal_pointer(&load->fingerprint);
        self->choices = g_steal_pointer(&load->choices);
    }
    self->loaded = TRUE;
    announce(self, load->problem);
}

static void on_result_changed(DupReview *self)
{
    static const DupJobSteps steps = {
        .run = run_load, .done = on_loaded, .free_data = load_unref, .free_result = load_unref};
    DupResult *result = dup_document_get_result(self->document);
    self->loaded = FALSE;
    dup_job_cancel(&self->loading);
    if (result && dup_row_set_count(dup_result_rows(result, DUP_KIND_LEADER)) > 0)
        dup_job_start(&self->loading, &steps, self, load_new(self));
    announce(self, NULL);
}

static void on_input_changed(DupReview *self)
{
    g_clear_pointer(&self->content, g_free);
    on_result_changed(self);
}

/* A search for overrides may hold the review for longer than its document lives. */
static void disown(gpointer data)
{
    g_autoptr(DupReview) self = data;
    self->document = NULL;
}

DupReview *dup_review_for_document(DupDocument *document)
{
    DupReview *self = g_object_get_data(G_OBJECT(document), "review");
    if (self)
        return self;
    self = g_object_new(DUP_TYPE_REVIEW, NULL);
    self->document = document;
    g_object_set_data_full(G_OBJECT(document), "review", self, disown);
    g_signal_connect_object(document, "input-changed", G_CALLBACK(on_input_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "result-changed", G_CALLBACK(on_result_changed), self,
                            G_CONNECT_SWAPPED);
    on_result_changed(self);
    return self;
}

const DupChoices *dup_review_get_choices(DupReview *self)
{
    return self->loaded ? self->choices : NULL;
}

const GError *dup_review_get_problem(DupReview *self)
{
    return self->problem;
}

/* It writes even when cancelled, as it is by the next choice or by closing the window. */
static gpointer run_save(DupJob *job, gpointer data, GError **error)
{
    dup_saved_choices_flush(error);
    return NULL;
}

static void on_saved(gpointer owner, gpointer result, const GError *error)
{
    DupReview *self = owner;
    if (error || self->problem)
        announce(self, error);
}

static guint64 save(DupReview *self, DupChoice choice)
{
    static const DupJobSteps steps = {.run = run_save, .done = on_saved};
    dup_saved_choices_queue(self->fingerprint, choice);
    dup_job_start(&self->saving, &steps, self, NULL);
    g_signal_emit(self, changed_signal, 0);
    return choice.leader;
}

void dup_review_choose(DupReview *self, DupChoice choice)
{
    dup_choices_make(self->choices, choice);
    save(self, choice);
}

guint64 dup_review_undo(DupReview *self)
{
    return save(self, dup_choices_undo(self->choices));
}

guint64 dup_review_redo(DupReview *self)
{
    return save(self, dup_choices_redo(self->choices));
}

/* Unconfirmed flags have no groups, but choices made while they were proven must still hold. */
static DupResult *prove(DupResult *result, GCancellable *cancellable, GError **error)
{
    if (dup_result_summary(result)->proven)
        return dup_result_ref(result);
    g_autoptr(DupSettings) settings = dup_settings_copy(dup_result_settings(result));
    settings->confirm = DUP_CONFIRM_YES;
    DupCheck check = {dup_result_input(result), settings, .cancellable = cancellable};
    return dup_result_run(&check, error);
}

static GArray *find_overrides(Load *load, GCancellable *cancellable, GError **error)
{
    if (!load->list && dup_result_summary(load->result)->repeats > 0) {
        if (!load_choices(load, cancellable, error))
            return NULL;
        load->list = dup_choices_list(load->choices);
    }
    if (!load->list || load->list->len == 0)
        return g_array_new(FALSE, FALSE, sizeof(DupOverride));

    g_autoptr(DupResult) proven = prove(load->result, cancellable, error);
    g_autoptr(DupGroups) groups = proven ? dup_groups_new(proven, cancellable, error) : NULL;
    return groups ? dup_choices_to_overrides(load->list, groups, error) : NULL;
}

static void run_overrides(GTask *task, gpointer self, gpointer load, GCancellable *cancellable)
{
    GError *error = NULL;
    GArray *overrides = find_overrides(load, cancellable, &error);
    if (overrides)
        g_task_return_pointer(task, overrides, (GDestroyNotify)g_array_unref);
    else
        g_task_return_error(task, error);
}

void dup_review_overrides_async(DupReview *self, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer data)
{
    Load *load = load_new(self);
    if (self->loaded) {
        load->list = dup_choices_list(self->choices);
        load->problem = self->problem ? g_error_copy(self->problem) : NULL;
    }
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, data);
    g_task_set_task_data(task, load, load_unref);
    g_task_run_in_thread(task, run_overrides);
}

/* A store that cannot be read stops no export, but the user must hear of it first. */
GArray *dup_review_overrides_finish(DupReview *self, GAsyncResult *result, GError **error)
{
    GArray *overrides = g_task_propagate_pointer(G_TASK(result), error);
    const Load *load = g_task_get_task_data(G_TASK(result));
    if (overrides && load->problem && self->document)
        dup_document_fail(self->document, load->problem);
    return overrides;
}

static void dup_review_finalize(GObject *object)
{
    DupReview *self = DUP_REVIEW(object);
    dup_job_cancel(&self->loading);
    dup_job_cancel(&self->saving);
    g_free(self->content);
    g_free(self->fingerprint);
    g_clear_pointer(&self->choices, dup_choices_free);
    g_clear_error(&self->problem);
    G_OBJECT_CLASS(dup_review_parent_class)->finalize(object);
}

static void dup_review_class_init(DupReviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_review_finalize;
    changed_signal = g_signal_new("changed", DUP_TYPE_REVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void dup_review_init(DupReview *self)
{
}
