#include "check/turn.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A turn usually comes within microseconds, and waking from sleep takes longer than that. Yielding
 * in between lets the thread that holds the turn run when there are more threads than CPUs. */
#define SPINS_PER_YIELD 2000
#define YIELDS_BEFORE_SLEEP 200

static gboolean comes_soon(DupTurn *turn, unsigned number)
{
    for (int round = 0; round < YIELDS_BEFORE_SLEEP; round++) {
        for (int spin = 0; spin < SPINS_PER_YIELD; spin++)
            if (atomic_load_explicit(&turn->next, memory_order_acquire) == number)
                return TRUE;
        sched_yield();
    }
    return FALSE;
}

void dup_turn_wait(DupTurn *turn, guint64 number)
{
    if (comes_soon(turn, (unsigned)number))
        return;
    atomic_fetch_add(&turn->sleepers, 1);
    for (unsigned now; (now = atomic_load(&turn->next)) != (unsigned)number;)
        syscall(SYS_futex, &turn->next, FUTEX_WAIT_PRIVATE, now, NULL, NULL, 0);
    atomic_fetch_sub(&turn->sleepers, 1);
}

void dup_turn_end(DupTurn *turn)
{
    atomic_fetch_add(&turn->next, 1);
    if (atomic_load(&turn->sleepers) > 0)
        syscall(SYS_futex, &turn->next, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

gboolean dup_shard_turns_take(DupShardTurns *turns, guint64 number, const DupBatch *batch,
                              DupShardStep step, gpointer data, GError **error)
{
    gboolean well = step != NULL;
    for (unsigned i = 0; i < DUP_SHARDS; i++) {
        dup_turn_wait(&turns->turns[i], number);
        well = well && step(data, batch->shards[i], error);
        dup_turn_end(&turns->turns[i]);
    }
    return well;
}
