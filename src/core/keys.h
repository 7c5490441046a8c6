/* Turns rows into keys: byte strings that are equal exactly when the chosen cells match. */
#pragma once

#include "core/matching.h"
#include "core/scanner.h"

/* What is known of a row. Making keys sets the first three, and the check adds the others. */
enum {
    DUP_MARK_BLANK = 1 << 0,  /* all its key cells are empty */
    DUP_MARK_TIDIED = 1 << 1, /* its key needed trimming or normalising */
    DUP_MARK_IRREGULAR = 1 << 2,
    DUP_MARK_REPEAT = 1 << 3,   /* the flag */
    DUP_MARK_GROUPED = 1 << 4,  /* its key occurs more than once; only when groups are counted */
    DUP_MARK_SELECTED = 1 << 5, /* it is among the rows to write */
};

#define DUP_NO_COLUMN UINT32_MAX

typedef struct {
    const uint32_t *columns; /* from 0 */
    size_t column_count;
    uint32_t partition; /* or DUP_NO_COLUMN */
    size_t width;       /* the table's number of columns */
    bool with_surplus;  /* cells past the width are part of the key */
    DupMatching matching;
    char joiner; /* goes between cells; keys are made fastest when it is the delimiter */
} DupKeyRecipe;

/* One entry for each row. The texts are padded, and last until the maker's next call. */
typedef struct {
    size_t count;
    const DupText *keys;       /* the partition is part of the key */
    const DupText *partitions; /* the compared form of the partition cell, or NULL */
    uint8_t *marks;
} DupKeys;

/* For one thread. */
typedef struct DupKeyMaker DupKeyMaker;

/* Copies the recipe. NULL means out of memory, as false does below. */
DupKeyMaker *dup_key_maker_new(const DupKeyRecipe *recipe);
void dup_key_maker_free(DupKeyMaker *maker);

/* The keys of scanned rows, whose bytes are in `encoding`. */
bool dup_key_maker_from_scan(DupKeyMaker *maker, const DupScan *scan, const char *encoding,
                             DupKeys *keys);

/* The keys of `count` rows of UTF-8 values, `width` values to a row. */
bool dup_key_maker_from_values(DupKeyMaker *maker, const DupText *values, size_t count,
                               DupKeys *keys);
