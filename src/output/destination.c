/* Whole-or-nothing files. The draft has no name where the file system allows that, so even a kill
 * leaves nothing behind; elsewhere it is a hidden file beside the target. */
#include "config.h"

#include "output/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MOST_LINKS 40
#define PIPE_BYTES (1 << 20)
#define COPY_BYTES (1 << 20)
#define RESERVE_BYTES ((guint64)32 << 20)
#define WRITEBACK_BYTES ((guint64)16 << 20)
#define ACL_ATTRIBUTE "system.posix_acl_access"

struct DupDestination {
    char *path; /* as the user gave it */
    int fd;
    char *target;     /* NULL when bytes are written as they come */
    char *draft_path; /* NULL while the draft has no name */
    gboolean is_terminal;
    gboolean replaces;
    gboolean spares_newcomer;
    gboolean reserves;
    guint64 size;
    guint64 reserved;
    guint64 written_back;
};

gboolean dup_fail_write(GError **error, const char *path, const char *cause)
{
    if (g_str_equal(path, "-"))
        return dup_fail(error, DUP_ERROR_WRITE, _("Cannot write to standard output: %s."), cause);
    g_autofree char *name = g_filename_display_name(path);
    return dup_fail(error, DUP_ERROR_WRITE, _("Cannot write “%s”: %s."), name, cause);
}

static gboolean fail(const DupDestination *self, GError **error)
{
    if (errno != EPIPE)
        return dup_fail_write(error, self->path, g_strerror(errno));
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE,
                        _("The program that was reading the output has stopped."));
    return FALSE;
}

static int descriptor_behind(const char *link)
{
    g_autofree char *name = g_path_get_basename(link);
    guint64 fd;
    struct stat by_link, by_number;
    if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &fd, NULL) && stat(link, &by_link) == 0 &&
        fstat((int)fd, &by_number) == 0 && by_link.st_dev == by_number.st_dev &&
        by_link.st_ino == by_number.st_ino)
        return (int)fd;
    return -1;
}

char *dup_follow_links(const char *path, int *descriptor)
{
    char *current = g_strdup(path);
    *descriptor = g_str_equal(path, "-") ? STDOUT_FILENO : -1;
    for (int i = 0; i < MOST_LINKS && *descriptor < 0; i++) {
        g_autofree char *next = g_file_read_link(current, NULL);
        if (!next)
            break;
        *descriptor = descriptor_behind(current);
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return current;
}

static char *make_draft_path(const DupDestination *self)
{
    g_autofree char *folder = g_path_get_dirname(self->target);
    g_autofree char *id = g_uuid_string_random();
    return g_strconcat(folder, "/.dupflag-", id, NULL);
}

/* The new file must not be open to anyone who could not read the old one. */
static void copy_access(const DupDestination *self, const struct stat *old)
{
    gboolean same_group = fchown(self->fd, old->st_uid, old->st_gid) == 0 ||
                          fchown(self->fd, (uid_t)-1, old->st_gid) == 0;
    g_autofree char *acl = g_malloc(XATTR_SIZE_MAX);
    ssize_t size = getxattr(self->target, ACL_ATTRIBUTE, acl, XATTR_SIZE_MAX);
    if (size > 0)
        fsetxattr(self->fd, ACL_ATTRIBUTE, acl, (size_t)size, 0);
    else
        fremovexattr(self->fd, ACL_ATTRIBUTE);
    fchmod(self->fd, old->st_mode & (same_group ? 0777 : 0707));
}

static gboolean open_draft(DupDestination *self, const struct stat *old)
{
    if (old && access(self->target, W_OK) != 0)
        return FALSE;
    g_autofree char *folder = g_path_get_dirname(self->target);
    mode_t mode = old ? 0600 : 0666;
    /* A nameless file can be given its name only through /proc. */
    if (access("/proc/self/fd", X_OK) == 0)
        self->fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (self->fd < 0) {
        self->draft_path = make_draft_path(self);
        self->fd = open(self->draft_path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    }
    if (self->fd < 0)
        return FALSE;
    struct statfs system;
    self->reserves = fstatfs(self->fd, &system) == 0 && system.f_type == EXT4_SUPER_MAGIC;
    self->replaces = old != NULL;
    if (old)
        copy_access(self, old);
    return TRUE;
}

/* FALSE leaves the cause in errno. */
static gboolean open_path(DupDestination *self)
{
    int descriptor;
    g_autofree char *target = dup_follow_links(self->path, &descriptor);
    struct stat old;
    gboolean exists = descriptor < 0 && stat(target, &old) == 0;
    if (descriptor >= 0) {
        self->fd = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    } else if (exists && !S_ISREG(old.st_mode)) {
        self->fd = open(target, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    } else if (exists || (errno == ENOENT && *target)) {
        self->target = g_steal_pointer(&target);
        return open_draft(self, exists ? &old : NULL);
    }
    if (self->fd < 0)
        return FALSE;
    self->is_terminal = isatty(self->fd);
    /* A pipe that holds a whole chunk lets us work while its reader does. Others ignore this. */
    fcntl(self->fd, F_SETPIPE_SZ, PIPE_BYTES);
    return TRUE;
}

DupDestination *dup_destination_open(const char *path, GError **error)
{
    g_autoptr(DupDestination) self = g_new0(DupDestination, 1);
    self->path = g_strdup(path);
    self->fd = -1;
    return open_path(self) || fail(self, error) ? g_steal_pointer(&self) : NULL;
}

void dup_destination_free(DupDestination *self)
{
    if (!self)
        return;
    if (self->fd >= 0)
        close(self->fd);
    if (self->draft_path)
        unlink(self->draft_path);
    g_free(self->draft_path);
    g_free(self->target);
    g_free(self->path);
    g_free(self);
}

gboolean dup_destination_is_terminal(const DupDestination *self)
{
    return self->is_terminal;
}

/* ext4 fills space that is reserved in large steps a third faster. Elsewhere reserving can cost a
 * pass of zeros, or turn compression off. If it fails, the write will say why. */
static void reserve_ahead(DupDestination *self, size_t size)
{
    if (!self->reserves || self->size < COPY_BYTES || self->size + size <= self->reserved)
        return;
    self->reserved = self->size + size + RESERVE_BYTES;
    fallocate(self->fd, FALLOC_FL_KEEP_SIZE, (off_t)self->size, (off_t)(size + RESERVE_BYTES));
}

/* Nothing is kept from a terminal, and control characters in a cell could command it. */
static void mask_controls(DupBuffer *bytes)
{
    for (size_t i = 0; i < bytes->size; i++) {
        char *at = bytes->data + i;
        if (*at == '\xc2' && i + 1 < bytes->size && ((guchar)at[1] & 0xe0) == 0x80)
            at[0] = at[1] = '?';
        else if (g_ascii_iscntrl(*at) && *at != '\t' && *at != '\n' && *at != '\r')
            *at = '?';
    }
}

gboolean dup_destination_write(DupDestination *self, DupText bytes, GError **error)
{
    g_auto(DupBuffer) masked = {0};
    if (self->is_terminal) {
        if (!dup_buffer_append(&masked, bytes.data, bytes.size))
            return dup_fail_memory(error);
        mask_controls(&masked);
        bytes = dup_buffer_text(&masked);
    }
    reserve_ahead(self, bytes.size);
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(self->fd, bytes.data + done, bytes.size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = self->fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return fail(self, error);
    }
    self->size += bytes.size;
    /* The disk can work while we do, which leaves little for the sync to wait for. */
    if (self->replaces && self->size - self->written_back >= WRITEBACK_BYTES) {
        sync_file_range(self->fd, (off_t)self->written_back, 0, SYNC_FILE_RANGE_WRITE);
        self->written_back = self->size;
    }
    return TRUE;
}

gboolean dup_destination_drain(DupDestination *self, GString *text, GError **error)
{
    gboolean written = dup_destination_write(self, (DupText){text->str, text->len}, error);
    g_string_truncate(text, 0);
    return written;
}

gboolean dup_destination_copy(DupDestination *self, int fd, GCancellable *cancellable,
                              GError **error)
{
    g_autofree char *bytes = g_malloc(COPY_BYTES);
    for (;;) {
        ssize_t size = read(fd, bytes, COPY_BYTES);
        if (size <= 0)
            return size == 0 || fail(self, error);
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !dup_destination_write(self, (DupText){bytes, (size_t)size}, error))
            return FALSE;
    }
}

void dup_destination_spare_newcomer(DupDestination *self)
{
    self->spares_newcomer = !self->replaces;
}

gboolean dup_destination_seal(DupDestination *self, GError **error)
{
    if ((self->reserved > 0 && ftruncate(self->fd, (off_t)self->size) != 0) ||
        (self->replaces && fsync(self->fd) != 0))
        return fail(self, error);
    /* Network and FUSE file systems report a full disk only when a descriptor is closed. */
    int copy = fcntl(self->fd, F_DUPFD_CLOEXEC, 0);
    return (copy >= 0 && close(copy) == 0) || fail(self, error);
}

static gboolean link_draft(const DupDestination *self, const char *path)
{
    char link[32];
    g_snprintf(link, sizeof link, "/proc/self/fd/%d", self->fd);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

gboolean dup_destination_publish(DupDestination *self, GError **error)
{
    if (!self->target)
        return TRUE;
    if (!self->draft_path) {
        if (link_draft(self, self->target))
            return TRUE;
        self->draft_path = make_draft_path(self);
        if (!link_draft(self, self->draft_path))
            return fail(self, error);
    }
    if (self->spares_newcomer && access(self->target, F_OK) == 0)
        return dup_fail_write(error, self->path, _("another program has just made that file"));
    if (rename(self->draft_path, self->target) != 0)
        return fail(self, error);
    g_clear_pointer(&self->draft_path, g_free);
    return TRUE;
}
