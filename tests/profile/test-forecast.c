/* Forecasts against what a check then finds. */
#include "profile/forecast.h"
#include "profile/profiling.h"

#include <math.h>

static DupForecast compare_with_check(DupInput *input, const char *const *arguments, double margin)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupSettings) settings = dup_settings_from_args(arguments, &error);
    DupForecast forecast;
    dup_forecast_run(input, settings, NULL, &forecast, &error);
    g_assert_no_error(error);
    g_autoptr(DupSummary) summary =
        dup_check_run(&(DupCheck){.input = input, .settings = settings}, &error);
    g_assert_no_error(error);
    g_assert_cmpfloat(fabs((double)forecast.rows / summary->rows - 1), <=, margin);
    g_assert_cmpfloat(fabs((double)forecast.distinct_keys / summary->distinct_keys - 1), <=,
                      margin);
    g_assert_cmpfloat(fabs((double)forecast.key_bytes / summary->key_bytes - 1), <=, margin);
    return forecast;
}

static void test_small_table_is_exact(void)
{
    g_autoptr(DupInput) input = test_open_text("id,site\na,x\nA,x\na,y\n a,x\n");
    const char *const whole[] = {NULL}, *const ruled[] = {"--key=id", "--partition=site",
                                                          "--ignore=case", NULL};
    g_assert_cmpuint(compare_with_check(input, whole, 0).distinct_keys, ==, 3);
    g_assert_cmpuint(compare_with_check(input, ruled, 0).distinct_keys, ==, 2);
    g_assert_true(compare_with_check(input, whole, 0).exact);
}

/* A steady tenth of repeats, keys drawn from a stock that runs low, and a handful of keys. */
static void test_large_table(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(GString) text = g_string_new("steady,stock,few\n");
    for (int i = 0; i < 2000000; i++)
        g_string_append_printf(text, "%07d,%06d,%d\n", i - (i % 10 == 9),
                               g_rand_int_range(random, 0, 700000), i % 7);
    g_autoptr(DupInput) input = test_open_text(text->str);
    const char *const keys[] = {"--key=steady", "--key=stock", "--key=few"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_false(compare_with_check(input, (const char *[]){keys[i], NULL}, 0.05).exact);
}

static void test_unknown_column(void)
{
    g_autoptr(DupInput) input = test_open_text("id,site\na,x\n");
    g_autoptr(DupSettings) settings =
        dup_settings_from_args((const char *[]){"--partition=nowhere", NULL}, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(dup_forecast_run(input, settings, NULL, &(DupForecast){0}, &error));
    g_assert_error(error, DUP_ERROR, DUP_ERROR_COLUMN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/forecast/small-table-is-exact", test_small_table_is_exact);
    g_test_add_func("/forecast/large-table", test_large_table);
    g_test_add_func("/forecast/unknown-column", test_unknown_column);
    return g_test_run();
}
