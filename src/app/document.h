/* The open table, its settings and its latest result. Views watch a document and never each other.
 * It holds no widgets, and is used on the main thread only.
 *
 * Signals, all without arguments unless some are shown:
 *   input-changed      another file is open, or none, or the same one is read differently
 *   settings-changed
 *   result-changed     a result came or went
 *   state-changed
 *   show-row (guint64 row, from 0)                 the window turns to the Rows view,
 *   show-partition (guint index in the summary)    which handles these itself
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

DupDocument *dup_document_new(void);
void dup_document_open(DupDocument *self, const char *path);
void dup_document_check(DupDocument *self);
void dup_document_cancel(DupDocument *self);

DupState dup_document_get_state(DupDocument *self);
DupInput *dup_document_get_input(DupDocument *self);   /* rereadable, or NULL */
DupResult *dup_document_get_result(DupDocument *self); /* of this input, maybe stale; or NULL */

/* To change a setting, copy them, change the copy and set it. The document copies it again. */
const DupSettings *dup_document_get_settings(DupDocument *self);
void dup_document_set_settings(DupDocument *self, const DupSettings *settings);

/* The steward's decisions on the current result, as DupOverride sorted by row, or NULL. The Groups
 * view gives the function, and the export calls it. */
typedef GArray *(*DupOverridesFunc)(gpointer data);
void dup_document_set_overrides_func(DupDocument *self, DupOverridesFunc func, gpointer data);
