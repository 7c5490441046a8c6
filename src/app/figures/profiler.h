/* Holds the one profile of a document's table, and works it out in the background. It gives way to
 * a check, and starts again when the check is over. Main thread only.
 *
 * Signals, without arguments:
 *   changed      the profile or the error came or went, or the work started or stopped
 *   progressed
 */
#pragma once

#include "app/document.h"
#include "profile/profile.h"

#define DUP_TYPE_PROFILER (dup_profiler_get_type())
G_DECLARE_FINAL_TYPE(DupProfiler, dup_profiler, DUP, PROFILER, GObject)

/* The document owns it. The first call makes it and sets it to work. */
DupProfiler *dup_profiler_for_document(DupDocument *document);

DupProfile *dup_profiler_get_profile(DupProfiler *self); /* of the current input, or NULL */
const GError *dup_profiler_get_error(DupProfiler *self); /* why there is none, or NULL */
gboolean dup_profiler_is_running(DupProfiler *self);
double dup_profiler_get_fraction(DupProfiler *self); /* negative if unknown */
