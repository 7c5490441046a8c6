#include "core/cell.h"
#include "core/keys.h"

#include <glib.h>

#define CASE (1 << DUP_RULE_CASE)
#define SPACES (1 << DUP_RULE_SPACES)
#define ACCENTS (1 << DUP_RULE_ACCENTS)
#define PUNCTUATION (1 << DUP_RULE_PUNCTUATION)
#define ZEROS (1 << DUP_RULE_LEADING_ZEROS)

static DupText text_of(const char *string)
{
    return (DupText){string, strlen(string)};
}

static void test_rules(void)
{
    static const struct {
        unsigned ignore;
        const char *value, *form;
    } cases[] = {
        {0, " \ta b\t ", "a b"},
        {0, "n\u0303", "ñ"},
        {0, "\u1112\u1161\u11ab", "한"},
        {0, "\u212b", "Å"},
        {0, "a\u00a0", "a\u00a0"},
        {0, "caf\xe9", "caf\xe9"},
        {CASE, "Straße É", "strasse é"},
        {CASE, "ΣΊΣΥΦΟΣ", "σίσυφοσ"},
        {CASE, "東京 A\U00010400", "東京 a\U00010428"},
        {CASE, "CAF\xc9", "caf\xc9"},
        {SPACES, "a b\u00a0c\u3000d\r\ne", "abcde"},
        {ACCENTS, "Ｐiña ﬁ İ", "Pina fi I"},
        {ACCENTS, "がっこう 한 कुल ≠", "がっこう 한 कुल ≠"},
        {PUNCTUATION, "«a-b.c’» +$ .", "abc +$"},
        {ZEROS, "000", "0"},
        {ZEROS, "0070", "70"},
        {ZEROS, "007a", "007a"},
        {ZEROS | PUNCTUATION | SPACES | ACCENTS, "(0０) 7-1", "71"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        DupMatcher *matcher = dup_matcher_new((DupMatching){.ignore = cases[i].ignore});
        /* The second round takes the short cuts that the first one learnt. */
        for (int round = 0; round < 2; round++) {
            bool tidied = false;
            DupText form = dup_matcher_apply(matcher, text_of(cases[i].value), &tidied);
            g_autofree char *string = g_strndup(form.data, form.size);
            g_assert_cmpstr(string, ==, cases[i].form);
            g_assert_cmpint(tidied, ==, !cases[i].ignore && strcmp(string, cases[i].value) != 0);
        }
        dup_matcher_free(matcher);
    }
}

/* GLib has its own Unicode tables, so it is an independent judge of the short cuts. */
static void test_normal_form_agrees_with_glib(void)
{
    static const gunichar characters[] = {'a',    'e',    0xe9,   0x301,  0x323,  0x1100, 0x1161,
                                          0x11a8, 0xac00, 0x304b, 0x3099, 0x6771, 0x212b, 0x958};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    DupMatcher *matcher = dup_matcher_new((DupMatching){0});
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) value = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 1, 5); left > 0; left--)
            g_string_append_unichar(
                value, characters[g_rand_int_range(random, 0, G_N_ELEMENTS(characters))]);
        g_autofree char *wanted = g_utf8_normalize(value->str, -1, G_NORMALIZE_NFC);
        bool tidied = false;
        DupText form = dup_matcher_apply(matcher, text_of(value->str), &tidied);
        g_assert_cmpmem(form.data, form.size, wanted, strlen(wanted));
    }
    dup_matcher_free(matcher);
}

static GString *random_value(GRand *random, const char *const *pieces, int count)
{
    GString *value = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, 6); left > 0; left--)
        g_string_append(value, pieces[g_rand_int_range(random, 0, count)]);
    return value;
}

/* No rule touches this character, and no table has it, so it sends a value through ICU. */
#define BEYOND_THE_TABLES "\U0001F600"

static void test_tables_agree_with_icu(void)
{
    static const char *const pieces[] = {"a",      "E",      " ", ".",  "É",     "ß",  "İ",
                                         "ǰ",      "ﬁ",      "´", "カ", "ﾞ",     "ㅏ", "\u1100",
                                         "\u0301", "\u00a0", "ŉ", "Ω",  "\u2126"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (unsigned ignore = 0; ignore < ZEROS; ignore++) {
        DupMatcher *matcher = dup_matcher_new((DupMatching){.ignore = ignore});
        for (int round = 0; round < 2000; round++) {
            g_autoptr(GString) value = random_value(random, pieces, G_N_ELEMENTS(pieces));
            bool tidied = false;
            g_string_append(value, "+");
            DupText form = dup_matcher_apply(matcher, text_of(value->str), &tidied);
            g_autofree char *by_tables = g_strndup(form.data, form.size);
            g_string_append(value, BEYOND_THE_TABLES);
            form = dup_matcher_apply(matcher, text_of(value->str), &tidied);
            g_autofree char *by_icu = g_strndup(form.data, form.size - strlen(BEYOND_THE_TABLES));
            g_assert_cmpstr(by_tables, ==, by_icu);
        }
        dup_matcher_free(matcher);
    }
}

static void test_plain_runs_agree_with_single_values(void)
{
    static const char *const pieces[] = {"0", "0", "7", "A", "Z", "[", "@", "-", " ", "\t", "z"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (unsigned ignore = 0; ignore < 1 << DUP_RULE_COUNT; ignore++) {
        DupMatcher *matcher = dup_matcher_new((DupMatching){.ignore = ignore});
        for (int round = 0; round < 300; round++) {
            char run[32 + DUP_PADDING] = "", out[sizeof run];
            g_autoptr(GString) wanted = g_string_new(NULL);
            for (int cell = 0; cell < 4; cell++) {
                g_autoptr(GString) value = random_value(random, pieces, G_N_ELEMENTS(pieces));
                bool tidied = false;
                DupText form = dup_matcher_apply(matcher, text_of(g_strstrip(value->str)), &tidied);
                g_string_append_printf(wanted, "%s%.*s", cell ? "," : "", (int)form.size,
                                       form.data);
                g_strlcat(run, cell ? "," : "", sizeof run);
                g_strlcat(run, value->str, sizeof run);
            }
            gsize size = dup_matcher_apply_plain(matcher, text_of(run), ',', out);
            g_assert_cmpmem(out, size, wanted->str, wanted->len);
        }
        dup_matcher_free(matcher);
    }
}

static void test_legacy_cells(void)
{
    DupCellReader *reader = dup_cell_reader_new((DupDialect){',', true}, "Shift_JIS");
    DupText value = dup_cell_read_lossless(reader, text_of("\"\x93\x8c\"\"\""));
    g_assert_cmpmem(value.data, value.size, "東\"", 4);
    value = dup_cell_read_lossless(reader, text_of("a\x93"));
    g_assert_cmpmem(value.data, value.size, "\377a\x93", 3);
    value = dup_cell_read(reader, text_of("a\x93"));
    g_assert_true(g_utf8_validate_len(value.data, value.size, NULL));
    dup_cell_reader_free(reader);
}

/* However a row is written, and whichever path it takes, its key is that of its values. */
static void test_keys_of_text_and_values(void)
{
    static const DupText values[] = {{"a,b", 3}, {"x", 1}, {"c\nd", 3},
                                     {"p", 1},   {"q", 1}, {"", 0}};
    static const char commas[128] = "\"a,b\", x ,\"c\nd\"\np,q,\n";
    static const char semicolons[128] = "a,b;\"x\";\"c\nd\";;\r\n \"p\" ;q";
    static const uint32_t columns[] = {0, 1, 2};
    DupKeyRecipe recipe = {columns, 3, DUP_NO_COLUMN, 3, true, {0}, ','};
    DupKeyMaker *from_values = dup_key_maker_new(&recipe);
    DupKeyMaker *from_text = dup_key_maker_new(&recipe);
    DupKeys wanted, keys;
    g_assert_true(dup_key_maker_from_values(from_values, values, 2, &wanted));
    DupScan scan = {0};
    for (int i = 0; i < 2; i++) {
        dup_scan(&scan, (DupDialect){",;"[i], true}, text_of(i ? semicolons : commas), true);
        g_assert_true(dup_key_maker_from_scan(from_text, &scan, "UTF-8", &keys));
        g_assert_cmpuint(keys.count, ==, 2);
        for (gsize row = 0; row < 2; row++)
            g_assert_cmpmem(keys.keys[row].data, keys.keys[row].size, wanted.keys[row].data,
                            wanted.keys[row].size);
    }
    dup_scan_clear(&scan);
    dup_key_maker_free(from_values);
    dup_key_maker_free(from_text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/matching/rules", test_rules);
    g_test_add_func("/matching/normal-form-agrees-with-glib", test_normal_form_agrees_with_glib);
    g_test_add_func("/matching/tables-agree-with-icu", test_tables_agree_with_icu);
    g_test_add_func("/matching/plain-runs", test_plain_runs_agree_with_single_values);
    g_test_add_func("/matching/legacy-cells", test_legacy_cells);
    g_test_add_func("/matching/keys-of-text-and-values", test_keys_of_text_and_values);
    return g_test_run();
}
