/* The check: flags every row of a table and hands the rows to sinks. */
#pragma once

#include "check/pass.h"
#include "check/summary.h"
#include "core/keys.h"

/* A chunk's rows with their verdicts. Each array has an entry for each of chunk->scan.rows. */
typedef struct {
    const DupChunk *chunk;
    const guint8 *marks; /* DUP_MARK_ bits */

    /* The first row with the same key, counted from 1, or 0 if an earlier file has the key. It
     * names the row's group whichever row is kept. NULL unless it is needed and can be known. */
    const guint64 *first_rows;
    const guint64 *group_sizes; /* NULL unless groups are counted: annotate, groups, keep last */
} DupVerdicts;

/* Takes the rows. Embed it as the first member of a larger struct. Either step may be NULL.
 * `scratch` belongs to this sink and thread, and is empty when `prepare` gets it. */
typedef struct DupSink DupSink;
struct DupSink {
    /* On any thread, at the same time as other chunks: do the heavy work here. */
    gboolean (*prepare)(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                        GError **error);
    /* Once for each chunk, in file order. */
    gboolean (*commit)(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                       GError **error);
    /* Unconfirmed Bloom flags have neither. Group sizes take a further pass. */
    gboolean wants_first_rows;
    gboolean wants_group_sizes;
};

/* A steward's decision on a row, which replaces its flag. */
typedef struct {
    guint64 row; /* from 0 */
    gboolean repeat;
} DupOverride;

typedef struct {
    double fraction; /* of the whole job; negative when the size is unknown */
    guint pass;      /* from 1 */
    guint64 rows;    /* in this pass */
    guint64 repeats;
    guint64 set_bytes;
} DupProgress;

/* Called on any of the job's threads, one call at a time, some twenty times a second. */
typedef void (*DupProgressFunc)(const DupProgress *progress, gpointer data);

#define DUP_MAX_SINKS 3

typedef struct {
    DupInput *input;
    const DupSettings *settings;
    DupSink *sinks[DUP_MAX_SINKS]; /* NULL entries are passed over */
    const DupOverride *overrides;  /* sorted by row */
    gsize override_count;
    DupProgressFunc progress;
    gpointer progress_data;
    GCancellable *cancellable;

    /* 0 leaves these to the memory limit. Small values take a small table down every path. */
    gsize chunk_size;
    guint64 set_room;
} DupCheck;

/* Blocks until every row has been committed to every sink. */
DupSummary *dup_check_run(const DupCheck *check, GError **error);

/* How many more rows than `repeats`, the proven count, each rule would flag in the whole table.
 * It reads the table once for each rule, and the check's sinks get nothing. */
gboolean dup_check_count_look_alikes(const DupCheck *check, const DupSummary *summary,
                                     guint64 more_repeats[DUP_RULE_COUNT], GError **error);

/* What the set or filter will take for so many distinct keys, of `key_bytes` in all. */
guint64 dup_check_forecast_bytes(const DupSettings *settings, guint64 rows, guint64 distinct_keys,
                                 guint64 key_bytes);

/* The limit that applies when the settings give none. */
guint64 dup_check_default_memory_limit(void);
