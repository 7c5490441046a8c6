/* The exact check: an exact set that remembers as much about each key as the answers need.
 * Its shards and threads are those of the set. */
#pragma once

#include "core/exact-set.h"
#include "core/keys.h"

typedef enum {
    DUP_DETAIL_FLAGS,
    DUP_DETAIL_FIRST_ROWS,
    DUP_DETAIL_GROUPS, /* all keys are entered, and then all are recalled */
} DupDetail;

/* Arrays indexed by DupHashedKey.row. Those that the detail does not need may be NULL. */
typedef struct {
    uint8_t *marks;
    /* Each row's own number from 1, which gets replaced by that of its key's first row. Keys from
     * earlier files have 0: they count as seen, but belong to no group's size. */
    uint64_t *numbers;
    uint64_t *group_sizes;
} DupAnswers;

typedef struct {
    DupDetail detail;
    bool keep_last; /* needs DUP_DETAIL_GROUPS */
    bool frugal;    /* see dup_exact_set_new() */
} DupLedgerOptions;

typedef struct DupLedger DupLedger;

DupLedger *dup_ledger_new(DupLedgerOptions options);
void dup_ledger_free(DupLedger *ledger);

DupExactSet *dup_ledger_set(DupLedger *ledger);
size_t dup_ledger_payload_size(DupDetail detail);

/* Enters keys. Short of DUP_DETAIL_GROUPS it also answers: it adds DUP_MARK_REPEAT to the marks,
 * and gives first rows. False means out of memory. */
bool dup_ledger_enter(DupLedger *ledger, DupShard shard, const DupAnswers *answers);

/* Answers for keys that were all entered before, with DUP_MARK_GROUPED and group sizes as well. */
bool dup_ledger_recall(DupLedger *ledger, DupShard shard, const DupAnswers *answers);

/* How many keys have a repeat among the rows. */
uint64_t dup_ledger_groups(const DupLedger *ledger);

/* What is known of a key, short of DUP_DETAIL_GROUPS. Entering it with the number `first_row`, and
 * once more with 1 if it is repeated, brings another ledger to the same state. */
typedef struct {
    DupText key;
    uint64_t first_row;
    bool repeated;
} DupLedgerEntry;

/* `*cursor` starts at 0. False at the end of the shard. */
bool dup_ledger_next(const DupLedger *ledger, unsigned shard, size_t *cursor,
                     DupLedgerEntry *entry);
