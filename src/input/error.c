/* The error domain, and the wording of faults that the scanner finds. */
#include "config.h"

#include "input/error.h"

#include <glib/gi18n-lib.h>

GQuark dup_error_quark(void)
{
    return g_quark_from_static_string("dup-error-quark");
}

gboolean dup_fail(GError **error, DupErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(DUP_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean dup_fail_memory(GError **error)
{
    return dup_fail(error, DUP_ERROR_MEMORY,
                    _("There is not enough memory. Close other programs or set a lower memory "
                      "limit, then try again."));
}

gboolean dup_fail_scan(GError **error, DupScanStatus status, guint64 line)
{
    unsigned long long number = line; /* gettext cannot extract G_GUINT64_FORMAT */
    switch (status) {
    case DUP_SCAN_UNCLOSED_QUOTE:
        return dup_fail(error, DUP_ERROR_QUOTE,
                        _("The quote that opens a cell on line %llu is never closed. Close it, or "
                          "read quotes as plain characters (--no-quotes)."),
                        number);
    case DUP_SCAN_BROKEN_QUOTE:
        return dup_fail(error, DUP_ERROR_QUOTE,
                        _("The quote that opens a cell on line %llu is closed on a later line and "
                          "followed by more text, so rows may have run together. Mend that cell, "
                          "or read quotes as plain characters (--no-quotes)."),
                        number);
    case DUP_SCAN_ROW_TOO_LONG:
        return dup_fail(error, DUP_ERROR_QUOTE,
                        _("The row on line %llu is longer than the limit of %zu MiB. If a quote "
                          "there is never closed, close it, or read quotes as plain characters "
                          "(--no-quotes)."),
                        number, DUP_MAX_ROW_BYTES >> 20);
    case DUP_SCAN_TOO_MANY_COLUMNS:
        return dup_fail(error, DUP_ERROR_LIMIT,
                        _("The row on line %llu has more columns than the limit of %d. Check that "
                          "the separator is the right one (--delimiter)."),
                        number, DUP_MAX_COLUMNS);
    case DUP_SCAN_NO_MEMORY:
        return dup_fail_memory(error);
    case DUP_SCAN_OK:
        break;
    }
    g_return_val_if_reached(FALSE);
}

void dup_add_warning(GStrv *warnings, const char *format, ...)
{
    guint count = *warnings ? g_strv_length(*warnings) : 0;
    *warnings = g_renew(char *, *warnings, count + 2);
    va_list arguments;
    va_start(arguments, format);
    (*warnings)[count] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (*warnings)[count + 1] = NULL;
}

char *dup_quote_names(const char *const *names)
{
    enum { MOST_NAMES = 60, MOST_CHARACTERS = 80 };
    GString *list = g_string_new(NULL);
    for (guint i = 0; names[i]; i++) {
        if (i > 0)
            g_string_append(list, ", ");
        if (i == MOST_NAMES) {
            g_string_append(list, "…");
            break;
        }
        g_autofree char *name = g_utf8_make_valid(names[i], -1);
        gboolean is_long = g_utf8_strlen(name, -1) > MOST_CHARACTERS;
        if (is_long)
            *g_utf8_offset_to_pointer(name, MOST_CHARACTERS) = '\0';
        g_string_append_printf(list, "“%s%s”", name, is_long ? "…" : "");
    }
    return g_string_free(list, FALSE);
}
