/* Compares files by device and inode, which no spelling of a path can disguise. */
#include "config.h"

#include "output/clashes.h"

#include "input/portal.h"
#include "output/destination.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A text that is the same for the same file, whether or not it exists yet. NULL for terminals,
 * sockets and the like, where nothing can be overwritten. */
static char *identify(const char *path, int standard_stream)
{
    struct stat status;
    g_autofree char *name = NULL;
    if ((g_str_equal(path, "-") ? fstat(standard_stream, &status) : stat(path, &status)) != 0) {
        int descriptor;
        g_autofree char *target = dup_follow_links(path, &descriptor);
        g_autofree char *folder = g_path_get_dirname(target);
        if (stat(folder, &status) != 0)
            return NULL;
        name = g_path_get_basename(target);
    }
    if (S_ISCHR(status.st_mode) || S_ISSOCK(status.st_mode))
        return NULL;
    return g_strdup_printf("%ju:%ju/%s", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                           name ? name : "");
}

/* What stays the same when the document portal shows one file under several inodes. NULL if there
 * is no such file. */
static char *describe(const char *path)
{
    struct stat status;
    g_autofree char *real = realpath(path, NULL);
    if (!real || stat(real, &status) != 0)
        return NULL;
    return g_strdup_printf("%jd %jd.%ld %jd.%ld %s", (intmax_t)status.st_size,
                           (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                           strrchr(real, '/'));
}

static gboolean is_same_behind_portal(const char *output, const char *other)
{
    if (!dup_path_is_from_portal(output) && !dup_path_is_from_portal(other))
        return FALSE;
    g_autofree char *first = describe(output);
    g_autofree char *second = describe(other);
    return first && g_strcmp0(first, second) == 0;
}

static gboolean is_same(const char *output, const char *other, int others_stream)
{
    g_autofree char *first = identify(output, STDOUT_FILENO);
    g_autofree char *second = identify(other, others_stream);
    return (first && g_strcmp0(first, second) == 0) || is_same_behind_portal(output, other);
}

static gboolean refuse_input(const char *output, const char *input, GError **error)
{
    if (!is_same(output, input, STDIN_FILENO))
        return TRUE;
    g_autofree char *name = g_filename_display_name(g_str_equal(input, "-") ? output : input);
    return dup_fail(error, DUP_ERROR_WRITE,
                    _("The output would go into “%s”, which is being read. Choose another file."),
                    name);
}

gboolean dup_refuse_clashes(const DupCheck *check, const char *const *outputs, gsize count,
                            GError **error)
{
    for (gsize i = 0; i < count; i++) {
        if (!outputs[i])
            continue;
        if (!refuse_input(outputs[i], dup_input_path(check->input), error))
            return FALSE;
        for (char **earlier = check->settings->against; earlier && *earlier; earlier++)
            if (!refuse_input(outputs[i], *earlier, error))
                return FALSE;
        for (gsize j = 0; j < i; j++)
            if (outputs[j] && is_same(outputs[i], outputs[j], STDOUT_FILENO))
                return dup_fail_write(error, outputs[i], _("two outputs cannot share it"));
    }
    return TRUE;
}
