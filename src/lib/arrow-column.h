/* One Arrow array, read as cells. Text is itself, and integers and booleans are spelt as in a CSV
 * file. Other values have no one spelling, so they get one that no matching rule can blur. */
#pragma once

#include "core/buffer.h"
#include "lib/arrow-abi.h"

typedef enum {
    DUP_ARROW_NESTED, /* or unknown: all that can be read is whether a value is there */
    DUP_ARROW_NULL,
    DUP_ARROW_BITS,
    DUP_ARROW_FIXED,
    DUP_ARROW_OFFSETS,
    DUP_ARROW_VIEWS,
} DupArrowLayout;

typedef enum {
    DUP_ARROW_TEXT,
    DUP_ARROW_SIGNED,
    DUP_ARROW_UNSIGNED,
    DUP_ARROW_FLOAT,
    DUP_ARROW_BYTES,
} DupArrowMeaning;

typedef struct {
    DupArrowLayout layout;
    DupArrowMeaning meaning;
    size_t size; /* of a value or an offset */
} DupArrowType;

typedef struct {
    DupArrowType type;
    const struct ArrowArray *values;
    const struct ArrowArray *indices; /* NULL unless `values` is a dictionary */
    size_t index_size;
} DupArrowColumn;

DupArrowColumn dup_arrow_column(const struct ArrowSchema *schema, const struct ArrowArray *array);

bool dup_arrow_is_null(const struct ArrowArray *array, size_t row);

/* A value as it is stored; empty for a null. It is a cell already if its meaning is text. */
DupText dup_arrow_read(const DupArrowColumn *column, size_t row);

static inline size_t dup_arrow_spelling_room(DupText stored)
{
    return 2 * stored.size + 8;
}

/* Spells a value that is not text, somewhere within its room. */
DupText dup_arrow_spell(DupArrowMeaning meaning, DupText stored, char *room);
