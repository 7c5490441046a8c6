#include "files.h"

#include <stdio.h>
#include <string.h>

char *test_path(const char *name)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "scratch", NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return g_build_filename(folder, name, NULL);
}

char *test_write(const char *name, const char *bytes, gssize size)
{
    char *path = test_path(name);
    gsize length = size < 0 ? strlen(bytes) : (gsize)size;
    FILE *file = fopen(path, "we");
    g_assert_nonnull(file);
    g_assert_cmpuint(fwrite(bytes ? bytes : "", 1, length, file), ==, length);
    g_assert_cmpint(fclose(file), ==, 0);
    return path;
}

char *test_read(const char *path, gsize *size)
{
    g_autoptr(GError) error = NULL;
    char *bytes = NULL;
    g_file_get_contents(path, &bytes, size, &error);
    g_assert_no_error(error);
    return bytes;
}

char *test_public_data(const char *relative_path)
{
    const char *folder = g_getenv("DUPFLAG_TEST_DATA");
    if (!folder || !*folder) {
        g_test_skip("DUPFLAG_TEST_DATA is not set");
        return NULL;
    }
    return g_build_filename(folder, relative_path, NULL);
}
