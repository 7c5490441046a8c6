/* The exact check for more keys than memory holds. Keys are written to a file for each shard. Each
 * file is then checked by itself, which gives a file of answers in the same order. When the rows
 * are read again, each takes the next answer of its shard.
 *
 * As in a ledger, a shard is for one thread at a time. */
#pragma once

#include "core/ledger.h"

#include <gio/gio.h>

typedef struct DupSpill DupSpill;

DupSpill *dup_spill_new(DupLedgerOptions options);
void dup_spill_free(DupSpill *spill);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupSpill, dup_spill_free)

/* Takes over what a ledger knows of one shard, before any other keys. */
gboolean dup_spill_take_over(DupSpill *spill, const DupLedger *ledger, unsigned shard,
                             GError **error);

/* Keys that are not `answered` come before all that are. `numbers` is as in DupAnswers. */
gboolean dup_spill_write(DupSpill *spill, DupShard shard, const uint64_t *numbers,
                         gboolean answered, GError **error);

/* Works all the answers out, in no more than `room` bytes. */
gboolean dup_spill_resolve(DupSpill *spill, guint64 room, guint threads, GCancellable *cancellable,
                           GError **error);

gboolean dup_spill_answer(DupSpill *spill, DupShard shard, const DupAnswers *answers,
                          GError **error);

typedef struct {
    guint64 groups;
    guint64 written_bytes;
    guint64 set_bytes; /* the most that one file's set held */
} DupSpillFigures;

/* Once resolved. */
DupSpillFigures dup_spill_figures(const DupSpill *spill);
