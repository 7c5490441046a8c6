/* Compresses pieces of a file apart from each other, so that every thread can help. Each becomes a
 * gzip member or a zstd frame, and a run of those is one valid file. */
#pragma once

#include "core/buffer.h"

typedef enum { DUP_COMPRESSION_NONE, DUP_COMPRESSION_GZIP, DUP_COMPRESSION_ZSTD } DupCompression;

/* For one thread. All zeros is ready for use. */
typedef struct {
    struct libdeflate_compressor *gzip;
    struct ZSTD_CCtx_s *zstd;
} DupCompressor;

/* Replaces the bytes by their compressed form. False means out of memory. */
bool dup_compress(DupCompressor *self, DupCompression compression, DupBuffer *bytes);
void dup_compressor_clear(DupCompressor *self);

/* Drops the buffer's bytes in favour of `size` others, which were put just past its end. */
static inline void dup_buffer_replace_by_tail(DupBuffer *buffer, size_t size)
{
    memmove(buffer->data, buffer->data + buffer->size, size);
    buffer->size = size;
}
