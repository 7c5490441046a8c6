/* Says of each key whether it was seen before, by a Bloom filter, by a ledger, or by a spill once
 * the ledger has outgrown memory. The table passes before it in up to three stages. */
#pragma once

#include "check/budget.h"
#include "check/summary.h"
#include "core/ledger.h"

#include <gio/gio.h>

typedef enum {
    DUP_STAGE_SCREEN, /* to confirm Bloom's flags: finds the keys that may repeat */
    DUP_STAGE_GATHER, /* for DUP_DETAIL_GROUPS: counts each key's rows */
    DUP_STAGE_DECIDE,
} DupStage;

typedef struct {
    gboolean uses_bloom;
    gboolean uses_ledger; /* with both, the ledger hears only the keys that pass the screen */
    double fp_rate;
    guint64 expected_keys;
    DupDetail detail;
    gboolean keep_last;
    gboolean skips_blanks;
} DupJudgeOptions;

typedef struct DupJudge DupJudge;

/* One chunk's keys before the judge. Keep one for each thread; all zeros is ready for use. */
typedef struct {
    DupAnswers answers;
    gboolean deferred; /* the keys were spilled, so these rows must come again for their answers */

    DupJudge *judge;
    gboolean earlier;
    gboolean starts_spill;
    DupBatch batch;
    DupBuffer numbers, group_sizes;
} DupHearing;

void dup_hearing_clear(DupHearing *hearing);

DupJudge *dup_judge_new(const DupJudgeOptions *options, DupBudget *budget, GError **error);
void dup_judge_free(DupJudge *judge);

/* Before each pass. */
void dup_judge_begin(DupJudge *judge, DupStage stage);

/* For each chunk, in file order. `fraction` is how much of the stage is done, or 0 if unknown. */
gboolean dup_judge_admit(DupJudge *judge, DupHearing *hearing, double fraction, GError **error);

/* For each admitted chunk, on any thread. `first_number` is that of its first row, from 1, or 0 in
 * an earlier file. NULL keys only give up the chunk's turn. */
gboolean dup_judge_hear(DupJudge *judge, DupHearing *hearing, guint64 chunk_index,
                        const DupKeys *keys, guint64 first_number, GError **error);

/* After a failed pass: whether it failed only so that its stage can start again, spilling. */
gboolean dup_judge_take_restart(DupJudge *judge);

/* After each stage, and before deferred rows come again. */
gboolean dup_judge_settle(DupJudge *judge, GCancellable *cancellable, GError **error);

/* As of the last chunk admitted. From any thread. */
guint64 dup_judge_bytes(const DupJudge *judge);

/* Fills in the groups, the set's memory and Bloom's figures. The repeats must be counted first. */
void dup_judge_report(DupJudge *judge, DupSummary *summary);
