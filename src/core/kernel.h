/* The scanner's vector half. A kernel is locate.h compiled over one instruction set's primitives.
 */
#pragma once

#include "core/scanner.h"

/* What one 64-byte block leaves for the next. Each is 0 or 1, except that `inside` is 0 or ~0. */
typedef struct {
    uint64_t inside;
    uint64_t after_return;
    uint64_t after_edge;
    uint64_t after_blank;
    uint64_t after_closer;
    uint64_t after_separator;
} DupCarry;

/* Each list has room for an entry for every byte to be located, and 64 more. */
typedef struct {
    const char *text;
    size_t size;
    DupDialect dialect;
    DupCarry carry;

    uint32_t *cell_ends; /* offsets in the text */
    size_t cell_count;
    uint32_t *row_ends; /* indexes into cell_ends */
    size_t row_count;
    uint32_t *texts_after_quotes; /* offsets in the text */
    size_t texts_after_quotes_count;
    uint64_t *special; /* a bit for each byte; the word before the first may be written */
    size_t lines;
    uint64_t non_ascii; /* not 0 if any byte is */
} DupLocator;

/* Locates the blocks that start in [from, to). The block that holds offset `size` is the last. */
typedef void DupLocate(DupLocator *locator, size_t from, size_t to);

struct DupKernel {
    const char *name;
    bool (*runs_here)(void);
    DupLocate *locate;
};

DupLocate dup_locate_avx512, dup_locate_avx2, dup_locate_sse2, dup_locate_neon, dup_locate_plain;
