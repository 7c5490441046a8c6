/* The queue is the process's, so a choice outlives the window in which it was made. */
#include "app/rows/saved-choices.h"

#include "history/decisions.h"

typedef struct {
    DupChoice choice;
    char fingerprint[];
} Unsaved;

static GQueue queue = G_QUEUE_INIT;
static GMutex queue_lock;
static GMutex store_lock; /* held while an entry is on its way from the queue to the store */

void dup_saved_choices_queue(const char *fingerprint, DupChoice choice)
{
    gsize size = strlen(fingerprint) + 1;
    Unsaved *unsaved = g_malloc(sizeof *unsaved + size);
    unsaved->choice = choice;
    memcpy(unsaved->fingerprint, fingerprint, size);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue_lock);
    g_queue_push_tail(&queue, unsaved);
}

static DupDecision decision_of(DupChoice choice)
{
    if (choice.survivor == DUP_UNDECIDED)
        return (DupDecision){choice.leader, DUP_VERDICT_NONE};
    if (choice.survivor == DUP_KEEP_ALL)
        return (DupDecision){choice.leader, DUP_VERDICT_NOT_DUPLICATES};
    return (DupDecision){choice.leader, DUP_VERDICT_SURVIVOR, choice.survivor};
}

static DupChoice choice_of(DupDecision decision)
{
    gboolean one_survives = decision.verdict == DUP_VERDICT_SURVIVOR;
    return (DupChoice){decision.group, one_survives ? decision.survivor : DUP_KEEP_ALL};
}

static Unsaved *from_queue(gpointer (*take)(GQueue *queue))
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue_lock);
    return take(&queue);
}

gboolean dup_saved_choices_flush(GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store_lock);
    for (const Unsaved *unsaved; (unsaved = from_queue(g_queue_peek_head));) {
        DupDecision decision = decision_of(unsaved->choice);
        if (!dup_decisions_save(unsaved->fingerprint, &decision, error))
            return FALSE;
        g_free(from_queue(g_queue_pop_head));
    }
    return TRUE;
}

DupChoices *dup_saved_choices_load(const char *fingerprint, GError **error)
{
    DupChoices *choices = dup_choices_new();
    g_autoptr(GMutexLocker) store_locker = g_mutex_locker_new(&store_lock);
    g_autoptr(GArray) decisions = dup_decisions_load(fingerprint, error);
    for (guint i = 0; decisions && i < decisions->len; i++)
        dup_choices_restore(choices, choice_of(g_array_index(decisions, DupDecision, i)));

    g_autoptr(GMutexLocker) queue_locker = g_mutex_locker_new(&queue_lock);
    for (const GList *link = queue.head; link; link = link->next) {
        const Unsaved *unsaved = link->data;
        if (g_str_equal(unsaved->fingerprint, fingerprint))
            dup_choices_restore(choices, unsaved->choice);
    }
    return choices;
}
