/* The type that a column is given, and the mixed spellings that are found in it. */
#include "profile/profiling.h"
#include "profile/wording.h"

static const struct {
    const char *values; /* between bars */
    const char *type;
    const char *mixed;
} cases[] = {
    {"| |", "empty", ""},
    {"1|22|-333|+4|0|123456789012345678901234", "integer", ""},
    {"1.5|2|-.25|1e-05|3.125", "decimal", ""},
    {"1,5|2|1234,25|1,234", "decimal", ""},
    {"1,234|12,345,678|999", "integer", ""},
    {"1.234,50|12,00|3.000,25", "decimal", ""},
    {"$1.50|-$2.00|$-3.25", "decimal", ""},
    {"5 €|1 200 €", "integer", ""},
    {"12%|7.5%", "decimal", ""},
    {"01234|12345|00501", "integer", ""},
    {"0301234|04412345678|5551234", "integer", ""},
    {"2024-01-05|2024-12-31", "date", ""},
    {"1/5/2024|12/31/2024|11/11/2024", "date", ""},
    {"05.01.24|31.12.24", "date", ""},
    {"5 May 2024|17 September 2024", "date", ""},
    {"Jan 5, 2024|May 17, 2024|Sept. 3, 2024", "date", ""},
    {"2024-01-05T10:00:00Z|2024-01-05T10:00:00.25+01:00", "date-time", ""},
    {"1/5/2024 9:30 AM|1/6/2024 11:00 pm", "date-time", ""},
    {"9:30|23:59", "time", ""},
    {"true|FALSE|Yes|no", "boolean", ""},
    {"3E2|4E5", "text", ""},
    {"1.2.10|10.1.12", "text", ""},
    {"10.0.0.1|192.168.1.1", "text", ""},
    {"2024-13-45|555-12-3456", "text", ""},
    {"Mayfair 5, 2024|Marx 1, 2020", "text", ""},
    {"NA|NULL|none|1.|-|.", "text", ""},
    {"1|2|three", "text", ""},

    {"2024-01-05|05/01/2024|2024-01-06", "date", "2024-01-05=2 05/01/2024=1"},
    {"25/12/2024|12/25/2024|11/11/2024", "date", "25/12/2024=1 12/25/2024=1"},
    {"1/5/2024|01/05/2024|12/11/2024", "date", "1/5/2024=1 01/05/2024=1"},
    {"25/12/24|25/12/2024", "date", "25/12/24=1 25/12/2024=1"},
    {"5 Jan 2024|5 January 2024", "date", "5 Jan 2024=1 5 January 2024=1"},
    {"2024-01-05|2024-01-05 00:00:00", "date-time", "2024-01-05=1 2024-01-05 00:00:00=1"},
    {"2024-01-05|45296|20240105|45297", "date", "45296=2 2024-01-05=1 20240105=1"},
    {"9:30|09:30:00", "time", "9:30=1 09:30:00=1"},
    {"1.5|1,5|2.5", "decimal", "1.5=2 1,5=1"},
    {"1,234|1234|12", "integer", "1,234=1 1234=1"},
    {"5|5.0|6.0", "decimal", "5.0=2 5=1"},
    {"1.5|1.50|1.25", "decimal", "1.50=2 1.5=1"},
    {"00501|501|12345", "integer", "00501=2 501=1"},
    {"$5|5", "integer", "$5=1 5=1"},
    {"123456789012|1.23457E+11", "decimal", "123456789012=1 1.23457E+11=1"},
    {"2024-01-05|1/5/2024|unknown", "text", "2024-01-05=1 1/5/2024=1"},
};

static DupProfile *profile_values(const char *values)
{
    g_auto(GStrv) cells = g_strsplit(values, "|", 0);
    g_autoptr(GString) text = g_string_new("value,other\n");
    for (char **cell = cells; *cell; cell++)
        g_string_append_printf(text, "\"%s\",x\n", *cell);
    return test_profile(text->str, (DupProfileJob){0});
}

static void test_cases(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DupProfile) profile = profile_values(cases[i].values);
        const char *type = dup_value_type_name(profile->columns[0].type);
        g_autofree char *mixed = test_spell_counts(profile->columns[0].spellings);
        if (!g_str_equal(type, cases[i].type) || !g_str_equal(mixed, cases[i].mixed))
            g_test_fail_printf("%s: %s [%s]", cases[i].values, type, mixed);
    }
}

static void test_a_few_strays(void)
{
    g_autoptr(GString) values = g_string_new("NA");
    for (int i = 0; i < 19; i++)
        g_string_append_printf(values, "|%d", i);
    g_autoptr(DupProfile) profile = profile_values(values->str);
    g_assert_cmpint(profile->columns[0].type, ==, DUP_VALUES_INTEGER);
    g_assert_cmpuint(profile->columns[0].other_type, ==, 1);
}

/* Spellings are counted in every row, not in a sample. */
static void test_one_stray_in_a_large_table(void)
{
    g_autoptr(GString) text = g_string_new("day\n");
    for (int i = 0; i < 50000; i++)
        g_string_append(text, i == 43210 ? "25/12/2024\n" : "2024-12-25\n");
    g_autoptr(DupProfile) profile = test_profile(text->str, (DupProfileJob){.exact_bytes = 4096});
    g_assert_true(profile->estimated);
    assert_counts(profile->columns[0].spellings, "2024-12-25=49999 25/12/2024=1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/spellings/cases", test_cases);
    g_test_add_func("/spellings/a-few-strays", test_a_few_strays);
    g_test_add_func("/spellings/one-stray-in-a-large-table", test_one_stray_in_a_large_table);
    return g_test_run();
}
