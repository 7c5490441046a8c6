#include "core/buffer.h"

#include <stdint.h>
#include <stdlib.h>

bool dup_buffer_grow(DupBuffer *buffer, size_t extra)
{
    if (extra > SIZE_MAX / 4 - buffer->size)
        return false;
    size_t capacity = buffer->size + extra + 1;
    if (capacity < buffer->capacity * 2)
        capacity = buffer->capacity * 2;
    char *data = realloc(buffer->data, capacity + DUP_PADDING);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void dup_buffer_clear(DupBuffer *buffer)
{
    free(buffer->data);
    *buffer = (DupBuffer){0};
}
