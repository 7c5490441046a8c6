/* The inside of a check, and the one path that rows take through it, whatever form they came in. */
#pragma once

#include "core/bloom.h"
#include "core/ledger.h"
#include "lib/options.h"

/* Saved sets hold these as they are. */
typedef struct {
    uint64_t rows, repeats, blank_keys, tidied_keys, empty_rows;
} DupLibCounts;

struct DupflagCheck {
    DupLibSettings settings;
    DupLibCounts counts;
    bool spoilt; /* it holds part of a batch or of a saved set */

    DupLedger *ledger; /* or the filter */
    DupBloom *bloom;
    uint64_t seed;

    DupKeyMaker *maker;
    DupBuffer values;
    DupBatch batch;
};

typedef struct DupLibRows DupLibRows;
struct DupLibRows {
    size_t count;
    /* Gives the cells in the settings' columns, row by row. False means out of memory. */
    bool (*gather)(DupLibRows *rows, size_t first, size_t count, DupText *values);
    bool (*has_text)(const DupLibRows *rows, size_t row);
};

bool dup_lib_flag(DupflagCheck *check, DupLibRows *rows, uint8_t *flags, DupflagError *error);
bool dup_lib_route(DupflagCheck *check, DupLibRows *rows, uint32_t route_count, uint32_t *routes,
                   DupflagError *error);

/* Enters padded keys, but for those whose marks have a bit of `skip`, and marks the repeats. */
bool dup_lib_enter(DupflagCheck *check, const DupKeys *keys, uint8_t skip);

bool dup_lib_is_usable(const DupflagCheck *check, DupflagError *error);
