/* Formats figures with ICU, which groups digits even where the C library has no such locale. */
#include "config.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>
#include <unicode/unumberformatter.h>
#include <unicode/ustring.h>

#define LONGEST_NAME 200

typedef enum { COUNT, DECIMAL, SIGNIFICANT, SHARE, RATE, STYLE_COUNT } Style;

static UNumberFormatter *get_formatter(Style style)
{
    static const UChar *const skeletons[] = {
        [COUNT] = u"precision-integer",
        [DECIMAL] = u".0",
        [SIGNIFICANT] = u"@",
        [SHARE] = u"percent scale/100 .0",
        [RATE] = u"percent scale/100 @#",
    };
    static UNumberFormatter *formatters[STYLE_COUNT];
    if (g_once_init_enter(&formatters[style])) {
        g_autofree char *locale = g_strdup(setlocale(LC_NUMERIC, NULL));
        locale[strcspn(locale, ".@")] = '\0';
        UErrorCode status = U_ZERO_ERROR;
        g_once_init_leave(&formatters[style],
                          unumf_openForSkeletonAndLocale(
                              skeletons[style], -1, strlen(locale) > 1 ? locale : "en", &status));
    }
    return formatters[style];
}

static DupFigure format_number(Style style, double value)
{
    DupFigure figure = {""};
    UChar text[sizeof figure.text / 3];
    UErrorCode status = U_ZERO_ERROR;
    UFormattedNumber *number = unumf_openResult(&status);
    unumf_formatDouble(get_formatter(style), value, number, &status);
    int length = unumf_resultToString(number, text, G_N_ELEMENTS(text), &status);
    u_strToUTF8(figure.text, sizeof figure.text, NULL, text, length, &status);
    unumf_closeResult(number);
    return figure;
}

DupFigure dup_format_count(guint64 count)
{
    return format_number(COUNT, (double)count);
}

DupFigure dup_format_size(guint64 bytes)
{
    DupFigure figure;
    g_autofree char *size = g_format_size(bytes);
    g_strlcpy(figure.text, size, sizeof figure.text);
    return figure;
}

DupFigure dup_format_seconds(double seconds)
{
    DupFigure figure;
    if (seconds >= 120) {
        /* Translators: a number of minutes. */
        g_snprintf(figure.text, sizeof figure.text, _("%s min"),
                   format_number(COUNT, seconds / 60).text);
    } else {
        Style style = seconds >= 10 ? COUNT : seconds >= 0.1 ? DECIMAL : SIGNIFICANT;
        /* Translators: a number of seconds. */
        g_snprintf(figure.text, sizeof figure.text, _("%s s"),
                   format_number(style, MAX(seconds, 0.001)).text);
    }
    return figure;
}

DupFigure dup_format_share(guint64 part, guint64 whole)
{
    if (part == 0 || part >= whole)
        return format_number(RATE, part == 0 ? 0 : 1);
    double share = (double)part / (double)whole;
    if (share >= 0.001 && share <= 0.999)
        return format_number(SHARE, share);
    DupFigure figure;
    g_snprintf(figure.text, sizeof figure.text, "%c%s", share < 0.5 ? '<' : '>',
               format_number(SHARE, CLAMP(share, 0.001, 0.999)).text);
    return figure;
}

DupFigure dup_format_rate(double rate)
{
    return format_number(RATE, rate);
}

char *dup_format_name(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, LONGEST_NAME * 8UL));
    GString *name = g_string_new(NULL);
    const char *at = valid;
    for (guint length = 0; *at && length < LONGEST_NAME; at = g_utf8_next_char(at), length++) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character))
            character = ' ';
        else if (character < ' ')
            character += 0x2400; /* its picture */
        g_string_append_unichar(name, character);
    }
    if (*at)
        g_string_append(name, "…");
    return g_string_free(name, FALSE);
}
