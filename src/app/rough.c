#include "app/rough.h"

#include <math.h>

static guint64 round_to_two_digits(double number)
{
    double unit = number < 100 ? 1 : pow(10, floor(log10(number)) - 1);
    return (guint64)(round(number / unit) * unit);
}

DupFigure dup_rough_count(double count)
{
    return dup_format_count(round_to_two_digits(count));
}

/* GLib always writes one decimal. */
DupFigure dup_rough_size(double bytes)
{
    DupFigure figure = dup_format_size(round_to_two_digits(bytes));
    g_autoptr(GRegex) zero = g_regex_new("(?<=\\d)[.,]0(?!\\d)", 0, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(zero, figure.text, -1, 0, "", 0, NULL);
    g_strlcpy(figure.text, text, sizeof figure.text);
    return figure;
}
