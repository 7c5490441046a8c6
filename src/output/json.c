/* JSON values as text. */
#include "output/json.h"

#include "output/writer.h"

#include <math.h>

void dup_json_add_count(GString *json, const char *before, guint64 number)
{
    char digits[DUP_MAX_DIGITS];
    g_string_append(json, before);
    g_string_append_len(json, digits, dup_put_digits(digits, number) - digits);
}

void dup_json_add_real(GString *json, const char *before, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(json, before);
    g_string_append(json,
                    isfinite(number) ? g_ascii_formatd(text, sizeof text, "%.9g", number) : "null");
}

void dup_json_add_string(GString *json, const char *before, const char *text)
{
    g_string_append(json, before);
    g_string_append_c(json, '"');
    for (const guchar *at = (const guchar *)text; *at; at++) {
        gboolean is_upper_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        at += is_upper_control;
        if (*at == '"' || *at == '\\')
            g_string_append_c(json, '\\');
        if (is_upper_control || g_ascii_iscntrl(*at))
            g_string_append_printf(json, "\\u%04x", *at);
        else
            g_string_append_c(json, (char)*at);
    }
    g_string_append_c(json, '"');
}

void dup_json_add_strings(GString *json, const char *before, char *const *texts, guint count)
{
    g_string_append(json, before);
    g_string_append_c(json, '[');
    for (guint i = 0; i < count; i++)
        dup_json_add_string(json, i > 0 ? ", " : "", texts[i]);
    g_string_append_c(json, ']');
}
