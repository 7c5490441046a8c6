/* Guesses how many rows there are from a few pieces of the text. */
#pragma once

#include "core/scanner.h"

#include <glib.h>

/* For the rows from `start` to `end` of a file. */
guint64 dup_estimate_rows_in_file(DupDialect dialect, int fd, guint64 start, guint64 end);

/* For a text of `size` bytes that begins with `head`, which is padded. */
guint64 dup_estimate_rows_from_head(DupDialect dialect, DupText head, guint64 size);
