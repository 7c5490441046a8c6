/* Bytes that come once and in order: from a file or pipe, or made from another source by unpacking
 * or converting it. A source is for one thread at a time. Its errors do not name the file. */
#pragma once

#include "input/error.h"

typedef struct DupSource DupSource;

typedef struct {
    /* At least one byte, 0 at the end, or -1. Only a wait that may be endless heeds the
     * cancellable. */
    gssize (*read)(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                   GError **error);
    /* How many bytes it will give in all, or 0 if it cannot tell. May be NULL. */
    guint64 (*estimate_size)(DupSource *source);
    /* Frees what the subclass holds. May be NULL. */
    void (*clear)(DupSource *source);
} DupSourceClass;

/* The first member of each kind of source. */
struct DupSource {
    const DupSourceClass *class;
    DupSource *inner; /* what it is made from, which it owns; may be NULL */
    DupBuffer ahead;  /* the bytes that have been looked at */
    gsize ahead_read;
    guint64 made;      /* all that the class has given */
    gboolean has_more; /* set by the class when it can give more without reading `inner` */
    gboolean ended;
};

/* A zeroed source whose structure has `size` bytes. Takes `inner`. */
gpointer dup_source_new(const DupSourceClass *class, gsize size, DupSource *inner);
void dup_source_free(DupSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupSource, dup_source_free)

/* These borrow the descriptor. A file is read from its start, whatever its position. */
DupSource *dup_source_new_file(int fd, guint64 size);
DupSource *dup_source_new_pipe(int fd);

gssize dup_source_read(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                       GError **error);

/* Before the first read, extends `ahead` to `size` bytes. It stops short at the end, and when the
 * writer of a pipe pauses after adding a line. */
gboolean dup_source_look_ahead(DupSource *source, gsize size, GCancellable *cancellable,
                               GError **error);

/* Whether its bytes come from a pipe, and whether a read would not wait for that pipe's writer. */
gboolean dup_source_is_piped(const DupSource *source);
gboolean dup_source_is_ready(DupSource *source);

guint64 dup_source_estimate_size(DupSource *source);

/* The size of what `source` will make of all its inner source, if `used` bytes gave `made`. */
guint64 dup_source_extrapolate(DupSource *source, guint64 made, guint64 used);

/* For sources that compose their text: moves the start of `text`, of which `*given` bytes are gone
 * already, to `bytes`. Empties `text` when all of it is gone. */
gssize dup_source_hand_over(DupBuffer *text, gsize *given, char *bytes, gsize size);

/* Reads all `size` bytes of a file unless it ends first. */
gssize dup_read_at(int fd, guint64 offset, char *bytes, gsize size, GError **error);
