#include "expect.h"

void test_put(const char *name, const char *text)
{
    g_free(test_write(name, text, -1));
}

char *test_get(const char *name, gsize *size)
{
    g_autofree char *path = test_path(name);
    return test_read(path, size);
}

char *test_table(guint rows, guint keys)
{
    GString *table = g_string_new("id,note\n");
    for (guint row = 0; row < rows; row++)
        g_string_append_printf(table, "k%u,n%08x\n", row % keys, row * 2654435761U);
    return g_string_free(table, FALSE);
}

void test_assert_file(const char *name, const char *text)
{
    gsize size;
    g_autofree char *found = test_get(name, &size);
    g_assert_cmpstr(found, ==, text);
    g_assert_cmpuint(size, ==, strlen(text));
}

void test_assert_folder(const char *const *names)
{
    g_autofree char *path = test_path("");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(folder)); count++)
        if (!g_strv_contains(names, name))
            g_error("%s was left behind", name);
    g_assert_cmpuint(count, ==, g_strv_length((GStrv)names));
}

void test_assert_holds(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("“%s” is not in: %s", part, text);
}
