/* Bytes that are appended and then read at random, in bounded memory: those past the first few
 * megabytes live in a temporary file. */
#pragma once

#include "input/error.h"

/* All zeros is empty. */
typedef struct {
    guint64 size;
    DupBuffer front; /* the start */
    DupBuffer tail;  /* the end, which is not yet in the file */
    gboolean has_file;
    int fd;
    struct DupCachePage *pages;
} DupCache;

gboolean dup_cache_append(DupCache *cache, const void *bytes, gsize size, GError **error);
gboolean dup_cache_read(DupCache *cache, guint64 offset, void *bytes, gsize size, GError **error);
void dup_cache_clear(DupCache *cache);
