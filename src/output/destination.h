/* Where bytes go. A file stays out of sight until it is published, and freeing it unpublished
 * leaves the old one as it was. Pipes, devices and descriptors are written as they come. */
#pragma once

#include "input/error.h"

typedef struct DupDestination DupDestination;

/* "-" is standard output. A symbolic link is followed, and stays a link. */
DupDestination *dup_destination_open(const char *path, GError **error);
void dup_destination_free(DupDestination *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupDestination, dup_destination_free)

/* A terminal is sent "?" in place of control characters. */
gboolean dup_destination_is_terminal(const DupDestination *self);

/* A pipe whose reader has gone gives G_IO_ERROR_BROKEN_PIPE, if SIGPIPE is ignored. */
gboolean dup_destination_write(DupDestination *self, DupText bytes, GError **error);

/* Writes `text` and empties it. */
gboolean dup_destination_drain(DupDestination *self, GString *text, GError **error);

/* Writes what is left to read of a file. */
gboolean dup_destination_copy(DupDestination *self, int fd, GCancellable *cancellable,
                              GError **error);

/* Makes publishing fail, rather than replace a file that someone else made in the meantime. */
void dup_destination_spare_newcomer(DupDestination *self);

/* Sealing does the slow part and meets late errors, so that several files can all be sealed before
 * any is published. */
gboolean dup_destination_seal(DupDestination *self, GError **error);
gboolean dup_destination_publish(DupDestination *self, GError **error);

/* Sets an error that names the path and the cause, and returns FALSE. */
gboolean dup_fail_write(GError **error, const char *path, const char *cause);

/* The path at the end of any symbolic links, which need not exist. If they lead to one of our own
 * descriptors, as /dev/stdout does, that is put in `descriptor`; otherwise it gets -1. */
char *dup_follow_links(const char *path, int *descriptor);
