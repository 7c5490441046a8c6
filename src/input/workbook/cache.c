/* The file holds whole pages, and the pages last read from it are remembered. */
#include "input/workbook/cache.h"

#include "input/temporary.h"

#include <unistd.h>

#define FRONT_BYTES ((gsize)6 << 20)
#define TAIL_BYTES ((gsize)256 << 10)
#define PAGE_BYTES 1024
#define PAGE_COUNT 1024

struct DupCachePage {
    guint64 offset; /* 0 while unused, which is in the front */
    char bytes[PAGE_BYTES];
};

static gboolean flush(DupCache *cache, GError **error)
{
    if (!cache->has_file) {
        cache->fd = dup_temporary_open(error);
        if (cache->fd < 0)
            return FALSE;
        cache->has_file = TRUE;
        cache->pages = g_new0(struct DupCachePage, PAGE_COUNT);
    }
    cache->tail.size = 0;
    return dup_temporary_write(cache->fd, cache->size - TAIL_BYTES - FRONT_BYTES, cache->tail.data,
                               TAIL_BYTES, error);
}

gboolean dup_cache_append(DupCache *cache, const void *bytes, gsize size, GError **error)
{
    for (gsize done = 0; done < size;) {
        gboolean in_front = cache->size < FRONT_BYTES;
        DupBuffer *buffer = in_front ? &cache->front : &cache->tail;
        gsize count = MIN(size - done, (in_front ? FRONT_BYTES : TAIL_BYTES) - buffer->size);
        if (!dup_buffer_append(buffer, (const char *)bytes + done, count))
            return dup_fail_memory(error);
        cache->size += count;
        done += count;
        if (cache->tail.size == TAIL_BYTES && !flush(cache, error))
            return FALSE;
    }
    return TRUE;
}

/* Some of the bytes from `offset` on; NULL data after a failure. */
static DupText locate(DupCache *cache, guint64 offset, GError **error)
{
    if (offset < cache->front.size)
        return (DupText){cache->front.data + offset, cache->front.size - offset};
    gsize from_end = cache->size - offset;
    if (from_end <= cache->tail.size)
        return (DupText){cache->tail.data + cache->tail.size - from_end, from_end};

    struct DupCachePage *page = &cache->pages[offset / PAGE_BYTES % PAGE_COUNT];
    gsize within = offset % PAGE_BYTES;
    if (page->offset != offset - within) {
        page->offset = 0;
        if (!dup_temporary_read(cache->fd, offset - within - FRONT_BYTES, page->bytes, PAGE_BYTES,
                                error))
            return (DupText){0};
        page->offset = offset - within;
    }
    return (DupText){page->bytes + within, PAGE_BYTES - within};
}

gboolean dup_cache_read(DupCache *cache, guint64 offset, void *bytes, gsize size, GError **error)
{
    g_assert(offset + size <= cache->size);
    for (gsize done = 0; done < size;) {
        DupText some = locate(cache, offset + done, error);
        if (!some.data)
            return FALSE;
        gsize count = MIN(some.size, size - done);
        memcpy((char *)bytes + done, some.data, count);
        done += count;
    }
    return TRUE;
}

void dup_cache_clear(DupCache *cache)
{
    dup_buffer_clear(&cache->front);
    dup_buffer_clear(&cache->tail);
    if (cache->has_file)
        close(cache->fd);
    g_free(cache->pages);
    *cache = (DupCache){0};
}
