/* Figures never claim "none" or "all" by rounding, and names are safe to show. */
#include "output/format.h"

static void test_figures(void)
{
    g_assert_cmpstr(dup_format_count(5000000001).text, ==, "5,000,000,001");
    g_assert_cmpstr(dup_format_share(0, 0).text, ==, "0%");
    g_assert_cmpstr(dup_format_share(1, 1000000).text, ==, "<0.1%");
    g_assert_cmpstr(dup_format_share(1040, 34032).text, ==, "3.1%");
    g_assert_cmpstr(dup_format_share(999999, 1000000).text, ==, ">99.9%");
    g_assert_cmpstr(dup_format_share(7, 7).text, ==, "100%");
    g_assert_cmpstr(dup_format_rate(0.00000234).text, ==, "0.00023%");
    g_assert_cmpstr(dup_format_seconds(0.0042).text, ==, "0.004 s");
    g_assert_cmpstr(dup_format_seconds(2.54).text, ==, "2.5 s");
    g_assert_cmpstr(dup_format_seconds(600).text, ==, "10 min");
}

static void test_names(void)
{
    g_autofree char *odd = dup_format_name("a\nb\x1b\xff");
    g_assert_cmpstr(odd, ==, "a b␛\uFFFD");
    g_autofree char *endless = g_strnfill(100000, 'x');
    g_autofree char *cut = dup_format_name(endless);
    g_assert_cmpint(g_utf8_strlen(cut, -1), ==, 201);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/format/figures", test_figures);
    g_test_add_func("/format/names", test_names);
    return g_test_run();
}
