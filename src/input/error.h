/* Errors that users see. Each message is translated and names the cause and the mend; the code
 * lets the window offer that mend as a button. Cancelling gives G_IO_ERROR_CANCELLED. */
#pragma once

#include "core/scanner.h"

#include <gio/gio.h>

#define DUP_ERROR (dup_error_quark())
GQuark dup_error_quark(void);

typedef enum {
    DUP_ERROR_READ,
    DUP_ERROR_EMPTY,
    DUP_ERROR_NOT_A_TABLE,
    DUP_ERROR_DAMAGED,
    DUP_ERROR_ENCODING,
    DUP_ERROR_TABLE,   /* mend: choose a sheet or table */
    DUP_ERROR_QUOTE,   /* mend: read quotes as plain characters */
    DUP_ERROR_CHANGED, /* mend: open the file again */
    DUP_ERROR_COLUMN,
    DUP_ERROR_SETTING,
    DUP_ERROR_LIMIT,
    DUP_ERROR_MEMORY,
    DUP_ERROR_TEMPORARY,
    DUP_ERROR_WRITE,
} DupErrorCode;

/* These set the error and return FALSE. */
gboolean dup_fail(GError **error, DupErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean dup_fail_memory(GError **error);
gboolean dup_fail_scan(GError **error, DupScanStatus status, guint64 line);

/* Appends a sentence to a list, which may be NULL at first. */
void dup_add_warning(GStrv *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Names as a list for a message, cut short if there are very many. */
char *dup_quote_names(const char *const *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DupBuffer, dup_buffer_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DupScan, dup_scan_clear)
