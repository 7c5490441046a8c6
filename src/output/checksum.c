/* Uses Nettle, which has the CPU's SHA instructions where GChecksum does not. */
#include "config.h"

#include "output/checksum.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <unistd.h>

#define BLOCK_BYTES (256 << 10)

struct DupChecksum {
    DupInput *input;
    GCancellable *cancellable;
    GThread *thread;
    int is_unwanted;
    int error_number;
    char digits[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE) + 1];
};

static gpointer digest_file(gpointer data)
{
    DupChecksum *self = data;
    const char *path = dup_input_path(self->input);
    int fd = g_str_equal(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    g_autofree guint8 *block = g_malloc(BLOCK_BYTES);
    struct sha256_ctx context;
    sha256_init(&context);
    ssize_t size = -1;
    for (off_t offset = 0; fd >= 0 && (size = pread(fd, block, BLOCK_BYTES, offset)) > 0;) {
        if (g_atomic_int_get(&self->is_unwanted) || g_cancellable_is_cancelled(self->cancellable))
            break;
        sha256_update(&context, (size_t)size, block);
        offset += size;
    }
    self->error_number = size < 0 ? errno : 0;
    if (fd >= 0)
        close(fd);
    sha256_digest(&context, SHA256_DIGEST_SIZE, block);
    base16_encode_update(self->digits, SHA256_DIGEST_SIZE, block);
    return NULL;
}

DupChecksum *dup_checksum_start(DupInput *input, GCancellable *cancellable)
{
    DupChecksum *self = g_new0(DupChecksum, 1);
    self->input = input;
    self->cancellable = cancellable;
    if (dup_input_file_size(input) > 0)
        self->thread = g_thread_new("checksum", digest_file, self);
    return self;
}

void dup_checksum_free(DupChecksum *self)
{
    g_atomic_int_set(&self->is_unwanted, TRUE);
    g_clear_pointer(&self->thread, g_thread_join);
    g_free(self);
}

const char *dup_checksum_finish(DupChecksum *self, GError **error)
{
    g_clear_pointer(&self->thread, g_thread_join);
    if (g_cancellable_set_error_if_cancelled(self->cancellable, error) ||
        !dup_input_check_unchanged(self->input, error))
        return NULL;
    if (self->error_number == 0)
        return self->digits;
    dup_fail(error, DUP_ERROR_READ, _("Cannot read “%s” for its checksum: %s."),
             dup_input_display_name(self->input), g_strerror(self->error_number));
    return NULL;
}
