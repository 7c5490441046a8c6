/* Writes a benchmark table to standard output. Every cell follows from its row's identity, and a
 * repeat takes the identity of an earlier row chosen at random, so it repeats under every key. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *shape_name;
static char *oddity;
static gint64 rows = 10000;
static double repeat_percent = 10;
static int key_length = 11;
static int columns = 200;
static int partitions = 50;
static int seed = 1;

static const GOptionEntry entries[] = {
    {"shape", 0, 0, G_OPTION_ARG_STRING, &shape_name, "orders, quoted, prose, wide or narrow",
     "NAME"},
    {"rows", 0, 0, G_OPTION_ARG_INT64, &rows, "How many rows", "N"},
    {"repeats", 0, 0, G_OPTION_ARG_DOUBLE, &repeat_percent, "The share that repeat", "PERCENT"},
    {"key-length", 0, 0, G_OPTION_ARG_INT, &key_length, "Bytes in the id, at least 8", "N"},
    {"columns", 0, 0, G_OPTION_ARG_INT, &columns, "For the wide shape", "N"},
    {"partitions", 0, 0, G_OPTION_ARG_INT, &partitions, "Values in the region column", "N"},
    {"oddity", 0, 0, G_OPTION_ARG_STRING, &oddity, "For orders: cjk, accents, spaced or stray",
     "NAME"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Another seed gives another table", "N"},
    {NULL},
};

static const char *const words[] = {"steel",  "brass", "oak",   "linen",  "glass", "copper",
                                    "hinge",  "panel", "valve", "lamp",   "crate", "cable",
                                    "handle", "frame", "shelf", "bracket"};

static guint64 next_random(guint64 *state)
{
    guint64 x = *state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static char *put_digits(char *to, guint64 number, int count)
{
    for (int i = count - 1; i >= 0; i--, number /= 10)
        to[i] = (char)('0' + number % 10);
    return to + count;
}

static char *put_words(char *to, guint64 *state, int count)
{
    for (int i = 0; i < count; i++)
        to = stpcpy(stpcpy(to, i ? " " : ""), words[next_random(state) % G_N_ELEMENTS(words)]);
    return to;
}

/* Multiplying by an odd number shuffles the identities without making two of them equal. */
static char *put_id(char *to, guint64 identity, guint64 *state)
{
    guint64 shuffled = (identity + (guint64)seed) * 0x2545f4914f6cdd1d;
    for (int i = 0; i < 8; i++, shuffled >>= 5)
        *to++ = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"[shuffled & 31];
    for (int left = key_length - 8; left > 0; left -= 16)
        to = put_digits(to, next_random(state), MIN(left, 16));
    return to;
}

static gboolean is_odd(const char *name)
{
    return oddity && g_str_equal(oddity, name);
}

static char *put_order_cells(char *to, guint64 identity, guint64 *state, const char *comma)
{
    to = stpcpy(to, is_odd("cjk") ? "東京都" : is_odd("accents") ? "Évêché" : "");
    to = stpcpy(put_id(to, identity, state), comma);
    to = stpcpy(put_digits(stpcpy(to, "C"), next_random(state), 7), comma);
    to = put_digits(put_words(to, state, 1), next_random(state), 6);
    to = stpcpy(stpcpy(to, "@example.org"), comma);
    to = put_digits(stpcpy(to, "R"), next_random(state) % partitions, partitions > 1000 ? 7 : 3);
    to = put_digits(stpcpy(stpcpy(to, comma), "2026-0"), next_random(state) % 9 + 1, 1);
    to = stpcpy(put_digits(stpcpy(to, "-"), next_random(state) % 28 + 1, 2), comma);
    to = put_digits(to, next_random(state), (int)(next_random(state) % 4) + 1);
    to = stpcpy(put_digits(stpcpy(to, "."), next_random(state), 2), comma);
    to = stpcpy(to, is_odd("stray") ? "3\" " : "");
    return put_words(to, state, 3 + (int)(next_random(state) % 2));
}

static char *put_order(char *to, guint64 identity, guint64 *state)
{
    return stpcpy(put_order_cells(to, identity, state, is_odd("spaced") ? ", " : ","), "\n");
}

/* A last cell of three lines, with a delimiter and doubled quotes. */
static char *put_comment(char *to, guint64 *state, int length)
{
    to = stpcpy(to, "\",\"");
    to = stpcpy(put_words(to, state, length + (int)(next_random(state) % 12)), ",\r\nthe \"\"");
    to = stpcpy(put_words(to, state, 2), "\"\" one\r\n");
    return stpcpy(put_words(to, state, length + (int)(next_random(state) % 12)), "\"\r\n");
}

static char *put_quoted(char *to, guint64 identity, guint64 *state)
{
    return put_comment(put_order_cells(stpcpy(to, "\""), identity, state, "\",\""), state, 5);
}

static char *put_prose(char *to, guint64 identity, guint64 *state)
{
    return put_comment(put_id(stpcpy(to, "\""), identity, state), state, 12);
}

static char *put_wide(char *to, guint64 identity, guint64 *state)
{
    for (int column = 0; column < columns; column++) {
        guint64 random = next_random(state);
        to = column == columns * 3 / 4 ? put_id(to, identity, state)
                                       : put_digits(to, random >> 8, 3 + (int)(random % 15) / 3);
        *to++ = column + 1 < columns ? ',' : '\n';
    }
    return to;
}

static char *put_narrow(char *to, guint64 identity, guint64 *state)
{
    to = stpcpy(put_id(to, identity, state), ",");
    return stpcpy(put_digits(to, next_random(state), 5 + (int)(next_random(state) % 3)), "\n");
}

typedef struct {
    const char *name;
    const char *header; /* NULL for numbered columns */
    char *(*put_row)(char *to, guint64 identity, guint64 *state);
} Shape;

static const Shape shapes[] = {
    {"orders", "id,customer,email,region,date,amount,item\n", put_order},
    {"quoted",
     "\"id\",\"customer\",\"email\",\"region\",\"date\",\"amount\",\"item\",\"comment\"\r\n",
     put_quoted},
    {"prose", "\"id\",\"comment\"\r\n", put_prose},
    {"wide", NULL, put_wide},
    {"narrow", "id,amount\n", put_narrow},
};

static void write_header(const Shape *shape)
{
    for (int column = 0; !shape->header && column < columns; column++) {
        g_autofree char *name = g_strdup_printf("c%d", column + 1);
        printf("%s%c", column == columns * 3 / 4 ? "id" : name, column + 1 < columns ? ',' : '\n');
    }
    printf("%s", shape->header ? shape->header : "");
}

static gboolean write_rows(const Shape *shape)
{
    const gsize batch = 1 << 20;
    g_autofree char *buffer = g_malloc(batch + key_length + (gsize)columns * 8 + 1024);
    char *to = buffer;
    guint64 chooser = seed;
    guint64 identities = 0;
    for (gint64 row = 0; row < rows; row++) {
        gboolean repeats =
            row > 0 && (double)(next_random(&chooser) % 10000) < repeat_percent * 100;
        guint64 identity = repeats ? next_random(&chooser) % identities : identities++;
        guint64 state = identity * 0xd1342543de82ef95 + seed;
        to = shape->put_row(to, identity, &state);
        gsize size = (gsize)(to - buffer);
        if (size < batch && row + 1 < rows)
            continue;
        if (fwrite(buffer, 1, size, stdout) != size)
            return FALSE;
        to = buffer;
    }
    return fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new("> TABLE.csv");
    g_option_context_add_main_entries(context, entries, NULL);
    gboolean valid = g_option_context_parse(context, &argc, &argv, NULL) && key_length >= 8 &&
                     columns > 0 && partitions > 0;
    for (gsize i = 0; valid && i < G_N_ELEMENTS(shapes); i++) {
        if (g_strcmp0(shape_name, shapes[i].name) != 0)
            continue;
        write_header(&shapes[i]);
        return write_rows(&shapes[i]) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_printerr("%s", help);
    return EXIT_FAILURE;
}
