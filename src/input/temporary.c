/* Nameless files on a real disk. */
#include "config.h"

#include "input/temporary.h"

#include "input/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

static gboolean is_fit(const char *folder)
{
    struct statfs system;
    return g_file_test(folder, G_FILE_TEST_IS_DIR) && access(folder, W_OK | X_OK) == 0 &&
           statfs(folder, &system) == 0 && system.f_type != TMPFS_MAGIC &&
           system.f_type != RAMFS_MAGIC;
}

const char *dup_temporary_folder(void)
{
    if (is_fit(g_get_tmp_dir()))
        return g_get_tmp_dir();
    if (is_fit("/var/tmp"))
        return "/var/tmp";
    /* In a sandbox the cache folder is the only one on a disk. */
    const char *cache = g_get_user_cache_dir();
    return g_mkdir_with_parents(cache, 0700) == 0 && is_fit(cache) ? cache : NULL;
}

static gboolean fail(GError **error, int number)
{
    const char *folder = dup_temporary_folder();
    g_autofree char *name = g_filename_display_name(folder ? folder : g_get_tmp_dir());
    if (number == ENOSPC || number == EDQUOT)
        return dup_fail(error, DUP_ERROR_TEMPORARY,
                        _("The disk that holds temporary files, in “%s”, is full. Free some space "
                          "there, or set TMPDIR to a folder on another disk."),
                        name);
    return dup_fail(error, DUP_ERROR_TEMPORARY,
                    _("A temporary file in “%s” could not be used: %s. Set TMPDIR to another "
                      "folder."),
                    name, g_strerror(number));
}

/* For file systems without O_TMPFILE. */
static int open_and_unlink(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "dupflag-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0)
        unlink(path);
    return fd;
}

int dup_temporary_open(GError **error)
{
    const char *folder = dup_temporary_folder();
    if (!folder) {
        dup_fail(error, DUP_ERROR_TEMPORARY,
                 _("There is no folder for temporary files. Set TMPDIR to a writable folder on a "
                   "disk."));
        return -1;
    }
    int fd = open(folder, O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        fd = open_and_unlink(folder);
    if (fd < 0)
        fail(error, errno);
    return fd;
}

gboolean dup_temporary_write(int fd, guint64 offset, const void *bytes, gsize size, GError **error)
{
    for (gsize done = 0; done < size;) {
        gssize count = pwrite(fd, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count > 0)
            done += (gsize)count;
        else if (count == 0 || errno != EINTR)
            return fail(error, count == 0 ? ENOSPC : errno);
    }
    return TRUE;
}

gboolean dup_temporary_read(int fd, guint64 offset, void *bytes, gsize size, GError **error)
{
    for (gsize done = 0; done < size;) {
        gssize count = pread(fd, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count > 0)
            done += (gsize)count;
        else if (count == 0 || errno != EINTR)
            return fail(error, count == 0 ? EIO : errno);
    }
    return TRUE;
}
