/* What the kernel says about memory, in bytes. */
#pragma once

#include <glib.h>

guint64 dup_memory_resident(void);
guint64 dup_memory_peak(void);

/* What this process could still take: the machine's free memory, or less under a cgroup's limit. */
guint64 dup_memory_available(void);

/* The same, from a copy of the kernel's files under `root`. */
guint64 dup_memory_available_under(const char *root);
