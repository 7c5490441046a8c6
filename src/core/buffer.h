/* Bytes. A DupText borrows them; a DupBuffer owns them and grows without aborting. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Vector code may touch this many bytes past the end of a text. Every buffer has them spare. */
#define DUP_PADDING 64

/* For hot code, and for any function that only prefetches: GCC drops calls to those as useless. */
#define DUP_ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct {
    const char *data;
    size_t size;
} DupText;

/* All zeros is an empty buffer. */
typedef struct {
    char *data;
    size_t size;
    size_t capacity;
} DupBuffer;

bool dup_buffer_grow(DupBuffer *buffer, size_t extra);
void dup_buffer_clear(DupBuffer *buffer);

/* Makes room for `extra` more bytes. False means out of memory, and the buffer is unchanged. */
static inline bool dup_buffer_reserve(DupBuffer *buffer, size_t extra)
{
    return buffer->capacity - buffer->size > extra || dup_buffer_grow(buffer, extra);
}

static inline bool dup_buffer_append(DupBuffer *buffer, const void *bytes, size_t size)
{
    if (!dup_buffer_reserve(buffer, size))
        return false;
    if (size > 0)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

/* Empties the buffer and lends it out as an array, or gives NULL. */
static inline void *dup_buffer_array(DupBuffer *buffer, size_t count, size_t item_size)
{
    buffer->size = 0;
    return dup_buffer_reserve(buffer, count * item_size) ? buffer->data : NULL;
}

static inline DupText dup_buffer_text(const DupBuffer *buffer)
{
    return (DupText){buffer->data, buffer->size};
}

/* Copies in whole strides, which beats memcpy() on short texts. Both sides need padding. */
static inline char *dup_copy_padded(char *to, const char *from, size_t size)
{
    if (size > 128)
        return (char *)memcpy(to, from, size) + size;
    size_t done = 0;
    do {
        memcpy(to + done, from + done, 32);
        done += 32;
    } while (done < size);
    return to + size;
}
