/* A gzip file is any number of members, perhaps followed by zeros. */
#include "input/gzip.h"

#include "input/unpacking.h"

#include <zlib.h>

#define GZIP_ONLY (16 + MAX_WBITS)

typedef struct {
    DupSource source;
    z_stream stream;
    gboolean is_started;
    gboolean is_in_member;
    guint64 taken;
    Bytef block[64 << 10];
} Gzip;

static gboolean inflate_some(Gzip *self, GError **error)
{
    z_stream *stream = &self->stream;
    while (!self->is_in_member && stream->avail_in > 0 && *stream->next_in == 0) {
        stream->next_in++;
        stream->avail_in--;
    }
    if (!self->is_in_member && stream->avail_in == 0)
        return TRUE;
    int status = inflate(stream, Z_NO_FLUSH);
    self->is_in_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(stream);
    else if (status == Z_MEM_ERROR)
        return dup_fail_memory(error);
    else if (status != Z_OK && status != Z_BUF_ERROR)
        return dup_fail_archive(error, stream->msg);
    return TRUE;
}

static gssize read_gzip(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                        GError **error)
{
    Gzip *self = (Gzip *)source;
    z_stream *stream = &self->stream;
    if (!self->is_started) {
        dup_fail_memory(error);
        return -1;
    }
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)MIN(size, G_MAXINT32);
    while (inflate_some(self, error)) {
        if (stream->next_out > (Bytef *)bytes) {
            source->has_more = stream->avail_in > 0 || stream->avail_out == 0;
            return (char *)stream->next_out - bytes;
        }
        if (stream->avail_in > 0)
            continue;
        gssize count = dup_source_read(source->inner, (char *)self->block, sizeof self->block,
                                       cancellable, error);
        if (count == 0 && self->is_in_member) {
            dup_fail_archive(error, NULL);
            break;
        }
        if (count <= 0)
            return count;
        stream->next_in = self->block;
        stream->avail_in = (uInt)count;
        self->taken += (gsize)count;
    }
    return -1;
}

static guint64 estimate_gzip(DupSource *source)
{
    Gzip *self = (Gzip *)source;
    return dup_source_extrapolate(source, source->made, self->taken - self->stream.avail_in);
}

static void clear_gzip(DupSource *source)
{
    inflateEnd(&((Gzip *)source)->stream);
}

DupSource *dup_source_new_gzip(DupSource *inner)
{
    static const DupSourceClass class = {read_gzip, estimate_gzip, clear_gzip};
    Gzip *self = dup_source_new(&class, sizeof *self, inner);
    self->is_started = inflateInit2(&self->stream, GZIP_ONLY) == Z_OK;
    return &self->source;
}
