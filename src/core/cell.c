#include "core/cell.h"

#include <csv.h>
#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

struct DupCellReader {
    DupDialect dialect;
    struct csv_parser parser;
    UConverter *from;
    UConverter *utf8;
    bool is_utf8;
    bool failed;
    DupBuffer unquoted;
    DupBuffer converted;
};

static const DupText no_memory = {NULL, 0};

static int is_never_space(unsigned char c)
{
    return 0;
}

DupCellReader *dup_cell_reader_new(DupDialect dialect, const char *encoding)
{
    DupCellReader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->dialect = dialect;
    csv_init(&reader->parser, 0);
    csv_set_space_func(&reader->parser, is_never_space);

    UErrorCode status = U_ZERO_ERROR;
    reader->from = ucnv_open(encoding, &status);
    reader->utf8 = ucnv_open("UTF-8", &status);
    if (U_FAILURE(status)) {
        dup_cell_reader_free(reader);
        return NULL;
    }
    reader->is_utf8 = ucnv_getType(reader->from) == UCNV_UTF8;
    return reader;
}

void dup_cell_reader_free(DupCellReader *reader)
{
    if (!reader)
        return;
    csv_free(&reader->parser);
    ucnv_close(reader->from);
    ucnv_close(reader->utf8);
    dup_buffer_clear(&reader->unquoted);
    dup_buffer_clear(&reader->converted);
    free(reader);
}

static void take_field(void *bytes, size_t size, void *data)
{
    DupCellReader *reader = data;
    reader->failed |= !dup_buffer_append(&reader->unquoted, bytes, size);
}

/* libcsv gets just the well-formed part of a cell, as it misreads whatever follows that. */
static bool decode_quoted(DupCellReader *reader, DupText quoted)
{
    reader->unquoted.size = 0;
    reader->failed = false;
    csv_set_blk_size(&reader->parser, quoted.size);
    size_t parsed = csv_parse(&reader->parser, quoted.data, quoted.size, take_field, NULL, reader);
    csv_fini(&reader->parser, take_field, NULL, reader);
    return parsed == quoted.size && !reader->failed;
}

/* The same for keys, where libcsv's byte-at-a-time parser would take most of the check's time. */
static bool halve_quotes(DupCellReader *reader, DupText quoted)
{
    char *to = dup_buffer_array(&reader->unquoted, quoted.size, 1);
    if (!to)
        return false;
    const char *end = quoted.data + quoted.size;
    for (const char *from = quoted.data + 1; from < end; from++) {
        size_t size = (size_t)((char *)memccpy(to, from, '"', (size_t)(end - from)) - to);
        to += size;
        from += size;
    }
    reader->unquoted.size = (size_t)(to - 1 - reader->unquoted.data);
    return true;
}

static const char *find_closing_quote(const char *at, const char *end, bool *has_doubled)
{
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"') {
        *has_doubled = true;
        at += 2;
    }
    return at;
}

static inline DupText unquote(DupCellReader *reader, DupText cell,
                              bool (*decode)(DupCellReader *, DupText))
{
    DupText trimmed = dup_text_trim(cell);
    if (!reader->dialect.quotes || trimmed.size == 0 || trimmed.data[0] != '"')
        return cell;
    const char *end = trimmed.data + trimmed.size;
    bool has_doubled = false;
    const char *closer = find_closing_quote(trimmed.data + 1, end, &has_doubled);
    if (!closer)
        return cell;
    if (!has_doubled && closer + 1 == end)
        return (DupText){trimmed.data + 1, trimmed.size - 2};

    size_t after = closer + 1 == end ? 0 : (size_t)(cell.data + cell.size - closer - 1);
    if (!decode(reader, (DupText){trimmed.data, (size_t)(closer + 1 - trimmed.data)}) ||
        !dup_buffer_append(&reader->unquoted, closer + 1, after))
        return no_memory;
    return dup_buffer_text(&reader->unquoted);
}

DupText dup_cell_unquote(DupCellReader *reader, DupText cell)
{
    return unquote(reader, cell, decode_quoted);
}

static bool needs_no_converting(const DupCellReader *reader, DupText value)
{
    if (dup_text_is_ascii(value))
        return true;
    if (!reader->is_utf8)
        return false;
    const uint8_t *bytes = (const uint8_t *)value.data;
    for (size_t at = 0; at < value.size;) {
        UChar32 c;
        U8_NEXT(bytes, at, value.size, c);
        if (c < 0)
            return false;
    }
    return true;
}

/* No encoding turns one byte into more than three of UTF-8. */
static DupText convert(DupCellReader *reader, DupText value, UConverterToUCallback on_bad_bytes,
                       UErrorCode *status)
{
    DupBuffer *out = &reader->converted;
    char *to = dup_buffer_array(out, value.size + 1, 3);
    if (!to)
        return no_memory;
    ucnv_setToUCallBack(reader->from, on_bad_bytes, NULL, NULL, NULL, status);
    const char *from = value.data;
    ucnv_convertEx(reader->utf8, reader->from, &to, out->data + out->capacity, &from,
                   from + value.size, NULL, NULL, NULL, NULL, true, true, status);
    return (DupText){out->data, (size_t)(to - out->data)};
}

DupText dup_cell_read(DupCellReader *reader, DupText cell)
{
    DupText value = dup_cell_unquote(reader, cell);
    if (needs_no_converting(reader, value))
        return value;
    UErrorCode status = U_ZERO_ERROR;
    return convert(reader, value, UCNV_TO_U_CALLBACK_SUBSTITUTE, &status);
}

DupText dup_cell_read_lossless(DupCellReader *reader, DupText cell)
{
    DupText value = unquote(reader, cell, halve_quotes);
    if (reader->is_utf8 || needs_no_converting(reader, value))
        return value;
    UErrorCode status = U_ZERO_ERROR;
    DupText converted = convert(reader, value, UCNV_TO_U_CALLBACK_STOP, &status);
    if (U_SUCCESS(status))
        return converted;

    /* The bytes stand for themselves, behind one that UTF-8 never has. */
    DupBuffer *out = &reader->converted;
    out->size = 0;
    if (!dup_buffer_append(out, "\xff", 1) || !dup_buffer_append(out, value.data, value.size))
        return no_memory;
    return dup_buffer_text(out);
}

static bool needs_quotes(DupText value, char delimiter)
{
    bool found = dup_text_trim(value).size != value.size;
    for (size_t i = 0; i < value.size; i++) {
        char c = value.data[i];
        found |= c == delimiter || c == '"' || c == '\n' || c == '\r';
    }
    return found;
}

bool dup_cell_write(DupBuffer *out, DupText value, char delimiter)
{
    if (!needs_quotes(value, delimiter))
        return dup_buffer_append(out, value.data, value.size);
    size_t room = 2 * value.size + 2;
    if (!dup_buffer_reserve(out, room))
        return false;
    out->size += csv_write(out->data + out->size, room, value.data, value.size);
    return true;
}
