/* Tells numbers from text, and escapes what libxlsxwriter lets through. */
#include "output/workbook-cell.h"

#include <glib.h>

/* The General format turns anything longer into an exponent, or rounds it. */
#define LONGEST_NUMBER 11
#define LONGEST_TEXT 32767
#define ESCAPE_LENGTH 7

/* Excel counts in UTF-16. */
static bool is_too_long(DupText value)
{
    size_t units = 0;
    for (size_t i = 0; value.size > LONGEST_TEXT && i < value.size; i++) {
        guchar byte = (guchar)value.data[i];
        units += ((byte & 0xc0) != 0x80) + (byte >= 0xf0);
    }
    return units > LONGEST_TEXT;
}

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && *at >= '0' && *at <= '9')
        at++;
    return at;
}

static bool prints_back(DupText value)
{
    const char *end = value.data + value.size;
    const char *digits = value.data + (value.size > 0 && value.data[0] == '-');
    if (end - digits > LONGEST_NUMBER)
        return false;
    const char *point = skip_digits(digits, end);
    if (point == digits || (digits[0] == '0' && point > digits + 1))
        return false;
    if (point == end)
        return digits == value.data || digits[0] != '0';
    bool is_tiny = end - digits >= 6 && memcmp(digits, "0.0000", 6) == 0;
    return *point == '.' && point + 1 < end && skip_digits(point + 1, end) == end &&
           end[-1] != '0' && !is_tiny;
}

/* Spreadsheets read _xHHHH_ as one character. */
static bool looks_escaped(const char *at, const char *end)
{
    return end - at >= ESCAPE_LENGTH && at[0] == '_' && at[1] == 'x' && at[6] == '_' &&
           g_ascii_isxdigit(at[2]) && g_ascii_isxdigit(at[3]) && g_ascii_isxdigit(at[4]) &&
           g_ascii_isxdigit(at[5]);
}

/* A C string, in which NULs, the two characters that XML forbids, and text that only looks like an
 * escape are escaped. The library sees to the other control characters. */
static char *escape(DupBuffer *scratch, DupText value)
{
    char *to = dup_buffer_array(scratch, value.size + 1, ESCAPE_LENGTH);
    if (!to)
        return NULL;
    const char *end = value.data + value.size;
    for (const char *at = value.data; at < end;) {
        if (!*at || looks_escaped(at, end) || (*at == '\xef' && g_utf8_get_char(at) >= 0xfffe)) {
            to += g_snprintf(to, ESCAPE_LENGTH + 1, "_x%04X_", g_utf8_get_char(at));
            at = g_utf8_next_char(at);
        } else {
            *to++ = *at++;
        }
    }
    *to = '\0';
    return scratch->data;
}

lxw_error dup_workbook_put_text(DupCellCursor *cursor, DupText value)
{
    if (is_too_long(value))
        return LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED;
    char *text = escape(cursor->scratch, value);
    if (!text)
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    lxw_col_t column = cursor->column++;
    if (!g_str_has_prefix(text, "<r>") || !g_str_has_suffix(text, "</r>"))
        return worksheet_write_string(cursor->sheet, cursor->row, column, text, cursor->format);
    /* The library would take this for its own markup and copy it into the XML unescaped. */
    char first[] = "<";
    lxw_rich_string_tuple *runs[] = {&(lxw_rich_string_tuple){.string = first},
                                     &(lxw_rich_string_tuple){.string = text + 1}, NULL};
    return worksheet_write_rich_string(cursor->sheet, cursor->row, column, runs, cursor->format);
}

lxw_error dup_workbook_put_value(DupCellCursor *cursor, DupText value)
{
    if (!prints_back(value))
        return dup_workbook_put_text(cursor, value);
    char text[LONGEST_NUMBER + 2] = "";
    memcpy(text, value.data, value.size);
    return worksheet_write_number(cursor->sheet, cursor->row, cursor->column++,
                                  g_ascii_strtod(text, NULL), cursor->format);
}
