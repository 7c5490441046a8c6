/* Nothing here depends on the locale. printf() is slow, so the usual cases do without it. */
#include "input/number-text.h"

#include <math.h>
#include <string.h>

#define DAY_MILLISECONDS 86400000
#define LAST_DAY 2958465 /* 9999-12-31 */

/* GDate's numbers for the days that the two systems count from. */
#define JULIAN_1899_12_30 693594
#define JULIAN_1904_01_01 695056

/* Writes at least `width` digits. */
static char *put_digits(char *at, guint64 number, int width)
{
    int count = 1;
    for (guint64 rest = number / 10; rest > 0; rest /= 10)
        count++;
    count = MAX(count, width);
    for (int i = count - 1; i >= 0; i--, number /= 10)
        at[i] = (char)('0' + number % 10);
    return at + count;
}

static char *put_part(char *at, char separator, guint64 number, int width)
{
    *at = separator;
    return put_digits(at + 1, number, width);
}

/* For a value of up to 15 digits. Both sides of the division are exact, so it rounds just as
 * reading the text would. */
static gsize write_short_decimal(double value, char *text)
{
    double size = fabs(value);
    guint64 scale = 1;
    for (int places = 0; places <= 15 && size * (double)scale < 1e15; places++, scale *= 10) {
        guint64 digits = (guint64)llround(size * (double)scale);
        if ((double)digits / (double)scale != size)
            continue;
        char *at = text;
        if (value < 0)
            *at++ = '-';
        at = put_digits(at, digits / scale, 1);
        if (places > 0)
            at = put_part(at, '.', digits % scale, places);
        *at = '\0';
        return (gsize)(at - text);
    }
    return 0;
}

gsize dup_real_to_text(double value, char text[DUP_NUMBER_BYTES])
{
    gsize size = write_short_decimal(value, text);
    if (size > 0)
        return size;
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    gboolean may_be_short = fabs(value) < 0.1 || fabs(value) >= 1e15;
    for (gsize i = may_be_short ? 0 : 1; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, DUP_NUMBER_BYTES, formats[i], value);
        if (i == G_N_ELEMENTS(formats) - 1 || g_ascii_strtod(text, NULL) == value)
            break;
    }
    return strlen(text);
}

static char *put_time(char *at, guint64 milliseconds)
{
    guint64 seconds = milliseconds / 1000;
    at = put_digits(at, seconds / 3600, 2);
    at = put_part(at, ':', seconds / 60 % 60, 2);
    at = put_part(at, ':', seconds % 60, 2);
    return milliseconds % 1000 ? put_part(at, '.', milliseconds % 1000, 3) : at;
}

static char *put_date(char *at, guint day, gboolean from_1904)
{
    /* The 1900 system counts a 29 February that never was. */
    if (!from_1904 && day == 60)
        return g_stpcpy(at, "1900-02-29");
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date,
                      day + (from_1904 ? JULIAN_1904_01_01 : JULIAN_1899_12_30 + (day < 60)));
    at = put_digits(at, g_date_get_year(&date), 4);
    at = put_part(at, '-', g_date_get_month(&date), 2);
    return put_part(at, '-', g_date_get_day(&date), 2);
}

gsize dup_days_to_text(double days, DupNumberKind kind, gboolean from_1904,
                       char text[DUP_NUMBER_BYTES])
{
    if (!(days >= 0 && days < LAST_DAY + 1))
        return 0;
    guint64 milliseconds = (guint64)llround(days * DAY_MILLISECONDS);
    guint day = (guint)(milliseconds / DAY_MILLISECONDS);
    char *at = text;
    if (kind == DUP_NUMBER_DURATION || (day == 0 && (kind == DUP_NUMBER_TIME || !from_1904))) {
        at = put_time(at, milliseconds);
    } else {
        at = put_date(at, day, from_1904);
        if (kind != DUP_NUMBER_DATE || milliseconds % DAY_MILLISECONDS != 0) {
            *at = 'T';
            at = put_time(at + 1, milliseconds % DAY_MILLISECONDS);
        }
    }
    *at = '\0';
    return (gsize)(at - text);
}
