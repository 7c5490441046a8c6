/* Tells what a file holds. */
#include "input/container.h"

#include "input/finder.h"

gboolean dup_container_open(const DupFile *file, const char *table, DupContents *contents,
                            GCancellable *cancellable, GError **error)
{
    contents->source = file->is_regular ? dup_source_new_file(file->fd, file->size)
                                        : dup_source_new_pipe(file->fd);
    return dup_source_look_ahead(contents->source, DUP_SAMPLE_BYTES, cancellable, error);
}
