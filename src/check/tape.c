#include "check/tape.h"

#include "input/error.h"
#include "input/temporary.h"

#include <unistd.h>

#define TRANSFER ((gsize)32 << 10)

void dup_tape_clear(DupTape *tape)
{
    if (tape->size > 0)
        close(tape->fd);
    dup_buffer_clear(&tape->buffer);
    *tape = (DupTape){0};
}

static gboolean flush(DupTape *tape, GError **error)
{
    gsize size = tape->buffer.size;
    if (size == 0)
        return TRUE;
    if (tape->size == 0)
        tape->fd = dup_temporary_open(error);
    if (tape->fd < 0)
        return FALSE;
    tape->size += size;
    tape->buffer.size = 0;
    return dup_temporary_write(tape->fd, tape->size - size, tape->buffer.data, size, error);
}

gboolean dup_tape_reserve(DupTape *tape, gsize size, GError **error)
{
    if (tape->buffer.size + size > TRANSFER && !flush(tape, error))
        return FALSE;
    /* Each of many tapes would otherwise keep room for the longest key that it ever had. */
    if (tape->buffer.size == 0 && tape->buffer.capacity > 4 * TRANSFER)
        dup_buffer_clear(&tape->buffer);
    return dup_buffer_reserve(&tape->buffer, size) || dup_fail_memory(error);
}

gboolean dup_tape_finish(DupTape *tape, GError **error)
{
    if (!flush(tape, error))
        return FALSE;
    dup_tape_rewind(tape);
    return TRUE;
}

void dup_tape_rewind(DupTape *tape)
{
    dup_buffer_clear(&tape->buffer);
    tape->cursor = 0;
    tape->offset = 0;
}

gboolean dup_tape_load(DupTape *tape, gsize size, GError **error)
{
    DupBuffer *buffer = &tape->buffer;
    gsize ready = dup_tape_ready(tape);
    if (ready >= size || tape->offset == tape->size)
        return TRUE;
    if (ready > 0)
        memmove(buffer->data, buffer->data + tape->cursor, ready);
    buffer->size = ready;
    tape->cursor = 0;

    gsize more = MIN(MAX(size - ready, TRANSFER), tape->size - tape->offset);
    if (!dup_buffer_reserve(buffer, more))
        return dup_fail_memory(error);
    if (!dup_temporary_read(tape->fd, tape->offset, buffer->data + ready, more, error))
        return FALSE;
    tape->offset += more;
    buffer->size += more;
    return TRUE;
}
