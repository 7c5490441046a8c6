/* Scratch files for tests. They live in the folder that G_TEST_OPTION_ISOLATE_DIRS gives each
 * test and removes afterwards, so g_test_init() must be given that option. */
#pragma once

#include <glib.h>

/* The path of a file that does not exist yet. */
char *test_path(const char *name);

/* Writes a file and returns its path. A negative size means that `bytes` ends in a NUL. */
char *test_write(const char *name, const char *bytes, gssize size);

char *test_read(const char *path, gsize *size);

/* The path of a public table in DUPFLAG_TEST_DATA, or NULL after marking the test as skipped. */
char *test_public_data(const char *relative_path);
