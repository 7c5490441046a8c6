/* One thread at a time holds the turn to pull from the source, and does so without the lock, so
 * that others can go on reading what is already kept. */
#include "input/stream.h"

#include "input/temporary.h"

#include <unistd.h>

#define COPY_BYTES ((gsize)256 << 10)
#define CANCEL_CHECK_MICROSECONDS (20 * G_TIME_SPAN_MILLISECOND)

struct DupStream {
    DupSource *source;
    DupBuffer head;
    GThread *copier;
    GCancellable *stop_copier;

    GMutex lock;
    GCond changed;
    gboolean is_kept;
    int fd; /* what was pulled after the head, if kept */
    gboolean is_pulling;
    guint64 size; /* so far */
    guint64 estimate;
    gboolean has_ended;
    GError *failure; /* for good: a source cannot go on after one */
};

DupStream *dup_stream_new(DupSource *source)
{
    DupStream *stream = g_new0(DupStream, 1);
    stream->source = source;
    stream->head = source->ahead;
    source->ahead = (DupBuffer){0};
    stream->fd = -1;
    stream->size = stream->head.size;
    stream->estimate = dup_source_estimate_size(source);
    stream->has_ended = source->ended;
    g_mutex_init(&stream->lock);
    g_cond_init(&stream->changed);
    return stream;
}

void dup_stream_free(DupStream *stream)
{
    if (stream->copier) {
        g_cancellable_cancel(stream->stop_copier);
        g_thread_join(stream->copier);
        g_object_unref(stream->stop_copier);
    }
    if (stream->fd >= 0)
        close(stream->fd);
    dup_source_free(stream->source);
    dup_buffer_clear(&stream->head);
    g_clear_error(&stream->failure);
    g_mutex_clear(&stream->lock);
    g_cond_clear(&stream->changed);
    g_free(stream);
}

/* Needs the turn. Bytes that came before a failure or a cancellation still count. */
static gsize pull(DupStream *stream, char *bytes, gsize size, GCancellable *cancellable)
{
    DupSource *source = stream->source;
    g_autoptr(GError) error = NULL;
    gsize done = 0;
    do {
        gssize count = dup_source_read(source, bytes + done, size - done, cancellable, &error);
        if (count <= 0)
            break;
        done += (gsize)count;
    } while (done < size && !g_cancellable_is_cancelled(cancellable) &&
             dup_source_is_ready(source));

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_clear_error(&error);
    if (stream->fd >= 0 && !dup_temporary_write(stream->fd, stream->size - stream->head.size, bytes,
                                                done, error ? NULL : &error))
        done = 0;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    stream->size += done;
    stream->estimate = dup_source_estimate_size(source);
    stream->failure = g_steal_pointer(&error);
    stream->has_ended = source->ended || stream->failure;
    g_cond_broadcast(&stream->changed);
    return done;
}

static void end_turn(DupStream *stream)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    stream->is_pulling = FALSE;
    g_cond_broadcast(&stream->changed);
}

static gpointer copy_all(gpointer data)
{
    DupStream *stream = data;
    g_autofree char *bytes = g_malloc(COPY_BYTES);
    while (!stream->has_ended && !g_cancellable_is_cancelled(stream->stop_copier))
        pull(stream, bytes, COPY_BYTES, stream->stop_copier);
    end_turn(stream);
    return NULL;
}

gboolean dup_stream_keep(DupStream *stream, gboolean at_once, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    if (stream->is_kept)
        return TRUE;
    g_return_val_if_fail(stream->size == stream->head.size && !stream->is_pulling, FALSE);

    if (!stream->has_ended) {
        stream->fd = dup_temporary_open(error);
        if (stream->fd < 0)
            return FALSE;
        if (at_once) {
            stream->is_pulling = TRUE;
            stream->stop_copier = g_cancellable_new();
            stream->copier = g_thread_new("copier", copy_all, stream);
        }
    }
    stream->is_kept = TRUE;
    return TRUE;
}

gboolean dup_stream_is_kept(DupStream *stream)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    return stream->is_kept;
}

guint64 dup_stream_estimate_size(DupStream *stream)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    return stream->estimate;
}

typedef enum { STEP_COPY, STEP_PULL, STEP_STOP, STEP_FAIL } Step;

/* Waits until `offset` has been pulled or it is our turn. `*pulled` is how far the stream is. */
static Step next_step(DupStream *stream, guint64 offset, gboolean has_bytes, guint64 *pulled,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    while (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
        *pulled = stream->size;
        if (offset < stream->size) {
            g_assert(stream->is_kept || offset < stream->head.size);
            return STEP_COPY;
        }
        if (stream->failure) {
            g_propagate_error(error, g_error_copy(stream->failure));
            return STEP_FAIL;
        }
        if (stream->has_ended)
            return STEP_STOP;
        if (has_bytes && dup_source_is_piped(stream->source) &&
            (stream->is_pulling || !dup_source_is_ready(stream->source)))
            return STEP_STOP;
        if (!stream->is_pulling) {
            stream->is_pulling = TRUE;
            return STEP_PULL;
        }
        g_cond_wait_until(&stream->changed, &stream->lock,
                          g_get_monotonic_time() + CANCEL_CHECK_MICROSECONDS);
    }
    return STEP_FAIL;
}

static gssize copy(DupStream *stream, guint64 offset, char *bytes, gsize size, GError **error)
{
    if (offset < stream->head.size) {
        size = MIN(size, stream->head.size - offset);
        memcpy(bytes, stream->head.data + offset, size);
    } else if (!dup_temporary_read(stream->fd, offset - stream->head.size, bytes, size, error)) {
        return -1;
    }
    return (gssize)size;
}

gssize dup_stream_read(DupStream *stream, guint64 offset, char *bytes, gsize size,
                       GCancellable *cancellable, GError **error)
{
    gsize done = 0;
    while (done < size) {
        guint64 at = offset + done;
        guint64 pulled = 0;
        Step step = next_step(stream, at, done > 0, &pulled, cancellable, error);
        if (step == STEP_FAIL)
            return -1;
        if (step == STEP_STOP)
            break;
        if (step == STEP_COPY) {
            gssize count = copy(stream, at, bytes + done, MIN(size - done, pulled - at), error);
            if (count < 0)
                return -1;
            done += (gsize)count;
        } else if (pulled == at) {
            done += pull(stream, bytes + done, size - done, cancellable);
            end_turn(stream);
        } else {
            g_autofree char *passed_over = g_malloc(COPY_BYTES);
            pull(stream, passed_over, MIN(COPY_BYTES, at - pulled), cancellable);
            end_turn(stream);
        }
    }
    return (gssize)done;
}
