/* A source that many threads read by offset. The bytes that were looked at stay in memory. The rest
 * come once and in order, unless the stream is kept. The functions match those of input.h. */
#pragma once

#include "input/source.h"

typedef struct DupStream DupStream;

/* Takes `source`, which has been looked at but not read. */
DupStream *dup_stream_new(DupSource *source);
void dup_stream_free(DupStream *stream);

/* With `at_once`, a thread copies all of the source now, and so lets go of it soon. */
gboolean dup_stream_keep(DupStream *stream, gboolean at_once, GError **error);
gboolean dup_stream_is_kept(DupStream *stream);

gssize dup_stream_read(DupStream *stream, guint64 offset, char *bytes, gsize size,
                       GCancellable *cancellable, GError **error);

guint64 dup_stream_estimate_size(DupStream *stream);
