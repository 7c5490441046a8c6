/* Makes archives and workbooks in memory, and reads inputs whole. */
#pragma once

#include "input/input.h"

/* `filter` is libarchive's name for it: "gzip", "zstd", "bzip2" or "xz". */
GBytes *test_compress(const char *filter, const char *bytes, gsize size);

typedef struct {
    const char *name; /* NULL ends a list */
    const char *bytes;
    gsize size; /* 0 if `bytes` ends in a NUL */
} TestFile;

GBytes *test_zip(const TestFile *files, gboolean deflate);

/* The content of each part's root element; NULL is nothing. */
typedef struct {
    const char *rows, *second_rows; /* inside sheetData */
    const char *strings;
    const char *styles;
    const char *book;   /* NULL lists just the first sheet, as "Data"; the IDs are r1 and r2 */
    const char *prolog; /* before the first sheet's root */
} TestWorkbook;

GBytes *test_workbook(const TestWorkbook *workbook, gboolean deflate);

/* Writes a scratch file, frees `bytes`, and returns the path. */
char *test_write_bytes(const char *name, GBytes *bytes);

/* Opens a file that must be good. */
DupInput *test_open(const char *path, const DupReadOptions *options);

/* The file must read as `wanted`: its column names joined by "/", a line end, and its rows. */
void test_assert_table(const char *path, const DupReadOptions *options, const char *wanted);

/* Opening or reading the file must fail with this code and a message that holds `words`. */
void test_assert_refused(const char *path, const DupReadOptions *options, DupErrorCode code,
                         const char *words);

/* The text from the data offset on, read `step` bytes at a time. */
GString *test_read_rows(DupInput *input, gsize step, GError **error);

/* Cancels from a thread, which the caller joins. */
GThread *test_cancel_soon(GCancellable *cancellable);
