/* Settings as option words: what is accepted, what is refused, and the way back. */
#include "../output/expect.h"

#include "check/settings.h"
#include "input/error.h"

static DupSettings *parse(const char *const *args)
{
    g_autoptr(GError) error = NULL;
    DupSettings *settings = dup_settings_from_args(args, &error);
    g_assert_no_error(error);
    return settings;
}

static void test_round_trip(void)
{
    const char *const *args =
        WORDS("--key=a=b", "--key=", "--partition=site", "--mode=bloom", "--fp-rate=1e-09",
              "--expected-keys=18446744073709551615", "--confirm", "--ignore=case,leading-zeros",
              "--blank-keys=distinct", "--look-alikes", "--against=x.csv", "--against=y.csv",
              "--keep=last", "--rows=groups", "--annotate", "--max-repeats=0.5%", "--delimiter=tab",
              "--encoding=latin1", "--skip-lines=0", "--no-header", "--no-quotes", "--table=T",
              "--memory-limit=1536M", "--threads=3");
    DupSettings *settings = parse(args);
    g_autoptr(DupSettings) copy = dup_settings_copy(settings);
    dup_settings_free(settings);
    g_auto(GStrv) again = dup_settings_to_args(copy);
    g_assert_cmpstrv(again, args);
}

static void test_spellings(void)
{
    static const char *const pairs[][2] = {
        {"--fp-rate=0.1%", NULL},
        {"--fp-rate=1e-7%", "--fp-rate=1e-09"},
        {"--fp-rate=50 %", "--fp-rate=0.5"},
        {"--memory-limit=1.5GiB", "--memory-limit=1536M"},
        {"--memory-limit=4096mb", "--memory-limit=4G"},
        {"--memory-limit=40000001", "--memory-limit=40000001B"},
        {"--delimiter=\\t", "--delimiter=tab"},
        {"--delimiter=Semicolon", "--delimiter=;"},
        {"--ignore=spaces, Case", "--ignore=case,spaces"},
        {"--max-repeats=007", "--max-repeats=7"},
        {"--rows=ALL", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(DupSettings) settings = parse(WORDS("--mode=bloom", pairs[i][0]));
        g_auto(GStrv) args = dup_settings_to_args(settings);
        g_assert_cmpstr(args[1], ==, pairs[i][1]);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][4] = {
        {"rate", "--fp-rate=0.51"},
        {"rate", "--fp-rate=0,1%"},
        {"rate", "--fp-rate="},
        {"rate", "--fp-rate=-1%"},
        {"exact, bloom", "--mode=fast"},
        {"leading-zeros", "--ignore=case,,accents"},
        {"leading-zeros", "--ignore="},
        {"--expected-keys", "--expected-keys=0"},
        {"--expected-keys", "--expected-keys=18446744073709551616"},
        {"--skip-lines", "--skip-lines=-1"},
        {"256", "--threads=257"},
        {"--max-repeats", "--max-repeats=1.000"},
        {"--max-repeats", "--max-repeats=101%"},
        {"--max-repeats", "--max-repeats="},
        {"at least", "--memory-limit=256"},
        {"256M", "--memory-limit=infG"},
        {"256M", "--memory-limit=4Q"},
        {"delimiter", "--delimiter=\""},
        {"delimiter", "--delimiter=;;"},
        {"delimiter", "--delimiter="},
        {"--colour", "--colour=red"},
        {"--key", "--key"},
        {"not a setting", "key"},
        {"--ignore", "--verbatim", "--ignore=case"},
        {"--keep last", "--mode=bloom", "--no-confirm", "--keep=last"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(dup_settings_from_args(WORDS(cases[i][1], cases[i][2], cases[i][3]), &error));
        g_assert_error(error, DUP_ERROR, DUP_ERROR_SETTING);
        test_assert_holds(error->message, cases[i][0]);
    }
}

static void test_command(void)
{
    g_autoptr(DupSettings) plain = parse(WORDS("--key=order_id", "--fp-rate=0.2"));
    g_autofree char *line = dup_settings_to_command(plain, "data/june.csv");
    g_assert_cmpstr(line, ==, "dupflag check data/june.csv --key=order_id");

    g_autoptr(DupSettings) awkward =
        parse(WORDS("--key=it's \"$(id)\" `x`;\n*", "--key=", "--partition=~", "--delimiter=|"));
    g_autofree char *command = dup_settings_to_command(awkward, "-a b.csv");
    g_autofree char *script = g_strconcat("printf '<%s>' ", command, NULL);
    g_autofree char *printed = NULL;
    g_assert_true(g_spawn_sync(NULL, (GStrv)WORDS("/bin/sh", "-c", script), NULL, 0, NULL, NULL,
                               &printed, NULL, NULL, NULL));
    g_assert_cmpstr(printed, ==,
                    "<dupflag><check><./-a b.csv><--key=it's \"$(id)\" `x`;\n*><--key=>"
                    "<--partition=~><--delimiter=|>");
}

static void test_max_repeats(void)
{
    g_autoptr(DupSettings) none = dup_settings_new();
    g_autoptr(DupSettings) count = parse(WORDS("--max-repeats=0"));
    g_autoptr(DupSettings) share = parse(WORDS("--max-repeats=0.57%"));
    g_assert_false(dup_settings_exceeds_max_repeats(none, 10, 9));
    g_assert_false(dup_settings_exceeds_max_repeats(count, 10, 0));
    g_assert_true(dup_settings_exceeds_max_repeats(count, 10, 1));
    g_assert_false(dup_settings_exceeds_max_repeats(share, 10000, 57));
    g_assert_true(dup_settings_exceeds_max_repeats(share, 10000, 58));
    g_assert_false(dup_settings_exceeds_max_repeats(share, 0, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settings/round-trip", test_round_trip);
    g_test_add_func("/settings/spellings", test_spellings);
    g_test_add_func("/settings/refusals", test_refusals);
    g_test_add_func("/settings/command", test_command);
    g_test_add_func("/settings/max-repeats", test_max_repeats);
    return g_test_run();
}
