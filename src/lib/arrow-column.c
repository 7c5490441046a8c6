#include "lib/arrow-column.h"

#include <stdlib.h>

#define VIEW_SIZE 16
#define LONGEST_INLINE_VIEW 12

static const DupText blank = {"", 0};

/* By the start of the format string. The first that fits counts. */
static const struct {
    const char *start;
    DupArrowType type;
} types[] = {
    {"n", {DUP_ARROW_NULL, DUP_ARROW_TEXT}},
    {"b", {DUP_ARROW_BITS, DUP_ARROW_TEXT}},
    {"u", {DUP_ARROW_OFFSETS, DUP_ARROW_TEXT, 4}},
    {"U", {DUP_ARROW_OFFSETS, DUP_ARROW_TEXT, 8}},
    {"vu", {DUP_ARROW_VIEWS, DUP_ARROW_TEXT}},
    {"z", {DUP_ARROW_OFFSETS, DUP_ARROW_BYTES, 4}},
    {"Z", {DUP_ARROW_OFFSETS, DUP_ARROW_BYTES, 8}},
    {"vz", {DUP_ARROW_VIEWS, DUP_ARROW_BYTES}},
    {"c", {DUP_ARROW_FIXED, DUP_ARROW_SIGNED, 1}},
    {"s", {DUP_ARROW_FIXED, DUP_ARROW_SIGNED, 2}},
    {"i", {DUP_ARROW_FIXED, DUP_ARROW_SIGNED, 4}},
    {"l", {DUP_ARROW_FIXED, DUP_ARROW_SIGNED, 8}},
    {"C", {DUP_ARROW_FIXED, DUP_ARROW_UNSIGNED, 1}},
    {"S", {DUP_ARROW_FIXED, DUP_ARROW_UNSIGNED, 2}},
    {"I", {DUP_ARROW_FIXED, DUP_ARROW_UNSIGNED, 4}},
    {"L", {DUP_ARROW_FIXED, DUP_ARROW_UNSIGNED, 8}},
    {"e", {DUP_ARROW_FIXED, DUP_ARROW_FLOAT, 2}},
    {"f", {DUP_ARROW_FIXED, DUP_ARROW_FLOAT, 4}},
    {"g", {DUP_ARROW_FIXED, DUP_ARROW_FLOAT, 8}},
    {"tdD", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 4}},
    {"tts", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 4}},
    {"ttm", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 4}},
    {"tiM", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 4}},
    {"tin", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 16}},
    {"tdm", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 8}},
    {"tiD", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 8}},
    {"tt", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 8}},
    {"ts", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 8}},
    {"tD", {DUP_ARROW_FIXED, DUP_ARROW_BYTES, 8}},
};

/* The format is "d:PRECISION,SCALE", and ",BITS" follows unless there are 128. */
static size_t decimal_size(const char *format)
{
    const char *last = strrchr(format, ',');
    return last == strchr(format, ',') ? 16 : strtoul(last + 1, NULL, 10) / 8;
}

static DupArrowType type_of(const char *format)
{
    if (strncmp(format, "w:", 2) == 0)
        return (DupArrowType){DUP_ARROW_FIXED, DUP_ARROW_BYTES, strtoul(format + 2, NULL, 10)};
    if (strncmp(format, "d:", 2) == 0)
        return (DupArrowType){DUP_ARROW_FIXED, DUP_ARROW_BYTES, decimal_size(format)};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strncmp(format, types[i].start, strlen(types[i].start)) == 0)
            return types[i].type;
    return (DupArrowType){DUP_ARROW_NESTED, DUP_ARROW_TEXT};
}

DupArrowColumn dup_arrow_column(const struct ArrowSchema *schema, const struct ArrowArray *array)
{
    DupArrowType type = type_of(schema->format);
    if (!schema->dictionary)
        return (DupArrowColumn){type, array};
    if (schema->dictionary->dictionary)
        return (DupArrowColumn){{DUP_ARROW_NESTED, DUP_ARROW_TEXT}, array};
    return (DupArrowColumn){type_of(schema->dictionary->format), array->dictionary, array,
                            type.size};
}

static inline bool bit_at(const uint8_t *bits, size_t index)
{
    return bits[index / 8] >> index % 8 & 1;
}

/* Unions, whose first buffer is no bitmap, and run-end arrays always have a null count of 0. */
bool dup_arrow_is_null(const struct ArrowArray *array, size_t row)
{
    return array->null_count != 0 && array->n_buffers > 0 && array->buffers[0] &&
           !bit_at(array->buffers[0], array->offset + row);
}

/* The core is for little-endian machines. */
static inline uint64_t number_at(const void *numbers, size_t size, size_t index)
{
    const char *at = (const char *)numbers + size * index;
    uint64_t number = 0;
    if (size == 4)
        memcpy(&number, at, 4);
    else
        memcpy(&number, at, size);
    return number;
}

/* A view is a size, and then either the bytes or a prefix, a buffer's index and an offset. */
static DupText read_view(const struct ArrowArray *array, size_t index)
{
    const char *view = (const char *)array->buffers[1] + index * VIEW_SIZE;
    size_t size = number_at(view, 4, 0);
    if (size <= LONGEST_INLINE_VIEW)
        return (DupText){view + 4, size};
    const char *buffer = array->buffers[2 + number_at(view, 4, 2)];
    return (DupText){buffer + number_at(view, 4, 3), size};
}

DupText dup_arrow_read(const DupArrowColumn *column, size_t row)
{
    const struct ArrowArray *array = column->values;
    const struct ArrowArray *indices = column->indices;
    if (indices) {
        if (dup_arrow_is_null(indices, row))
            return blank;
        row = number_at(indices->buffers[1], column->index_size, indices->offset + row);
    }
    if (dup_arrow_is_null(array, row))
        return blank;

    const size_t index = array->offset + row;
    const size_t size = column->type.size;
    switch (column->type.layout) {
    case DUP_ARROW_OFFSETS: {
        size_t start = number_at(array->buffers[1], size, index);
        size_t end = number_at(array->buffers[1], size, index + 1);
        return end > start ? (DupText){(const char *)array->buffers[2] + start, end - start}
                           : blank;
    }
    case DUP_ARROW_VIEWS:
        return read_view(array, index);
    case DUP_ARROW_FIXED:
        return size ? (DupText){(const char *)array->buffers[1] + index * size, size} : blank;
    case DUP_ARROW_BITS:
        return bit_at(array->buffers[1], index) ? (DupText){"true", 4} : (DupText){"false", 5};
    case DUP_ARROW_NESTED:
        return (DupText){"?", 1};
    case DUP_ARROW_NULL:
        break;
    }
    return blank;
}

static DupText spell_integer(DupText stored, bool is_signed, char *room)
{
    uint64_t number = number_at(stored.data, stored.size, 0);
    bool negative = is_signed && number >> (8 * stored.size - 1);
    if (negative)
        number = -number & UINT64_MAX >> (64 - 8 * stored.size);
    char *end = room + dup_arrow_spelling_room(stored);
    char *start = end;
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    if (negative)
        *--start = '-';
    return (DupText){start, (size_t)(end - start)};
}

/* NaN has many bit patterns: all those above infinity's, the sign aside. */
static bool is_nan(DupText stored)
{
    uint64_t infinity = stored.size == 2   ? 0x7c00
                        : stored.size == 4 ? 0x7f800000
                                           : 0x7ff0000000000000;
    return (number_at(stored.data, stored.size, 0) & UINT64_MAX >> (65 - 8 * stored.size)) >
           infinity;
}

/* The letter in front keeps it from being all digits, whose leading zeros a rule would drop. */
static DupText spell_bytes(DupText stored, char *room)
{
    char *to = room;
    *to++ = 'x';
    for (size_t i = 0; i < stored.size; i++) {
        *to++ = "0123456789abcdef"[(uint8_t)stored.data[i] / 16];
        *to++ = "0123456789abcdef"[(uint8_t)stored.data[i] % 16];
    }
    return (DupText){room, (size_t)(to - room)};
}

DupText dup_arrow_spell(DupArrowMeaning meaning, DupText stored, char *room)
{
    if (stored.size == 0)
        return blank;
    if (meaning == DUP_ARROW_SIGNED || meaning == DUP_ARROW_UNSIGNED)
        return spell_integer(stored, meaning == DUP_ARROW_SIGNED, room);
    if (meaning == DUP_ARROW_FLOAT && is_nan(stored))
        return (DupText){"NaN", 3};
    return spell_bytes(stored, room);
}
