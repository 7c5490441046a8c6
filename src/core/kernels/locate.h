/* The scanning algorithm, written once over 64-bit masks with a bit for each byte of a block.
 *
 * A kernel defines these, then includes this file:
 *   Block, block_load(bytes), block_equal(block, byte), block_non_ascii(block)
 *   prefix_xor(mask)                   each bit becomes the XOR of those up to it
 *   list_bits(out, mask, count, base)  writes base + each set bit's index, and maybe junk after
 * portable.h has the last two for instruction sets with nothing better.
 */
#pragma once

#include "core/kernel.h"

typedef struct {
    uint64_t valid; /* within the text */
    uint64_t delimiters;
    uint64_t separators; /* delimiters, CR and LF */
    uint64_t line_ends;  /* the first byte of each */
    uint64_t quotes;
    uint64_t blanks;
    uint64_t non_ascii;
} Masks;

/* The bytes that follow `marks`. */
DUP_ALWAYS_INLINE uint64_t following(uint64_t marks, uint64_t *carry)
{
    uint64_t next = marks << 1 | *carry;
    *carry = marks >> 63;
    return next;
}

DUP_ALWAYS_INLINE Masks classify(const char *bytes, uint64_t valid, DupDialect dialect,
                                 DupCarry *carry)
{
    Block block = block_load(bytes);
    uint64_t returns = block_equal(block, '\r') & valid;
    uint64_t feeds = block_equal(block, '\n') & valid;
    uint64_t delimiters = block_equal(block, dialect.delimiter) & valid;
    return (Masks){
        .valid = valid,
        .delimiters = delimiters,
        .separators = delimiters | returns | feeds,
        .line_ends = returns | (feeds & ~following(returns, &carry->after_return)),
        .quotes = dialect.quotes ? block_equal(block, '"') & valid : 0,
        .blanks = (block_equal(block, ' ') | block_equal(block, '\t')) & ~delimiters & valid,
        .non_ascii = block_non_ascii(block) & valid,
    };
}

DUP_ALWAYS_INLINE bool is_separator(const DupLocator *out, size_t at)
{
    return out->text[at] == out->dialect.delimiter || out->text[at] == '\n' ||
           out->text[at] == '\r';
}

DUP_ALWAYS_INLINE bool is_blank(const DupLocator *out, size_t at)
{
    return (out->text[at] == ' ' || out->text[at] == '\t') && !is_separator(out, at);
}

/* Whether only blanks stand between this offset and the separator before it, or after it. */
DUP_ALWAYS_INLINE bool starts_cell(const DupLocator *out, size_t at)
{
    while (at > 0 && is_blank(out, at - 1))
        at--;
    return at == 0 || is_separator(out, at - 1);
}

DUP_ALWAYS_INLINE bool ends_cell(const DupLocator *out, size_t at)
{
    while (at < out->size && is_blank(out, at))
        at++;
    return at == out->size || is_separator(out, at);
}

/* Walks the quotes of a block that has an odd one, and keeps those that open or close. */
DUP_ALWAYS_INLINE uint64_t drop_stray_quotes(const DupLocator *out, size_t at, uint64_t quotes)
{
    uint64_t kept = 0;
    uint64_t after_closers = out->carry.after_closer;
    bool inside = out->carry.inside;
    for (; quotes; quotes &= quotes - 1) {
        uint64_t quote = quotes & -quotes;
        if (inside)
            after_closers |= quote << 1;
        else if (!(quote & after_closers) && !starts_cell(out, at + __builtin_ctzll(quote)))
            continue;
        kept |= quote;
        inside = !inside;
    }
    return kept;
}

/* The bytes from each opening quote up to its closing one. Counting quotes off in pairs is right
 * whenever every opener that it finds starts a cell or is the second of a doubled quote. */
DUP_ALWAYS_INLINE uint64_t find_quoted(DupLocator *out, const Masks *masks, uint64_t cell_starts,
                                       size_t at)
{
    DupCarry *carry = &out->carry;
    uint64_t quotes = masks->quotes;
    uint64_t inside = prefix_xor(quotes) ^ carry->inside;
    uint64_t may_open = cell_starts | (quotes & ~inside) << 1 | carry->after_closer;
    if (__builtin_expect((quotes & inside & ~may_open) != 0, 0)) {
        quotes = drop_stray_quotes(out, at, quotes);
        inside = prefix_xor(quotes) ^ carry->inside;
    }
    carry->inside = -(inside >> 63);

    uint64_t endings = following(quotes & ~inside, &carry->after_closer);
    uint64_t odd_endings = endings & masks->valid & ~(masks->separators | quotes);
    for (; __builtin_expect(odd_endings != 0, 0); odd_endings &= odd_endings - 1) {
        size_t ending = at + __builtin_ctzll(odd_endings);
        if (!ends_cell(out, ending))
            out->texts_after_quotes[out->texts_after_quotes_count++] = ending;
    }
    return inside;
}

DUP_ALWAYS_INLINE void mark_special(DupLocator *out, const Masks *masks, uint64_t inside,
                                    size_t word)
{
    uint64_t edges = masks->separators | masks->quotes | ~masks->valid;
    uint64_t beside_edges = following(edges, &out->carry.after_edge) | edges >> 1;
    uint64_t *special = out->special + word;
    special[-1] |= (out->carry.after_blank & edges) << 63;
    special[0] = masks->non_ascii | masks->quotes | (masks->separators & inside) |
                 (masks->blanks & beside_edges);
    out->carry.after_blank = masks->blanks >> 63;
}

/* Writing a fixed number of entries, needed or not, spares a mispredicted branch for each row. */
DUP_ALWAYS_INLINE void list_row_ends(DupLocator *out, uint64_t row_ends, uint64_t cell_ends)
{
    uint32_t *list = out->row_ends + out->row_count;
    int count = __builtin_popcountll(row_ends);
    out->row_count += count;
    list[0] = out->cell_count + __builtin_popcountll(cell_ends & (row_ends - 1) & ~row_ends);
    for (int done = 1; done < count; done += 4) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            row_ends &= row_ends - 1;
            list[done + i] =
                out->cell_count + __builtin_popcountll(cell_ends & (row_ends - 1) & ~row_ends);
        }
    }
}

DUP_ALWAYS_INLINE void locate_block(DupLocator *out, size_t at, uint64_t valid)
{
    DupCarry *carry = &out->carry;
    Masks masks = classify(out->text + at, valid, out->dialect, carry);
    uint64_t cell_starts = following(masks.separators, &carry->after_separator);
    uint64_t inside = 0;
    if (masks.quotes | carry->inside | carry->after_closer)
        inside = find_quoted(out, &masks, cell_starts, at);
    mark_special(out, &masks, inside, at / 64);

    uint64_t row_ends = masks.line_ends & ~inside;
    uint64_t cell_ends = (masks.delimiters & ~inside) | row_ends;
    int cells = __builtin_popcountll(cell_ends);
    list_row_ends(out, row_ends, cell_ends);
    list_bits(out->cell_ends + out->cell_count, cell_ends, cells, at);
    out->cell_count += cells;
    out->lines += __builtin_popcountll(masks.line_ends);
    out->non_ascii |= masks.non_ascii;
}

DUP_ALWAYS_INLINE void locate(DupLocator *locator, size_t from, size_t to)
{
    /* No store through the lists can alias a local copy, so it stays in registers. */
    DupLocator local = *locator;
    size_t whole = local.size - local.size % 64;
    size_t stop = to < whole ? to : whole;
    for (size_t at = from; at < stop; at += 64)
        locate_block(&local, at, ~(uint64_t)0);
    if (whole < to)
        locate_block(&local, whole, ((uint64_t)1 << local.size % 64) - 1);
    *locator = local;
}
