/* What all sources share, and the two that read a descriptor. */
#include "config.h"

#include "input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

/* A writer has paused if it is silent for this long, or has only trickled for this long. */
#define SILENCE_MILLISECONDS 250
#define TRICKLE_MICROSECONDS G_USEC_PER_SEC

#define PIPE_BYTES (1 << 20)

typedef struct {
    DupSource source;
    int fd;
    guint64 size;
} Descriptor;

gpointer dup_source_new(const DupSourceClass *class, gsize size, DupSource *inner)
{
    DupSource *source = g_malloc0(size);
    source->class = class;
    source->inner = inner;
    return source;
}

void dup_source_free(DupSource *source)
{
    while (source) {
        DupSource *inner = source->inner;
        if (source->class->clear)
            source->class->clear(source);
        dup_buffer_clear(&source->ahead);
        g_free(source);
        source = inner;
    }
}

static gssize fail_read(GError **error)
{
    dup_fail(error, DUP_ERROR_READ, _("The file could not be read: %s."), g_strerror(errno));
    return -1;
}

gssize dup_read_at(int fd, guint64 offset, char *bytes, gsize size, GError **error)
{
    gsize done = 0;
    while (done < size) {
        gssize count = pread(fd, bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            break;
        if (count > 0)
            done += (gsize)count;
        else if (errno != EINTR)
            return fail_read(error);
    }
    return (gssize)done;
}

static gssize read_file(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                        GError **error)
{
    Descriptor *file = (Descriptor *)source;
    return dup_read_at(file->fd, source->made, bytes, MIN(size, file->size - source->made), error);
}

static guint64 file_size(DupSource *source)
{
    return ((Descriptor *)source)->size;
}

DupSource *dup_source_new_file(int fd, guint64 size)
{
    static const DupSourceClass class = {read_file, file_size};
    Descriptor *file = dup_source_new(&class, sizeof *file, NULL);
    file->fd = fd;
    file->size = size;
    return &file->source;
}

static gboolean wait_for_pipe(int fd, int milliseconds, GCancellable *cancellable)
{
    GPollFD polls[2] = {{.fd = fd, .events = G_IO_IN}};
    gboolean can_cancel = g_cancellable_make_pollfd(cancellable, &polls[1]);
    g_poll(polls, can_cancel ? 2 : 1, milliseconds);
    if (can_cancel)
        g_cancellable_release_fd(cancellable);
    return polls[0].revents != 0;
}

static gssize read_pipe(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                        GError **error)
{
    int fd = ((Descriptor *)source)->fd;
    while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
        if (!wait_for_pipe(fd, -1, cancellable))
            continue;
        gssize count = read(fd, bytes, size);
        if (count >= 0)
            return count;
        if (errno != EINTR && errno != EAGAIN)
            return fail_read(error);
    }
    return -1;
}

static const DupSourceClass pipe_class = {read_pipe};

DupSource *dup_source_new_pipe(int fd)
{
    Descriptor *pipe = dup_source_new(&pipe_class, sizeof *pipe, NULL);
    pipe->fd = fd;
    /* Fewer, larger reads. Where this is refused the pipe is only slower. */
    fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
    return &pipe->source;
}

static gssize make(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                   GError **error)
{
    if (source->ended)
        return 0;
    gssize count = source->class->read(source, bytes, size, cancellable, error);
    if (count > 0)
        source->made += (gsize)count;
    source->ended = count == 0;
    return count;
}

gssize dup_source_read(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                       GError **error)
{
    gsize count = MIN(size, source->ahead.size - source->ahead_read);
    if (count == 0)
        return make(source, bytes, size, cancellable, error);
    memcpy(bytes, source->ahead.data + source->ahead_read, count);
    source->ahead_read += count;
    return (gssize)count;
}

static gboolean can_make(DupSource *source, int milliseconds)
{
    for (; !source->ended && !source->has_more; source = source->inner) {
        if (source->class == &pipe_class)
            return wait_for_pipe(((Descriptor *)source)->fd, milliseconds, NULL);
        if (!source->inner || source->inner->ahead_read < source->inner->ahead.size)
            break;
    }
    return TRUE;
}

gboolean dup_source_is_piped(const DupSource *source)
{
    while (source->inner)
        source = source->inner;
    return source->class == &pipe_class;
}

gboolean dup_source_is_ready(DupSource *source)
{
    return source->ahead_read < source->ahead.size || can_make(source, 0);
}

gboolean dup_source_look_ahead(DupSource *source, gsize size, GCancellable *cancellable,
                               GError **error)
{
    DupBuffer *ahead = &source->ahead;
    gint64 deadline = 0; /* set once a line has come */
    if (size > ahead->size && !dup_buffer_reserve(ahead, size - ahead->size))
        return dup_fail_memory(error);

    while (ahead->size < size && !source->ended) {
        if (deadline &&
            !can_make(source, g_get_monotonic_time() < deadline ? SILENCE_MILLISECONDS : 0))
            break;
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        char *end = ahead->data + ahead->size;
        gssize count = make(source, end, size - ahead->size, cancellable, error);
        if (count < 0)
            return FALSE;
        ahead->size += (gsize)count;
        if (!deadline && (memchr(end, '\n', (gsize)count) || memchr(end, '\r', (gsize)count)))
            deadline = g_get_monotonic_time() + TRICKLE_MICROSECONDS;
    }
    return TRUE;
}

guint64 dup_source_estimate_size(DupSource *source)
{
    if (source->ended)
        return source->made;
    guint64 size = source->class->estimate_size ? source->class->estimate_size(source) : 0;
    return size > 0 ? MAX(size, source->made) : 0;
}

guint64 dup_source_extrapolate(DupSource *source, guint64 made, guint64 used)
{
    double whole = (double)dup_source_estimate_size(source->inner);
    return used > 0 ? (guint64)MIN(whole * (double)made / (double)used, 0x1p62) : 0;
}

gssize dup_source_hand_over(DupBuffer *text, gsize *given, char *bytes, gsize size)
{
    size = MIN(size, text->size - *given);
    if (size > 0)
        memcpy(bytes, text->data + *given, size);
    *given += size;
    if (*given == text->size)
        *given = text->size = 0;
    return (gssize)size;
}
