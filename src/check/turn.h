/* Lets chunks through a stretch of code one at a time, in the order of their numbers. Every number
 * must take its turn, even after a failure, or those after it wait for ever. */
#pragma once

#include "core/batch.h"

#include <glib.h>
#include <stdatomic.h>

/* All zeros lets number 0 through first. */
typedef struct {
    _Alignas(64) atomic_uint next;
    atomic_uint sleepers;
} DupTurn;

void dup_turn_wait(DupTurn *turn, guint64 number);
void dup_turn_end(DupTurn *turn);

/* A turn for each shard. Chunks follow one another through them, so that as many threads can work
 * on a set as it has shards. */
typedef struct {
    DupTurn turns[DUP_SHARDS];
} DupShardTurns;

typedef gboolean (*DupShardStep)(gpointer data, DupShard shard, GError **error);

/* Calls `step` on each of the batch's shards in its turn, until one fails. With a NULL `step` it
 * only gives the turns up, and returns FALSE. */
gboolean dup_shard_turns_take(DupShardTurns *turns, guint64 number, const DupBatch *batch,
                              DupShardStep step, gpointer data, GError **error);
