#include "core/ledger.h"

#include <stdlib.h>

/* Keys go to the set this many at a time, so that their payloads are still in the cache. */
#define STRIDE 1024

/* A payload is as long a start of this as the detail needs. */
typedef struct __attribute__((packed)) {
    uint64_t state : 8; /* a State */
    uint64_t first_row : 56;
    uint64_t last_row;
    uint64_t size;
} Payload;

typedef enum { STATE_NEW, STATE_SEEN, STATE_REPEATED } State;

struct DupLedger {
    DupLedgerOptions options;
    DupExactSet *set;
    struct {
        _Alignas(64) uint64_t groups;
    } shards[DUP_SHARDS];
};

size_t dup_ledger_payload_size(DupDetail detail)
{
    return detail == DUP_DETAIL_FLAGS        ? 1
           : detail == DUP_DETAIL_FIRST_ROWS ? offsetof(Payload, last_row)
                                             : sizeof(Payload);
}

DupLedger *dup_ledger_new(DupLedgerOptions options)
{
    DupLedger *ledger = aligned_alloc(_Alignof(DupLedger), sizeof *ledger);
    DupExactSet *set = dup_exact_set_new(dup_ledger_payload_size(options.detail), options.frugal);
    if (ledger && set) {
        *ledger = (DupLedger){.options = options, .set = set};
        return ledger;
    }
    dup_exact_set_free(set);
    free(ledger);
    return NULL;
}

void dup_ledger_free(DupLedger *ledger)
{
    if (ledger)
        dup_exact_set_free(ledger->set);
    free(ledger);
}

DupExactSet *dup_ledger_set(DupLedger *ledger)
{
    return ledger->set;
}

/* Moves a key on to its next state, and gives the one it was in. */
static inline State advance(uint8_t *state, bool is_row, uint64_t *groups)
{
    State before = *state;
    bool repeats = before == STATE_SEEN && is_row;
    *state = before + (before == STATE_NEW) + repeats;
    *groups += repeats;
    return before;
}

static void note_entries(DupLedger *ledger, DupShard shard, void **payloads, DupAnswers answers)
{
    const DupDetail detail = ledger->options.detail;
    uint64_t groups = 0;
    for (size_t i = 0; i < shard.count; i++) {
        uint32_t row = shard.keys[i].row;
        uint64_t number = answers.numbers ? answers.numbers[row] : 1;
        bool seen = advance(payloads[i], number != 0, &groups) != STATE_NEW;
        Payload *payload = payloads[i];
        if (detail != DUP_DETAIL_FLAGS && !seen)
            payload->first_row = number;
        if (detail == DUP_DETAIL_GROUPS) {
            payload->last_row = number;
            payload->size += number != 0;
            continue;
        }
        answers.marks[row] |= seen * DUP_MARK_REPEAT;
        if (detail == DUP_DETAIL_FIRST_ROWS && answers.numbers)
            answers.numbers[row] = payload->first_row;
    }
    ledger->shards[shard.index].groups += groups;
}

static void read_entries(DupLedger *ledger, DupShard shard, void **payloads, DupAnswers answers)
{
    for (size_t i = 0; i < shard.count; i++) {
        const Payload *payload = payloads[i];
        uint32_t row = shard.keys[i].row;
        /* An earlier file's row is the one that is kept, whichever end was asked for. */
        uint64_t first = payload->first_row;
        uint64_t kept = ledger->options.keep_last && first != 0 ? payload->last_row : first;
        answers.marks[row] |= (answers.numbers[row] != kept) * DUP_MARK_REPEAT |
                              (payload->state == STATE_REPEATED) * DUP_MARK_GROUPED;
        answers.numbers[row] = first;
        answers.group_sizes[row] = payload->size;
    }
}

typedef void Visit(DupLedger *ledger, DupShard shard, void **payloads, DupAnswers answers);

static inline bool visit_entries(DupLedger *ledger, DupShard shard, const DupAnswers *answers,
                                 Visit *visit)
{
    void *payloads[STRIDE];
    for (size_t done = 0; done < shard.count; done += STRIDE) {
        DupShard part = dup_shard_slice(shard, done, done + STRIDE);
        if (!dup_exact_set_add(ledger->set, part, payloads))
            return false;
        visit(ledger, part, payloads, *answers);
    }
    return true;
}

bool dup_ledger_enter(DupLedger *ledger, DupShard shard, const DupAnswers *answers)
{
    return visit_entries(ledger, shard, answers, note_entries);
}

bool dup_ledger_recall(DupLedger *ledger, DupShard shard, const DupAnswers *answers)
{
    return visit_entries(ledger, shard, answers, read_entries);
}

uint64_t dup_ledger_groups(const DupLedger *ledger)
{
    uint64_t groups = 0;
    for (unsigned i = 0; i < DUP_SHARDS; i++)
        groups += ledger->shards[i].groups;
    return groups;
}

bool dup_ledger_next(const DupLedger *ledger, unsigned shard, size_t *cursor, DupLedgerEntry *entry)
{
    const Payload *payload = dup_exact_set_next(ledger->set, shard, cursor, &entry->key);
    if (!payload)
        return false;
    entry->repeated = payload->state == STATE_REPEATED;
    entry->first_row = ledger->options.detail == DUP_DETAIL_FLAGS ? 1 : payload->first_row;
    return true;
}
