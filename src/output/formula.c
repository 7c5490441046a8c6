/* Tells formulas from numbers and other text. */
#include "output/formula.h"

#include "core/cell.h"

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static size_t skip(DupText text, size_t at, const char *set)
{
    while (at < text.size && is_one_of(text.data[at], set))
        at++;
    return at;
}

/* Such as -5, +1,250.75, -2e-9 and -3%. */
static bool is_signed_number(DupText text)
{
    size_t at = skip(text, 1, "0123456789.,");
    if (at > 1 && at + 1 < text.size && is_one_of(text.data[at], "eE")) {
        size_t digits = at + 1 + is_one_of(text.data[at + 1], "+-");
        at = skip(text, digits, "0123456789");
        return at > digits && at == text.size;
    }
    return skip(text, at, "%") == text.size;
}

bool dup_is_formula(DupText value)
{
    size_t start = skip(value, 0, " \t\r\n");
    value = dup_text_trim((DupText){value.data + start, value.size - start});
    if (value.size < 2)
        return false;
    return is_one_of(value.data[0], "=@") ||
           (is_one_of(value.data[0], "+-") && !is_signed_number(value));
}

bool dup_write_inert_cell(DupBuffer *out, DupText value, char delimiter)
{
    if (!dup_is_formula(value))
        return dup_cell_write(out, value, delimiter);
    DupBuffer guarded = {0};
    bool written = dup_buffer_append(&guarded, "'", 1) &&
                   dup_buffer_append(&guarded, value.data, value.size) &&
                   dup_cell_write(out, dup_buffer_text(&guarded), delimiter);
    dup_buffer_clear(&guarded);
    return written;
}
