/* gzip by libdeflate and zstd by its own library. */
#include "output/compressor.h"

#include <libdeflate.h>
#include <zstd.h>

#define GZIP_LEVEL 1
#define ZSTD_LEVEL 1

/* Each puts its result past the end of the bytes and returns its size, or 0. */

static size_t gzip(DupCompressor *self, DupBuffer *bytes)
{
    if (!self->gzip && !(self->gzip = libdeflate_alloc_compressor(GZIP_LEVEL)))
        return 0;
    size_t room = libdeflate_gzip_compress_bound(self->gzip, bytes->size);
    if (!dup_buffer_reserve(bytes, room))
        return 0;
    return libdeflate_gzip_compress(self->gzip, bytes->data, bytes->size, bytes->data + bytes->size,
                                    room);
}

static size_t zstd(DupCompressor *self, DupBuffer *bytes)
{
    if (!self->zstd && !(self->zstd = ZSTD_createCCtx()))
        return 0;
    size_t room = ZSTD_compressBound(bytes->size);
    if (!dup_buffer_reserve(bytes, room))
        return 0;
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    size_t size =
        ZSTD_compress2(self->zstd, bytes->data + bytes->size, room, bytes->data, bytes->size);
    return ZSTD_isError(size) ? 0 : size;
}

bool dup_compress(DupCompressor *self, DupCompression compression, DupBuffer *bytes)
{
    if (compression == DUP_COMPRESSION_NONE)
        return true;
    size_t size = compression == DUP_COMPRESSION_GZIP ? gzip(self, bytes) : zstd(self, bytes);
    if (size > 0)
        dup_buffer_replace_by_tail(bytes, size);
    return size > 0;
}

void dup_compressor_clear(DupCompressor *self)
{
    libdeflate_free_compressor(self->gzip);
    ZSTD_freeCCtx(self->zstd);
}
