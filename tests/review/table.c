#include "table.h"

static const char *pick(GRand *random, const char *const *choices, gsize count)
{
    return choices[g_rand_int_range(random, 0, (gint32)count)];
}

static GStrv make_row(GRand *random, guint row_count)
{
    static const char *const sites[] = {"east", "East", "west", "Zürich", ""};
    static const char *const notes[] = {"plain",    "plain",      "plain",  "a,b",
                                        "3\" nail", "two\nlines", "Straße", "CAFÉ"};
    gint32 spread = g_rand_boolean(random) ? 8 : (gint32)row_count;
    gint32 number = g_rand_int_range(random, 0, spread);
    g_autofree char *key = number == 0 ? g_strdup("") : g_strdup_printf("k%d", number);
    gint32 shape = g_rand_int_range(random, 0, 40);

    g_autoptr(GStrvBuilder) row = g_strv_builder_new();
    g_strv_builder_add_many(row, key, pick(random, sites, G_N_ELEMENTS(sites)), NULL);
    if (shape != 0 || number == 0)
        g_strv_builder_add(row, pick(random, notes, G_N_ELEMENTS(notes)));
    if (shape == 1)
        g_strv_builder_add(row, "surplus");
    return g_strv_builder_end(row);
}

static void append_row(GString *text, GStrv row, GRand *random)
{
    for (guint i = 0; row[i]; i++) {
        gboolean quoted = strpbrk(row[i], "\",\n") || g_rand_int_range(random, 0, 4) == 0;
        g_autoptr(GString) cell = g_string_new(row[i]);
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append_printf(text, quoted ? "%s\"%s\"" : "%s%s", i > 0 ? "," : "", cell->str);
    }
    g_string_append(text, g_rand_boolean(random) ? "\n" : "\r\n");
    if (g_rand_int_range(random, 0, 30) == 0)
        g_string_append(text, ",,\n");
}

Table *table_new(const char *name, guint32 seed, guint row_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new("key,site,note\n");
    Table *table = g_new(Table, 1);
    table->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < row_count; i++) {
        g_ptr_array_add(table->rows, make_row(random, row_count));
        append_row(text, table->rows->pdata[i], random);
    }
    table->path = test_write(name, text->str, -1);
    return table;
}

void table_free(Table *table)
{
    g_free(table->path);
    g_ptr_array_unref(table->rows);
    g_free(table);
}

const char *table_value(const Table *table, guint64 row, guint column)
{
    GStrv values = table->rows->pdata[row];
    return column < g_strv_length(values) ? values[column] : "";
}

DupResult *table_check(const char *path, const char *options)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) arguments = g_strsplit(options, " ", -1);
    g_autoptr(DupSettings) settings = dup_settings_from_args((const char **)arguments, &error);
    g_assert_no_error(error);
    settings->threads = 3;
    g_autoptr(DupInput) input = dup_input_open(path, &settings->read, NULL, &error);
    g_assert_no_error(error);
    DupResult *result = dup_result_run(&(DupCheck){input, settings, .chunk_size = 20000}, &error);
    g_assert_no_error(error);
    return result;
}

guint64 *table_first_rows(const Table *table)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint64 *first_rows = g_new(guint64, table->rows->len);
    for (guint row = 0; row < table->rows->len; row++) {
        char *key = g_strjoin("|", table_value(table, row, 0), table_value(table, row, 1), NULL);
        const guint64 *first = g_hash_table_lookup(seen, key);
        first_rows[row] = first ? *first : row;
        g_hash_table_insert(seen, key, &first_rows[row]);
    }
    return first_rows;
}
