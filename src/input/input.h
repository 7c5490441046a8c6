/* An open table. Whatever it is stored as, it is read as delimited text in an encoding where
 * delimiters, quotes and line ends are the ASCII bytes. Every function is thread-safe. */
#pragma once

#include "input/error.h"
#include "input/layout.h"

typedef struct DupInput DupInput;

typedef enum { DUP_FORMAT_TEXT, DUP_FORMAT_WORKBOOK, DUP_FORMAT_DATABASE } DupFormat;

/* Reads only the start, to find the layout. "-" is standard input. `options` may be NULL. */
DupInput *dup_input_open(const char *path, const DupReadOptions *options, GCancellable *cancellable,
                         GError **error);

/* The sheets or tables of a file, even of one that cannot be opened as it is. NULL for text. */
GStrv dup_input_list_tables(const char *path, GCancellable *cancellable, GError **error);

/* An input like `model` whose rows are the first `size` bytes of a temporary file. Takes `fd`. */
DupInput *dup_input_new_excerpt(DupInput *model, int fd, guint64 size);

DupInput *dup_input_ref(DupInput *input);
void dup_input_unref(DupInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupInput, dup_input_unref)

const char *dup_input_path(DupInput *input);
const char *dup_input_display_name(DupInput *input);
DupFormat dup_input_format(DupInput *input);
const DupLayout *dup_input_layout(DupInput *input);
guint64 dup_input_file_size(DupInput *input); /* 0 for a pipe */

/* The sheet or table being read, and all that the file has. NULL for text, unless it is one
 * of several in a zip. */
const char *dup_input_table(DupInput *input);
const char *const *dup_input_tables(DupInput *input);

/* The encoding of the file, and that of the bytes read from here. They differ for the likes of
 * UTF-16, which is read as UTF-8. Both are interned strings. */
const char *dup_input_file_encoding(DupInput *input);
const char *dup_input_text_encoding(DupInput *input);

/* A file that starts as pure ASCII has not shown its encoding. A pass calls this, in file order,
 * with each run of rows that is not ASCII, and the first such call decides. */
void dup_input_settle_encoding(DupInput *input, DupText rows);

/* A stream (a pipe, or anything that is unpacked or converted) gives its bytes once and in order,
 * from the layout's data offset, unless it is kept. */
gboolean dup_input_is_stream(DupInput *input);
gboolean dup_input_is_rereadable(DupInput *input);

/* Makes a stream rereadable by copying it to a temporary file as it is read. Call it before the
 * first read; it does nothing to an input that is rereadable already. */
gboolean dup_input_keep(DupInput *input, GError **error);

/* Reads up to `size` bytes: 0 at the end, -1 on error. It gives fewer than asked only at the end,
 * or when a pipe has no more for now. Kept bytes never wait for a read that is unpacking more. */
gssize dup_input_read(DupInput *input, guint64 offset, char *bytes, gsize size,
                      GCancellable *cancellable, GError **error);

/* The size of the whole text: exact for a plain file or a stream that has ended, otherwise the best
 * estimate so far; 0 when nothing is known. */
guint64 dup_input_estimate_size(DupInput *input);

/* About how many rows there are, the same on every run; 0 when nothing is known, as on a pipe. */
guint64 dup_input_estimate_rows(DupInput *input);

/* Fails with DUP_ERROR_CHANGED if the file has been written to since it was opened. */
gboolean dup_input_check_unchanged(DupInput *input, GError **error);
