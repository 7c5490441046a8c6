/* Each source here is one libarchive reader, fed from an inner source or from a zip file. */
#include "config.h"

#include "input/unpacking.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <unistd.h>

#define BLOCK_BYTES (64 << 10)

struct DupZip {
    int fd;
    guint64 size;
    GPtrArray *names;
};

typedef struct {
    DupSource source;
    struct archive *archive;
    gboolean is_open;
    GCancellable *cancellable; /* of the read in progress */
    GError *inner_error;
    char block[BLOCK_BYTES];

    /* A decompressor takes in a whole block before it gives any of it, so its rate is known only
     * at the moment when it turns to the next one. */
    guint64 used, used_at_turn, made_at_turn;

    /* For a zip */
    int fd;
    guint64 file_size, position, entry_size;
} Reader;

gboolean dup_fail_archive(GError **error, const char *detail)
{
    if (!detail)
        return dup_fail(error, DUP_ERROR_DAMAGED,
                        _("The archive is truncated: it ends too soon. Download or copy it "
                          "again."));
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(detail, -1));
    return dup_fail(error, DUP_ERROR_DAMAGED,
                    _("The archive is truncated or damaged (%s). Download or copy it again."),
                    valid);
}

static gboolean fail(Reader *self, GError **error)
{
    if (!self->inner_error)
        return dup_fail_archive(error, archive_error_string(self->archive));
    /* libarchive cannot go on after a failed read, even one that was only cancelled. */
    g_propagate_error(error, g_steal_pointer(&self->inner_error));
    return dup_fail(&self->inner_error, DUP_ERROR_READ,
                    _("Unpacking was interrupted. Open the file again."));
}

static la_ssize_t feed_from_inner(struct archive *archive, void *data, const void **block)
{
    Reader *self = data;
    *block = self->block;
    return self->inner_error ? -1
                             : dup_source_read(self->source.inner, self->block, BLOCK_BYTES,
                                               self->cancellable, &self->inner_error);
}

static gboolean open_decompressor(Reader *self)
{
    struct archive_entry *entry;
    self->is_open = TRUE;
    archive_read_support_filter_bzip2(self->archive);
    archive_read_support_filter_xz(self->archive);
    archive_read_support_filter_zstd(self->archive);
    archive_read_support_format_empty(self->archive);
    archive_read_support_format_raw(self->archive);
    return archive_read_open(self->archive, self, NULL, feed_from_inner, NULL) == ARCHIVE_OK &&
           archive_filter_count(self->archive) > 1 &&
           archive_read_next_header(self->archive, &entry) >= ARCHIVE_OK;
}

static gssize read_archive(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                           GError **error)
{
    Reader *self = (Reader *)source;
    self->cancellable = cancellable;
    gssize count = -1;
    if (!self->inner_error && (self->is_open || open_decompressor(self)))
        count = archive_format(self->archive) == ARCHIVE_FORMAT_EMPTY
                    ? 0
                    : archive_read_data(self->archive, bytes, MIN(size, BLOCK_BYTES));
    if (count < 0 || self->inner_error) {
        fail(self, error);
        return -1;
    }
    guint64 used = (guint64)archive_filter_bytes(self->archive, -1);
    if (used != self->used) {
        self->used_at_turn = self->used;
        self->made_at_turn = source->made;
        self->used = used;
    }
    return count;
}

static guint64 estimate_archive(DupSource *source)
{
    Reader *self = (Reader *)source;
    if (!source->inner)
        return self->entry_size;
    return self->used_at_turn > 0
               ? dup_source_extrapolate(source, self->made_at_turn, self->used_at_turn)
               : dup_source_extrapolate(source, source->made, self->used);
}

static void clear_reader(DupSource *source)
{
    Reader *self = (Reader *)source;
    archive_read_free(self->archive);
    g_clear_error(&self->inner_error);
    if (self->fd >= 0)
        close(self->fd);
}

static Reader *new_reader(DupSource *inner)
{
    static const DupSourceClass class = {read_archive, estimate_archive, clear_reader};
    Reader *self = dup_source_new(&class, sizeof *self, inner);
    self->archive = archive_read_new();
    self->fd = -1;
    return self;
}

DupSource *dup_source_new_decompressor(DupSource *inner)
{
    return &new_reader(inner)->source;
}

static la_ssize_t feed_from_file(struct archive *archive, void *data, const void **block)
{
    Reader *self = data;
    gssize count = dup_read_at(self->fd, self->position, self->block, BLOCK_BYTES,
                               self->inner_error ? NULL : &self->inner_error);
    self->position += (gsize)MAX(count, 0);
    *block = self->block;
    return count;
}

static la_int64_t seek_in_file(struct archive *archive, void *data, la_int64_t offset, int whence)
{
    Reader *self = data;
    guint64 base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->position : self->file_size;
    self->position = MIN(base + (guint64)offset, self->file_size);
    return (la_int64_t)self->position;
}

static DupSource *open_zip_reader(const DupZip *zip, GError **error)
{
    Reader *self = new_reader(NULL);
    g_autoptr(DupSource) source = &self->source;
    self->is_open = TRUE;
    self->file_size = zip->size;
    self->fd = fcntl(zip->fd, F_DUPFD_CLOEXEC, 0);
    archive_read_support_format_zip_seekable(self->archive);
    archive_read_set_seek_callback(self->archive, seek_in_file);
    if (archive_read_open(self->archive, self, NULL, feed_from_file, NULL) == ARCHIVE_OK)
        return g_steal_pointer(&source);
    /* A zip is known by the list of files at its end. */
    if (self->inner_error)
        fail(self, error);
    else
        dup_fail_archive(error, NULL);
    return NULL;
}

/* Moves to the next regular file. At the end, `*name` is NULL. */
static gboolean next_file(Reader *self, char **name, struct archive_entry **entry, GError **error)
{
    /* libarchive drops a name that the locale cannot spell. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    int status;
    do {
        status = archive_read_next_header(self->archive, entry);
    } while ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
             archive_entry_filetype(*entry) != AE_IFREG);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        const char *path = archive_entry_pathname(*entry);
        *name = g_utf8_make_valid(path ? path : "?", -1);
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return *name || status == ARCHIVE_EOF || fail(self, error);
}

DupZip *dup_zip_open(int fd, guint64 size, GError **error)
{
    g_autoptr(DupZip) zip = g_new(DupZip, 1);
    *zip = (DupZip){fcntl(fd, F_DUPFD_CLOEXEC, 0), size,
                    g_ptr_array_new_null_terminated(1, g_free, TRUE)};
    g_autoptr(DupSource) reader = open_zip_reader(zip, error);
    struct archive_entry *entry;
    for (char *name = NULL; reader && next_file((Reader *)reader, &name, &entry, error);) {
        if (!name)
            return g_steal_pointer(&zip);
        g_ptr_array_add(zip->names, g_steal_pointer(&name));
    }
    return NULL;
}

void dup_zip_free(DupZip *zip)
{
    close(zip->fd);
    g_ptr_array_unref(zip->names);
    g_free(zip);
}

const char *const *dup_zip_names(const DupZip *zip)
{
    return (const char *const *)zip->names->pdata;
}

static const char *look_up(const DupZip *zip, const char *name)
{
    const char *const *names = dup_zip_names(zip);
    if (g_strv_contains(names, name))
        return name;
    while (*names && g_ascii_strcasecmp(*names, name) != 0)
        names++;
    return *names;
}

gboolean dup_zip_has(const DupZip *zip, const char *name)
{
    return look_up(zip, name) != NULL;
}

DupSource *dup_zip_open_entry(const DupZip *zip, const char *name, GError **error)
{
    const char *wanted = look_up(zip, name);
    g_autoptr(DupSource) source = open_zip_reader(zip, error);
    Reader *self = (Reader *)source;
    while (self) {
        g_autofree char *found = NULL;
        struct archive_entry *entry;
        if (!next_file(self, &found, &entry, error))
            break;
        if (!found) {
            g_autofree char *detail = g_strdup_printf(_("“%s” is missing"), name);
            dup_fail_archive(error, detail);
            break;
        }
        if (g_strcmp0(found, wanted) != 0)
            continue;
        if (archive_entry_is_encrypted(entry)) {
            dup_fail(error, DUP_ERROR_NOT_A_TABLE,
                     _("The archive has a password. Unpack it, then open the table in it."));
            break;
        }
        self->entry_size = (guint64)MAX(archive_entry_size(entry), 0);
        return g_steal_pointer(&source);
    }
    return NULL;
}
