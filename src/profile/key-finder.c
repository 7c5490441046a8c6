/* Tries every pair and triple of some promising columns on some of the sample's distinct rows. */
#include "profile/key-finder.h"

#include "profile/sketch.h"
#include "profile/spelling.h"

/* Keys are mostly on the left. Beyond these, the columns with the most values take the other seats.
 */
#define LEFT_SEATS 10
#define SEATS 16

/* Rows are taken in runs, since those that share part of a key tend to be neighbours. */
#define MAX_ROWS 16384
#define RUN 64
#define SLOTS (2 * MAX_ROWS)

#define MAX_REPEAT_SHARE 0.2
#define MAX_USES 2

typedef struct {
    guint column;
    guint64 distinct;
    guint repeats;
    guint32 codes[MAX_ROWS];
} Seat;

struct DupKeyFinder {
    const DupSample *sample;
    guint64 row_repeats;
    double least_room;
    guint row_count;
    guint32 rows[MAX_ROWS];
    guint seat_count;
    Seat seats[SEATS];
    guint64 slots[SLOTS];
};

DupKeyFinder *dup_key_finder_new(const DupSample *sample)
{
    g_autoptr(DupCodes) rows = dup_sample_encode(sample, DUP_WHOLE_ROW);
    DupKeyFinder *finder = rows ? g_try_new0(DupKeyFinder, 1) : NULL;
    if (!finder)
        return NULL;
    finder->sample = sample;
    finder->row_repeats = dup_sample_rows(sample) - rows->distinct;
    finder->row_count = MIN(rows->distinct, MAX_ROWS);
    guint gap = (rows->distinct - finder->row_count) / (MAX_ROWS / RUN);
    for (guint i = 0; i < finder->row_count; i++)
        finder->rows[i] = rows->first_rows[1 + i + i / RUN * gap];
    return finder;
}

void dup_key_finder_free(DupKeyFinder *finder)
{
    g_free(finder);
}

guint64 dup_key_finder_row_repeats(const DupKeyFinder *finder)
{
    return finder->row_repeats;
}

/* Amounts and coordinates tell rows apart, but nobody identifies a row by them. */
static gboolean is_measurement(const DupKeyFinder *finder, guint column, const DupCodes *codes)
{
    guint tried = MIN(codes->distinct, 100), decimals = 0;
    for (guint i = 0; i < tried; i++) {
        guint code = 1 + i * (codes->distinct / tried);
        DupText value = dup_sample_value(finder->sample, codes->first_rows[code], column);
        DupSpelling spelling;
        dup_spellings_read(&value, 1, &spelling);
        decimals += spelling.type == DUP_VALUES_DECIMAL ||
                    (spelling.type == DUP_VALUES_INTEGER && spelling.number.decimal_mark == '.');
    }
    return decimals * 10 > tried;
}

void dup_key_finder_add_column(DupKeyFinder *finder, guint column, const DupCodes *codes,
                               guint64 distinct)
{
    if (codes->distinct < 2 || codes->counts[0] * (gsize)2 > dup_sample_rows(finder->sample) ||
        is_measurement(finder, column, codes))
        return;
    if (finder->seat_count == SEATS) {
        Seat *weakest = &finder->seats[LEFT_SEATS], *end = &finder->seats[SEATS];
        for (Seat *seat = weakest; seat < end; seat++)
            weakest = seat->distinct <= weakest->distinct ? seat : weakest;
        if (distinct <= weakest->distinct)
            return;
        memmove(weakest, weakest + 1, (gsize)(end - weakest - 1) * sizeof *weakest);
        finder->seat_count--;
    }
    Seat *seat = &finder->seats[finder->seat_count++];
    seat->column = column;
    seat->distinct = distinct + (codes->counts[0] > 0);
    for (guint i = 0; i < finder->row_count; i++)
        seat->codes[i] = codes->codes[finder->rows[i]];
}

/* The repeats under three seats, of which some may be the same. Past `most` it gives G_MAXUINT. */
static guint count_repeats(DupKeyFinder *finder, const Seat *a, const Seat *b, const Seat *c,
                           guint most)
{
    double room = (double)a->distinct * (b == a ? 1 : b->distinct) * (c == b ? 1 : c->distinct);
    if (room < finder->least_room)
        return G_MAXUINT;
    memset(finder->slots, 0, sizeof finder->slots);
    guint repeats = 0;
    for (guint i = 0; i < finder->row_count && repeats <= most; i++) {
        guint64 key = ((guint64)a->codes[i] << 42 ^ (guint64)b->codes[i] << 21 ^ c->codes[i]) + 1;
        guint at = dup_sketch_mix(key) % SLOTS;
        while (finder->slots[at] && finder->slots[at] != key)
            at = (at + 1) % SLOTS;
        repeats += finder->slots[at] != 0;
        finder->slots[at] = key;
    }
    return repeats <= most ? repeats : G_MAXUINT;
}

/* Lists a combination if it cuts `fewest`, the fewest repeats of any part of it, by a third.
 * Returns its repeats if so, and otherwise `fewest`. */
static guint try_combination(DupKeyFinder *finder, const Seat *a, const Seat *b, const Seat *c,
                             guint fewest, GArray *keys)
{
    if (fewest == 0)
        return 0;
    guint most = MIN(fewest / 3 * 2, (guint)(finder->row_count * MAX_REPEAT_SHARE));
    guint repeats = count_repeats(finder, a, b, c, most);
    if (repeats == G_MAXUINT)
        return fewest;
    DupSuggestedKey key = {{a->column, b->column, c == b ? 0 : c->column}, c == b ? 2 : 3, repeats};
    g_array_append_val(keys, key);
    return repeats;
}

GArray *dup_key_finder_combine(DupKeyFinder *finder, guint64 distinct_rows)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(DupSuggestedKey));
    Seat *seats = finder->seats;
    finder->least_room = (double)distinct_rows * (1 - MAX_REPEAT_SHARE);
    guint count = finder->seat_count, pairs[SEATS][SEATS] = {0};
    for (Seat *seat = seats; seat < seats + count; seat++)
        seat->repeats = count_repeats(finder, seat, seat, seat, finder->row_count);
    for (guint a = 0; a < count; a++) {
        for (guint b = a + 1; b < count; b++)
            pairs[a][b] = try_combination(finder, &seats[a], &seats[b], &seats[b],
                                          MIN(seats[a].repeats, seats[b].repeats), keys);
    }
    for (guint a = 0; a < count; a++) {
        for (guint b = a + 1; b < count; b++) {
            for (guint c = b + 1; c < count; c++) {
                guint fewest = MIN(pairs[a][c], pairs[b][c]);
                try_combination(finder, &seats[a], &seats[b], &seats[c], MIN(fewest, pairs[a][b]),
                                keys);
            }
        }
    }
    dup_keys_rank(keys, finder->row_count, 0, DUP_MAX_COMBINATIONS);
    return keys;
}

typedef struct {
    guint64 rows;
    guint64 row_repeats;
} Table;

static double repeat_share(const DupSuggestedKey *key, const Table *table)
{
    guint64 repeats = key->repeats - MIN(key->repeats, table->row_repeats);
    return repeats > 0 ? (double)repeats / (double)(table->rows - table->row_repeats) : 0;
}

/* One more column weighs as much as an eighth of the rows repeating; being to the right, a little.
 */
static double cost_of(const DupSuggestedKey *key, const Table *table)
{
    double cost = key->column_count + 8 * repeat_share(key, table);
    for (guint i = 0; i < key->column_count; i++)
        cost += 0.4 * key->columns[i] / (key->columns[i] + 10.0);
    return cost;
}

static int compare_keys(gconstpointer a, gconstpointer b, gpointer table)
{
    double left = cost_of(a, table), right = cost_of(b, table);
    return (left > right) - (left < right);
}

/* Whether it would be just one more of a kind that the first `count` keys show. */
static gboolean is_more_of_the_same(const DupSuggestedKey *key, const DupSuggestedKey *chosen,
                                    guint count)
{
    guint singles = 0, uses[DUP_MAX_KEY_COLUMNS] = {0};
    for (const DupSuggestedKey *other = chosen; other < chosen + count; other++) {
        singles += other->column_count == 1;
        for (guint i = 0; i < key->column_count; i++) {
            for (guint j = 0; j < other->column_count; j++) {
                if (key->columns[i] == other->columns[j] && ++uses[i] == MAX_USES)
                    return TRUE;
            }
        }
    }
    return key->column_count == 1 && singles == 4;
}

void dup_keys_rank(GArray *keys, guint64 rows, guint64 row_repeats, guint limit)
{
    Table table = {rows, row_repeats};
    g_array_sort_with_data(keys, compare_keys, &table);
    DupSuggestedKey *all = (DupSuggestedKey *)(void *)keys->data;
    guint count = 0;
    for (guint i = 0; i < keys->len && count < limit; i++) {
        if (repeat_share(&all[i], &table) <= MAX_REPEAT_SHARE &&
            !is_more_of_the_same(&all[i], all, count))
            all[count++] = all[i];
    }
    g_array_set_size(keys, count);
}
