/* Adds a document's results to the history, and keeps the list of recent checks.
 *
 * Signals:
 *   changed                the recent checks have been read again
 *   noticed (const char *) the history has something to tell the user
 */
#pragma once

#include "app/document.h"
#include "history/history.h"

#define DUP_TYPE_RECORDER (dup_recorder_get_type())
G_DECLARE_FINAL_TYPE(DupRecorder, dup_recorder, DUP, RECORDER, GObject)

DupRecorder *dup_recorder_new(DupDocument *document);

/* Records the result now, if it was still waiting, and reads the recent checks again. */
void dup_recorder_update(DupRecorder *self);

/* DupHistoryEntry items, newest first. */
GPtrArray *dup_recorder_get_recent(DupRecorder *self);
