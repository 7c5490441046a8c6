#include "target.h"

#include <sys/mman.h>
#include <unistd.h>

DupInput *fuzz_open(const void *bytes, gsize size, const DupReadOptions *options)
{
    int fd = memfd_create("fuzz", MFD_CLOEXEC);
    g_assert_cmpint(write(fd, bytes, size), ==, (gssize)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autoptr(GError) error = NULL;
    DupInput *input = dup_input_open(path, options, NULL, &error);
    close(fd);
    if (input)
        g_assert_no_error(error);
    else
        g_assert_true(error->domain == DUP_ERROR && g_utf8_validate(error->message, -1, NULL));
    return input;
}

void fuzz_check_layout(const DupLayout *layout)
{
    g_assert_cmpuint(layout->column_count, >, 0);
    g_assert_cmpuint(layout->column_count, <=, DUP_MAX_COLUMNS);
    g_assert_cmpuint(g_strv_length(layout->columns), ==, layout->column_count);
    g_assert_cmpuint(layout->data_line, >, layout->skipped_lines);
    for (guint i = 0; i < layout->column_count; i++)
        g_assert_true(g_utf8_validate(layout->columns[i], -1, NULL));
    for (guint i = 0; layout->warnings[i]; i++)
        g_assert_true(g_utf8_validate(layout->warnings[i], -1, NULL));
}
