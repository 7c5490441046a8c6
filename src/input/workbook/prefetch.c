/* A few blocks go round between two queues. The thread stops at the end, at an error, or when it
 * gets itself in place of a block. */
#include "input/workbook/prefetch.h"

#define BLOCK_COUNT 4

typedef struct {
    gssize size; /* as dup_source_read() gave it */
    gsize given;
    char bytes[64 << 10];
} Block;

typedef struct {
    DupSource source;
    DupSource *inner; /* the thread's alone, so not the base's */
    guint64 size;
    GThread *thread;
    GAsyncQueue *empty, *full;
    GError *error;
    Block *current;
    Block blocks[BLOCK_COUNT];
} Prefetcher;

static gpointer fill_blocks(gpointer data)
{
    Prefetcher *self = data;
    for (gssize size = 1; size > 0;) {
        Block *block = g_async_queue_pop(self->empty);
        if ((gpointer)block == self)
            break;
        size = dup_source_read(self->inner, block->bytes, sizeof block->bytes, NULL, &self->error);
        block->size = size;
        block->given = 0;
        g_async_queue_push(self->full, block);
    }
    return NULL;
}

static gssize read_prefetched(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                              GError **error)
{
    Prefetcher *self = (Prefetcher *)source;
    if (!self->current)
        self->current = g_async_queue_pop(self->full);
    Block *block = self->current;
    if (block->size < 0)
        g_propagate_error(error, g_error_copy(self->error));
    if (block->size <= 0)
        return block->size;
    size = MIN(size, (gsize)block->size - block->given);
    memcpy(bytes, block->bytes + block->given, size);
    block->given += size;
    if (block->given == (gsize)block->size)
        g_async_queue_push(self->empty, g_steal_pointer(&self->current));
    return (gssize)size;
}

static guint64 estimate_prefetched(DupSource *source)
{
    return ((Prefetcher *)source)->size;
}

static void clear_prefetcher(DupSource *source)
{
    Prefetcher *self = (Prefetcher *)source;
    g_async_queue_push_front(self->empty, self);
    g_thread_join(self->thread);
    g_async_queue_unref(self->empty);
    g_async_queue_unref(self->full);
    g_clear_error(&self->error);
    dup_source_free(self->inner);
}

DupSource *dup_source_new_prefetcher(DupSource *inner)
{
    static const DupSourceClass class = {read_prefetched, estimate_prefetched, clear_prefetcher};
    Prefetcher *self = dup_source_new(&class, sizeof *self, NULL);
    self->inner = inner;
    self->size = dup_source_estimate_size(inner);
    self->empty = g_async_queue_new();
    self->full = g_async_queue_new();
    for (int i = 0; i < BLOCK_COUNT; i++)
        g_async_queue_push(self->empty, &self->blocks[i]);
    self->thread = g_thread_new("prefetcher", fill_blocks, self);
    return &self->source;
}
