/* The open table, its settings and its latest result. Views watch a document and never each other.
 * It holds no widgets, and is used on the main thread only.
 *
 * Signals, all without arguments unless some are shown:
 *   input-changed      another file is open, or none, or the same one is read differently
 *   settings-changed
 *   settings-restored  they were taken from the history
 *   result-changed     a result came or went
 *   state-changed
 *   progress           the check has got further
 *   show-row (guint64 row, from 0)                 the window turns to the Rows view,
 *   show-partition (guint index in the summary)    which handles these itself
 *   show-group (guint64 row)                       the same with the Groups view
 *   failed (GError *)  a view's own job failed; the window shows the error
 */
#pragma once

#include "review/result.h"

typedef enum {
    DUP_STATE_EMPTY,
    DUP_STATE_OPENING,
    DUP_STATE_PREVIEW, /* open, not yet checked */
    DUP_STATE_CHECKING,
    DUP_STATE_CHECKED,
    DUP_STATE_STALE, /* the settings or the file have changed since the result */
    DUP_STATE_FAILED,
} DupState;

#define DUP_TYPE_DOCUMENT (dup_document_get_type())
G_DECLARE_FINAL_TYPE(DupDocument, dup_document, DUP, DOCUMENT, GObject)

/* A file whose check takes less than this is checked by itself. Only tests change it. */
extern double dup_document_quick_seconds;

DupDocument *dup_document_new(void);

/* Opens a file with the settings last used on such a table, or else the defaults, and checks it at
 * once if that will be quick. */
void dup_document_open(DupDocument *self, const char *path);

/* The same with given settings, such as those of an earlier check. */
void dup_document_open_with(DupDocument *self, const char *path, const DupSettings *settings);
void dup_document_close(DupDocument *self);

/* Reads the file again first, if it has changed or could not be opened. */
void dup_document_check(DupDocument *self);
void dup_document_cancel(DupDocument *self);

/* Checks again with Bloom's flags confirmed. */
void dup_document_confirm(DupDocument *self);

/* Looks whether the file has changed on disk, for when no notice of that may have come. */
void dup_document_verify(DupDocument *self);

DupState dup_document_get_state(DupDocument *self);
DupInput *dup_document_get_input(DupDocument *self);     /* rereadable, or NULL */
DupResult *dup_document_get_result(DupDocument *self);   /* of this input, maybe stale; or NULL */
const char *dup_document_get_path(DupDocument *self);    /* or NULL */
const GError *dup_document_get_error(DupDocument *self); /* why it failed, or NULL */
const DupProgress *dup_document_get_progress(DupDocument *self); /* while checking */
gboolean dup_document_file_has_changed(DupDocument *self);

/* The file's sheets or tables, even if none could be opened. NULL for text. */
const char *const *dup_document_get_tables(DupDocument *self);

/* An export has the processors and the memory limit to itself, so background work gives way. */
gboolean dup_document_is_exporting(DupDocument *self);
void dup_document_set_exporting(DupDocument *self, gboolean is_exporting);

/* Whether a check is about to start by itself. */
gboolean dup_document_is_due(DupDocument *self);

/* To change a setting, copy them, change the copy and set it. The document copies it again. */
const DupSettings *dup_document_get_settings(DupDocument *self);
void dup_document_set_settings(DupDocument *self, const DupSettings *settings);

/* These emit the signals of the same names. */
void dup_document_show_row(DupDocument *self, guint64 row);
void dup_document_show_partition(DupDocument *self, guint index);
void dup_document_show_group(DupDocument *self, guint64 row);
void dup_document_fail(DupDocument *self, const GError *error);
