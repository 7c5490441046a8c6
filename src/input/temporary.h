/* Private temporary files. They have no name, so they vanish with the process however it ends, and
 * they are never put on a file system that lives in memory. */
#pragma once

#include <glib.h>

/* The folder that they go in, or NULL if there is no fit one. */
const char *dup_temporary_folder(void);

/* A descriptor, or -1. */
int dup_temporary_open(GError **error);

/* Each moves all `size` bytes or fails. A full disk is an error that names the folder. */
gboolean dup_temporary_write(int fd, guint64 offset, const void *bytes, gsize size, GError **error);
gboolean dup_temporary_read(int fd, guint64 offset, void *bytes, gsize size, GError **error);
