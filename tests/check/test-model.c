/* Seeded random tables, written in every odd way, against a naive model of the check. */
#include "recorder.h"
#include "support/files.h"

#define COLUMNS 3

typedef struct {
    guint values[COLUMNS];
} Row;

typedef struct {
    guint key_columns; /* a bit for each; none is the whole row */
    gboolean partitioned, keeps_last, annotates, blanks_differ, confirms, has_earlier;
} Rules;

typedef struct {
    guint64 first, last, size;
} Group;

/* Value 0 is blank. No two are the same, but some would be if cell boundaries did not count. */
static char *value_of(guint number)
{
    static const char *const odd[] = {"",  "a",     "a,",    ",a",  "a\nb", "a\r\n,b",
                                      "é", "3\" x", "\"q\"", "a;b", "\n.",  "a b"};
    return number < G_N_ELEMENTS(odd) ? g_strdup(odd[number]) : g_strdup_printf("v%u", number);
}

static void write_cell(GString *text, GRand *random, guint number, char delimiter)
{
    g_autofree char *plain = value_of(number);
    g_autoptr(GString) value = g_string_new(plain);
    const char *blank = g_rand_int_range(random, 0, 8) ? "" : " ";
    if (g_rand_boolean(random))
        g_string_replace(value, "é", "e\u0301", 0);
    gboolean needs_quotes = strchr(plain, delimiter) || strchr(plain, '\n') || plain[0] == '"';
    if (!needs_quotes && g_rand_int_range(random, 0, 4)) {
        g_string_append_printf(text, "%s%s%s", blank, value->str, blank);
        return;
    }
    g_string_replace(value, "\"", "\"\"", 0);
    g_string_append_printf(text, "%s\"%s%s\"%s", blank, value->str, blank, blank);
}

static GArray *make_rows(GRand *random, guint count, guint variety)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (guint i = 0; i < count; i++) {
        /* The partition is never blank, so that no row is empty. */
        Row row = {{g_rand_int_range(random, 0, (int)variety), g_rand_int_range(random, 0, 4),
                    g_rand_int_range(random, 1, 5)}};
        g_array_append_val(rows, row);
    }
    return rows;
}

static char *write_table(const char *name, GRand *random, const GArray *rows, char delimiter)
{
    static const char *const line_ends[] = {"\n", "\n", "\r\n", "\r", "\n\n"};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "one%ctwo%cthree", delimiter, delimiter);
    for (guint i = 0; i < rows->len; i++) {
        g_string_append(text, line_ends[g_rand_int_range(random, 0, G_N_ELEMENTS(line_ends))]);
        for (guint column = 0; column < COLUMNS; column++) {
            if (column > 0)
                g_string_append_c(text, delimiter);
            write_cell(text, random, g_array_index(rows, Row, i).values[column], delimiter);
        }
    }
    g_string_append(text, g_rand_boolean(random) ? "\n" : "");
    return test_write(name, text->str, (gssize)text->len);
}

static gboolean is_blank(const Row *row, Rules rules)
{
    for (guint column = 0; column < COLUMNS; column++)
        if (row->values[column] && (!rules.key_columns || rules.key_columns >> column & 1))
            return FALSE;
    return TRUE;
}

static Group *group_of(GHashTable *groups, const Row *row, Rules rules, guint64 number)
{
    GString *key = g_string_new(NULL);
    guint columns = (rules.key_columns ? rules.key_columns : 7) | rules.partitioned << 2;
    for (guint column = 0; column < COLUMNS; column++)
        g_string_append_printf(key, "%u ", columns >> column & 1 ? row->values[column] : 0);
    if (rules.blanks_differ && is_blank(row, rules))
        g_string_append_printf(key, "row %" G_GUINT64_FORMAT, number);
    Group *group = g_hash_table_lookup(groups, key->str);
    if (!group) {
        group = g_memdup2(&(Group){.first = number}, sizeof *group);
        g_hash_table_insert(groups, g_strdup(key->str), group);
    }
    g_string_free(key, TRUE);
    return group;
}

static void compare_partitions(const DupSummary *summary, const GArray *rows,
                               const GArray *verdicts)
{
    DupPartition wanted[5] = {0};
    guint order[5];
    gsize count = 0;
    for (guint i = 0; i < rows->len; i++) {
        guint value = g_array_index(rows, Row, i).values[2];
        if (wanted[value].rows++ == 0)
            order[count++] = value;
        wanted[value].repeats += (g_array_index(verdicts, Verdict, i).marks & DUP_MARK_REPEAT) != 0;
    }
    g_assert_cmpuint(summary->partition_count, ==, count);
    for (gsize i = 0; i < count; i++) {
        g_autofree char *value = value_of(order[i]);
        g_assert_cmpstr(summary->partitions[i].value, ==, value);
        g_assert_cmpuint(summary->partitions[i].rows, ==, wanted[order[i]].rows);
        g_assert_cmpuint(summary->partitions[i].repeats, ==, wanted[order[i]].repeats);
    }
}

static void compare(const Recording *got, const GArray *earlier, const GArray *rows, Rules rules)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; rules.has_earlier && i < earlier->len; i++)
        group_of(groups, &g_array_index(earlier, Row, i), rules, 0);
    guint64 repeated_keys = 0;
    for (guint i = 0; i < rows->len; i++) {
        Group *group = group_of(groups, &g_array_index(rows, Row, i), rules, i + 1);
        group->last = i + 1;
        repeated_keys += ++group->size == (group->first ? 2 : 1);
    }

    g_assert_no_error(got->error);
    g_assert_cmpuint(got->verdicts->len, ==, rows->len);
    guint64 repeats = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        const Verdict *verdict = &g_array_index(got->verdicts, Verdict, i);
        const Group *group = group_of(groups, row, rules, i + 1);
        gboolean repeat = !group->first || i + 1 != (rules.keeps_last ? group->last : group->first);
        repeats += repeat;
        g_assert_cmpint((verdict->marks & DUP_MARK_REPEAT) != 0, ==, repeat);
        g_assert_cmpint((verdict->marks & DUP_MARK_BLANK) != 0, ==, is_blank(row, rules));
        if (got->sink.wants_first_rows || rules.annotates)
            g_assert_cmpuint(verdict->first_row, ==, group->first);
        if (rules.annotates) {
            g_assert_cmpuint(verdict->group_size, ==, group->size);
            g_assert_cmpint((verdict->marks & DUP_MARK_GROUPED) != 0, ==,
                            group->size > 1 || !group->first);
        }
    }
    g_assert_cmpuint(got->summary->rows, ==, rows->len);
    g_assert_cmpuint(got->summary->repeats, ==, repeats);
    g_assert_cmpuint(got->summary->groups, ==, repeated_keys);
    g_assert_cmpuint(got->summary->earlier_rows, ==, rules.has_earlier ? earlier->len : 0);
    if (rules.partitioned)
        compare_partitions(got->summary, rows, got->verdicts);
}

static char *options_for(Rules rules, guint threads, const char *earlier_path)
{
    GString *options = g_string_new(NULL);
    g_string_append_printf(options, "--delimiter=, --skip-lines=0 --threads=%u", threads);
    for (guint column = 0; column < COLUMNS; column++)
        if (rules.key_columns >> column & 1)
            g_string_append_printf(options, " --key=%u", column + 1);
    g_string_append(options, rules.partitioned ? " --partition=three" : "");
    g_string_append(options, rules.keeps_last ? " --keep=last" : "");
    g_string_append(options, rules.annotates ? " --annotate" : "");
    g_string_append(options, rules.blanks_differ ? " --blank-keys=distinct" : "");
    g_string_append(options, rules.confirms
                                 ? " --mode=bloom --confirm --fp-rate=0.5 --expected-keys=9000"
                                 : "");
    if (rules.has_earlier)
        g_string_append_printf(options, " --against=%s", earlier_path);
    return g_string_free(options, FALSE);
}

/* Returns whether it spilled. */
static gboolean try_table(guint seed, guint row_count, guint variety, DupCheck check)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) earlier = make_rows(random, row_count / (seed % 2 ? 8 : 2) + 20, variety);
    g_autoptr(GArray) rows = make_rows(random, row_count, variety);
    g_autofree char *earlier_path = write_table("earlier.csv", random, earlier, ",;"[seed % 2]);
    g_autofree char *path = write_table("table.csv", random, rows, ',');
    guint32 bits = g_rand_int(random);
    Rules rules = {.key_columns = (bits & 7) | (row_count > 1000 && bits & 7),
                   .partitioned = (bits >> 3 & 1) != 0,
                   .keeps_last = (bits >> 4 & 3) == 0,
                   .annotates = (bits >> 6 & 3) == 0,
                   .blanks_differ = (bits >> 8 & 3) == 0,
                   .confirms = (bits >> 10 & 3) == 0,
                   .has_earlier = (bits >> 12 & 3) == 0};
    g_autofree char *options = options_for(rules, (guint[]){1, 2, 3, 8}[seed % 4], earlier_path);
    g_test_message("seed %u: %s", seed, options);
    g_auto(Recording) got = record((Trial){.path = path,
                                           .options = options,
                                           .through_pipe = (bits >> 14 & 1) != 0,
                                           .wants_first_rows = (bits >> 15 & 1) != 0,
                                           .check = check});
    compare(&got, earlier, rows, rules);
    return got.summary->memory.spilled_bytes > 0;
}

/* Chunks of every size from one byte up put their edges at every offset. */
static void test_small_chunks(void)
{
    for (guint seed = 1; seed <= 160; seed++)
        try_table(seed, 60, 14, (DupCheck){.chunk_size = seed});
}

static void test_larger_tables(void)
{
    for (guint seed = 1000; seed < 1012; seed++)
        g_assert_false(try_table(seed, 8000, 3000, (DupCheck){.chunk_size = 4096}));
}

static void test_spilling(void)
{
    guint spilled = 0;
    for (guint seed = 2000; seed < 2024; seed++)
        spilled +=
            try_table(seed, 20000, 12000, (DupCheck){.chunk_size = 8192, .set_room = 240000});
    g_assert_cmpuint(spilled, >=, 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/model/small-chunks", test_small_chunks);
    g_test_add_func("/model/larger-tables", test_larger_tables);
    g_test_add_func("/model/spilling", test_spilling);
    return g_test_run();
}
