/* A cell as it is written, to and from its value. libcsv undoes and adds the quoting, and ICU
 * converts. A reader is for one thread. */
#pragma once

#include "core/scanner.h"

typedef struct DupCellReader DupCellReader;

/* `encoding` is that of the scanned bytes. NULL if it is unknown or memory ran out. */
DupCellReader *dup_cell_reader_new(DupDialect dialect, const char *encoding);
void dup_cell_reader_free(DupCellReader *reader);

/* Each of these gives a view that lasts until the reader's next call, or has NULL data when memory
 * ran out. None of them trims the value. */

/* The value in the file's own encoding. */
DupText dup_cell_unquote(DupCellReader *reader, DupText cell);

/* The value as valid UTF-8, with U+FFFD for bytes that mean nothing. It may hold NULs. */
DupText dup_cell_read(DupCellReader *reader, DupText cell);

/* The value for comparing: UTF-8 where it converts, and never equal to another that differs. */
DupText dup_cell_read_lossless(DupCellReader *reader, DupText cell);

/* Appends a value as a cell, in quotes if it needs them. False means out of memory. */
bool dup_cell_write(DupBuffer *out, DupText value, char delimiter);

static inline bool dup_text_is_ascii(DupText text)
{
    uint64_t all = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        all |= word;
    }
    for (; at < text.size; at++)
        all |= (unsigned char)text.data[at];
    return (all & 0x8080808080808080) == 0;
}

static inline bool dup_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline DupText dup_text_trim(DupText text)
{
    while (text.size > 0 && dup_is_blank(text.data[text.size - 1]))
        text.size--;
    while (text.size > 0 && dup_is_blank(text.data[0]))
        text = (DupText){text.data + 1, text.size - 1};
    return text;
}
