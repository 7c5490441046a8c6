/* Gathers the threads' bits into one set, in whatever order they come. */
#include "review/sieve.h"

typedef struct {
    gpointer state;
    DupBuffer words;
} Worker;

typedef struct {
    const DupSieve *sieve;
    Worker *workers;
    GMutex lock;
    DupRowSet *picked;
} Sifting;

static gboolean sift(gpointer data, const DupChunk *chunk, GError **error)
{
    Sifting *sifting = data;
    Worker *worker = &sifting->workers[chunk->worker];
    if (!worker->state)
        worker->state = sifting->sieve->new_worker(sifting->sieve->data);
    gsize word_count = chunk->scan.row_count / 64 + 1;
    guint64 *words = dup_buffer_array(&worker->words, word_count, sizeof *words);
    if (!worker->state || !words)
        return dup_fail_memory(error);

    memset(words, 0, word_count * sizeof *words);
    if (!sifting->sieve->pick(worker->state, chunk, words))
        return dup_fail_memory(error);
    g_mutex_lock(&sifting->lock);
    gboolean added = dup_row_set_add_bits(sifting->picked, chunk->first_row, words, word_count);
    g_mutex_unlock(&sifting->lock);
    return added || dup_fail_memory(error);
}

DupRowSet *dup_sieve_run(const DupSieve *sieve, DupInput *input, GCancellable *cancellable,
                         GError **error)
{
    guint threads = dup_pass_default_threads();
    g_autofree Worker *workers = g_new0(Worker, threads);
    g_autoptr(DupRowSet) picked = dup_row_set_new();
    Sifting sifting = {.sieve = sieve, .workers = workers, .picked = picked};
    g_mutex_init(&sifting.lock);

    DupPass pass = {.threads = threads, .work = sift, .data = &sifting};
    gboolean ok = dup_pass_run(&pass, input, cancellable, error);

    g_mutex_clear(&sifting.lock);
    for (guint i = 0; i < threads; i++) {
        g_clear_pointer(&workers[i].state, sieve->free_worker);
        dup_buffer_clear(&workers[i].words);
    }
    return ok ? dup_row_set_finish(g_steal_pointer(&picked), TRUE, error) : NULL;
}
