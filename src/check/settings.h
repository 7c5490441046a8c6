/* The settings of a check, shared by the command line, the window and the history. As text, each
 * has the name and the values of its command-line option. */
#pragma once

#include "core/fp-rate.h"
#include "core/matching.h"
#include "input/layout.h"

#define DUP_MIN_MEMORY_LIMIT ((guint64)32 << 20)
#define DUP_MAX_THREADS 256

typedef enum { DUP_MODE_EXACT, DUP_MODE_BLOOM } DupMode;
typedef enum { DUP_KEEP_FIRST, DUP_KEEP_LAST } DupKeep;

/* Left unsaid, these two do what is safe: flags are not confirmed and blank keys repeat each other,
 * but a row is removed only when its flag is confirmed and its key is not blank. */
typedef enum { DUP_CONFIRM_UNSAID, DUP_CONFIRM_YES, DUP_CONFIRM_NO } DupConfirm;
typedef enum { DUP_BLANK_UNSAID, DUP_BLANK_MATCH, DUP_BLANK_DISTINCT } DupBlankKeys;

typedef enum {
    DUP_ROWS_ALL,
    DUP_ROWS_REPEATS,
    DUP_ROWS_GROUPS,
    DUP_ROWS_UNIQUE,
    DUP_ROWS_NONE,
} DupRows;

/* Owns its strings. */
typedef struct {
    DupReadOptions read;
    GStrv keys;      /* NULL or empty: the whole row */
    char *partition; /* NULL: one partition */
    DupMode mode;
    double fp_rate;
    guint64 expected_keys; /* 0: from the file */
    DupConfirm confirm;
    DupMatching matching;
    DupBlankKeys blank_keys;
    gboolean look_alikes; /* over all rows, not just the first */
    GStrv against;
    DupKeep keep;
    DupRows rows;
    gboolean annotate;
    gboolean has_max_repeats;
    gboolean max_repeats_is_percent;
    double max_repeats;
    guint64 memory_limit; /* 0: half of what is available */
    guint threads;        /* 0: one for each CPU */
} DupSettings;

DupSettings *dup_settings_new(void);
DupSettings *dup_settings_copy(const DupSettings *settings);
void dup_settings_free(DupSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupSettings, dup_settings_free)

/* Applies one option, such as ("fp-rate", "0.1%") or ("verbatim", NULL). Repeatable ones add. */
gboolean dup_settings_set(DupSettings *settings, const char *name, const char *value,
                          GError **error);

/* Refuses values out of range and settings that contradict each other. */
gboolean dup_settings_validate(const DupSettings *settings, GError **error);

/* What differs from the defaults, as "--name=value" and "--name" words in a fixed order.
 * Bloom's own settings are left out in exact mode, where they have no effect. */
GStrv dup_settings_to_args(const DupSettings *settings);
DupSettings *dup_settings_from_args(const char *const *args, GError **error);

/* The `dupflag check` line, quoted for a shell. */
char *dup_settings_to_command(const DupSettings *settings, const char *path);

gboolean dup_settings_exceeds_max_repeats(const DupSettings *settings, guint64 rows,
                                          guint64 repeats);
