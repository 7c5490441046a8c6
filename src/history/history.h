/* Recorded checks. They hold paths, settings and counts, and never a cell's value. Like everything
 * in the store (see store.h), these calls block, and are safe on any thread and in any process. */
#pragma once

#include "check/summary.h"
#include "history/store.h"
#include "input/input.h"

typedef struct {
    gint64 id;
    gint64 time;     /* seconds since 1970 */
    char *path;      /* absolute, or "-" for standard input */
    char *columns;   /* a digest: equal for tables that have the same column names */
    GStrv arguments; /* for dup_settings_from_args() */
    guint64 file_size;
    guint64 rows;
    guint64 repeats;
    gboolean proven; /* false for Bloom flags that were not confirmed */
    double seconds;
} DupHistoryEntry;

void dup_history_entry_free(DupHistoryEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupHistoryEntry, dup_history_entry_free)

/* Repeats as a share of the rows, from 0 to 1. */
double dup_history_entry_rate(const DupHistoryEntry *entry);

/* Checking an unchanged file again with the same settings replaces the earlier entry. A caller
 * reports a failure as a warning at most: the history never stops a check. */
gboolean dup_history_record(DupInput *input, const DupSettings *settings, const DupSummary *summary,
                            GError **error);

/* The latest `limit` entries (0 for all), newest first, of one file or, for NULL, of all. The array
 * owns its DupHistoryEntry items. */
GPtrArray *dup_history_list(const char *path, guint limit, GError **error);

/* The latest entry of each file, for a list of recent checks. */
GPtrArray *dup_history_list_recent(guint limit, GError **error);

/* The entries whose repeat rate can be compared with that of `entry`, itself included, oldest
 * first: the same columns, key, partition and matching, whatever the file was called. */
GPtrArray *dup_history_list_trend(const DupHistoryEntry *entry, GError **error);

/* The settings last used on this file or, failing that, on a table with the same columns. Their
 * read options are empty, since `input` is open already. NULL with no error if there are none. */
DupSettings *dup_history_find_settings(DupInput *input, GError **error);

gboolean dup_history_delete(gint64 id, GError **error);

/* Deletes every recorded check. Review decisions stay. */
gboolean dup_history_clear(GError **error);
