/* Line ends in text that has not been scanned. */
#include "core/scanner.h"

/* How far back to look for a quote that tells whether the text ends inside a cell. */
#define LOOK_BACK 16384

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

size_t dup_count_line_ends(DupText text)
{
    size_t count = text.size > 0 && is_line_end(text.data[0]);
    for (size_t i = 1; i < text.size; i++)
        count += text.data[i] == '\r' || (text.data[i] == '\n' && text.data[i - 1] != '\r');
    return count;
}

typedef enum { QUOTE_UNCLEAR, QUOTE_OPENS, QUOTE_CLOSES, QUOTE_STRAY } QuoteRole;

/* `at` is neither the first byte nor the last. */
static QuoteRole guess_role(DupDialect dialect, const char *at)
{
    bool after_edge = at[-1] == dialect.delimiter || is_line_end(at[-1]) || at[-1] == ' ';
    bool before_edge = at[1] == dialect.delimiter || is_line_end(at[1]);
    if (at[-1] == '"' || at[1] == '"' || (after_edge && before_edge))
        return QUOTE_UNCLEAR;
    return after_edge ? QUOTE_OPENS : before_edge ? QUOTE_CLOSES : QUOTE_STRAY;
}

/* Works back to a quote whose neighbours give its role away, counting the unclear ones passed. */
static bool ends_inside_quotes(DupDialect dialect, DupText text)
{
    const char *floor = text.data + (text.size > LOOK_BACK ? text.size - LOOK_BACK : 1);
    const char *at = text.data + text.size - 1;
    bool flipped = *at == '"';
    while (at > floor && (at = memrchr(floor, '"', (size_t)(at - floor)))) {
        QuoteRole role = guess_role(dialect, at);
        if (role == QUOTE_OPENS || role == QUOTE_CLOSES)
            return flipped != (role == QUOTE_OPENS);
        flipped ^= role == QUOTE_UNCLEAR;
    }
    return flipped;
}

size_t dup_guess_last_row_end(DupDialect dialect, DupText text)
{
    if (text.size < 2)
        return 0;
    bool inside = dialect.quotes && ends_inside_quotes(dialect, text);
    for (size_t end = text.size; end > 1; end--) {
        const char *at = text.data + end - 1;
        if (*at == '"' && dialect.quotes)
            inside ^= end == text.size || guess_role(dialect, at) != QUOTE_STRAY;
        else if (!inside && (*at == '\n' || (*at == '\r' && end < text.size)))
            return end;
    }
    return 0;
}
