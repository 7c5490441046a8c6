/* A temporary file of numbers and bytes: written to its end, then read from its start. */
#pragma once

#include "core/buffer.h"

#include <glib.h>

#define DUP_TAPE_NUMBER_BYTES 10

/* All zeros is an empty tape. The file is made when there is enough to write. */
typedef struct {
    DupBuffer buffer;
    gsize cursor; /* how much of the buffer has been read */
    int fd;
    guint64 size;   /* of the file; 0 while there is none */
    guint64 offset; /* how much of the file has been read */
} DupTape;

void dup_tape_clear(DupTape *tape);

/* Makes room for the put functions to add `size` bytes. */
gboolean dup_tape_reserve(DupTape *tape, gsize size, GError **error);

/* Ends the writing, or starts the reading again. The tape holds no memory until it is read. */
gboolean dup_tape_finish(DupTape *tape, GError **error);
void dup_tape_rewind(DupTape *tape);

/* Makes `size` bytes ready for the get functions, or all that are left. Moves those not yet read.
 */
gboolean dup_tape_load(DupTape *tape, gsize size, GError **error);

static inline gsize dup_tape_ready(const DupTape *tape)
{
    return tape->buffer.size - tape->cursor;
}

static inline void dup_tape_put_number(DupTape *tape, guint64 number)
{
    guint8 *to = (guint8 *)tape->buffer.data + tape->buffer.size;
    for (; number >= 0x80; number >>= 7)
        *to++ = (guint8)number | 0x80;
    *to++ = (guint8)number;
    tape->buffer.size = (gsize)(to - (guint8 *)tape->buffer.data);
}

/* `bytes` is padded. */
static inline void dup_tape_put_bytes(DupTape *tape, DupText bytes)
{
    dup_copy_padded(tape->buffer.data + tape->buffer.size, bytes.data, bytes.size);
    tape->buffer.size += bytes.size;
}

/* Gives 0 when no bytes are ready. */
static inline guint64 dup_tape_get_number(DupTape *tape)
{
    guint64 number = 0;
    for (int shift = 0; shift < 64 && tape->cursor < tape->buffer.size; shift += 7) {
        guint8 byte = (guint8)tape->buffer.data[tape->cursor++];
        number |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

static inline DupText dup_tape_get_bytes(DupTape *tape, gsize size)
{
    tape->cursor += size;
    return (DupText){tape->buffer.data + tape->cursor - size, size};
}
