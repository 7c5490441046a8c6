/* The caller's options, validated and put in one fixed form. */
#pragma once

#include "core/matching.h"
#include "lib/dupflag.h"

typedef struct {
    uint32_t width;
    uint32_t *columns; /* from 0: those of the key in rising order, then the partition's */
    uint32_t key_count;
    uint32_t column_count;
    DupMatching matching;
    bool blank_keys_distinct;
    bool is_bloom;
    double fp_rate; /* 0 in exact mode */
    uint64_t expected_keys;
} DupLibSettings;

/* The caller frees `columns`, even after a failure. */
bool dup_lib_read_options(const DupflagOptions *options, DupLibSettings *settings,
                          DupflagError *error);
