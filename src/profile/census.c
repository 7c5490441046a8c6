/* A column mixes spellings when its values differ in some respect that would keep two equal dates
 * or numbers from matching. A value that shows nothing in that respect counts for neither side. */
#include "profile/census.h"

#include "profile/sample.h"

typedef struct {
    DupCensusEntry *all;
    gsize count;
} Entries;

typedef enum { KIND_NUMBER, KIND_DATE, KIND_TIME, KIND_BOOLEAN, KIND_OTHER } Kind;

/* What the whole column shows. */
typedef struct {
    guint8 padded_digits;   /* the width that leading zeros fill, if there is just one */
    guint8 padded_decimals; /* the most, among numbers with a trailing zero */
    gboolean has_fractions;
} Habits;

static Entries entries_of(const DupCensus *census)
{
    return (Entries){(DupCensusEntry *)(void *)census->entries.data,
                     census->entries.size / sizeof(DupCensusEntry)};
}

static DupCensusEntry *find_or_add(DupCensus *census, DupSpelling spelling)
{
    Entries entries = entries_of(census);
    for (gsize i = 0; i < entries.count; i++) {
        if (entries.all[i].spelling.all == spelling.all)
            return &entries.all[i];
    }
    DupCensusEntry entry = {.spelling = spelling, .first_row = G_MAXUINT64};
    if (!dup_buffer_append(&census->entries, &entry, sizeof entry))
        return NULL;
    return &entries_of(census).all[entries.count];
}

gboolean dup_census_add(DupCensus *census, const DupText *values, const DupSpelling *spellings,
                        gsize count, guint64 first_row)
{
    for (gsize i = 0; i < count; i++) {
        DupSpelling spelling = spellings[i];
        guint8 *hint = &census->hints[spelling.all * 0x9e3779b97f4a7c15 >> 58];
        Entries entries = entries_of(census);
        if (G_LIKELY(entries.count > 0 && entries.all[*hint].spelling.all == spelling.all)) {
            entries.all[*hint].count++;
            continue;
        }
        DupCensusEntry *entry = find_or_add(census, spelling);
        if (!entry)
            return FALSE;
        *hint = (guint8)(entry - entries_of(census).all);
        if (entry->count++ == 0 && spelling.type != DUP_VALUES_TEXT) {
            entry->first_row = first_row + i;
            memcpy(entry->example, values[i].data, values[i].size);
        }
    }
    return TRUE;
}

gboolean dup_census_merge(DupCensus *census, const DupCensus *other)
{
    Entries entries = entries_of(other);
    for (gsize i = 0; i < entries.count; i++) {
        DupCensusEntry *entry = find_or_add(census, entries.all[i].spelling);
        if (!entry)
            return FALSE;
        guint64 count = entry->count + entries.all[i].count;
        if (entries.all[i].first_row < entry->first_row)
            *entry = entries.all[i];
        entry->count = count;
    }
    return TRUE;
}

void dup_census_clear(DupCensus *census)
{
    dup_buffer_clear(&census->entries);
}

static Kind kind_of(DupSpelling spelling)
{
    static const Kind kinds[] = {
        [DUP_VALUES_EMPTY] = KIND_OTHER,     [DUP_VALUES_INTEGER] = KIND_NUMBER,
        [DUP_VALUES_DECIMAL] = KIND_NUMBER,  [DUP_VALUES_DATE] = KIND_DATE,
        [DUP_VALUES_DATE_TIME] = KIND_DATE,  [DUP_VALUES_TIME] = KIND_TIME,
        [DUP_VALUES_BOOLEAN] = KIND_BOOLEAN, [DUP_VALUES_TEXT] = KIND_OTHER,
    };
    return kinds[spelling.type];
}

static gboolean is_ambiguous(DupSpelling spelling)
{
    return kind_of(spelling) == KIND_NUMBER && spelling.number.group_mark &&
           spelling.number.group_mark == spelling.number.decimal_mark;
}

/* Reads 1,234 and 1.234 as the column's other numbers suggest or, failing that, as English does. */
static void settle_marks(Entries entries)
{
    gboolean is_decimal[256] = {0}, is_group[256] = {0};
    for (gsize i = 0; i < entries.count; i++) {
        DupSpelling spelling = entries.all[i].spelling;
        if (kind_of(spelling) == KIND_NUMBER && !is_ambiguous(spelling)) {
            is_decimal[spelling.number.decimal_mark] = TRUE;
            is_group[spelling.number.group_mark] = TRUE;
        }
    }
    is_decimal['.'] |= !is_decimal[','] && !is_group['.'];
    for (gsize i = 0; i < entries.count; i++) {
        DupSpelling *spelling = &entries.all[i].spelling;
        if (!is_ambiguous(*spelling))
            continue;
        if (is_decimal[spelling->number.decimal_mark]) {
            spelling->type = DUP_VALUES_DECIMAL;
            spelling->number.group_mark = 0;
            spelling->number.digits -= 3;
            spelling->number.decimals = 3;
        } else {
            spelling->number.decimal_mark = 0;
            spelling->number.trailing_zero = 0;
        }
    }
}

/* Among dates, 20240105 is one too, and so is a spreadsheet's day number, 45296. */
static void settle_day_numbers(Entries entries)
{
    guint64 dates = 0, numbers = 0;
    for (gsize i = 0; i < entries.count; i++) {
        Kind kind = kind_of(entries.all[i].spelling);
        dates += kind == KIND_DATE ? entries.all[i].count : 0;
        numbers += kind == KIND_NUMBER ? entries.all[i].count : 0;
    }
    for (gsize i = 0; dates * 10 > numbers && i < entries.count; i++) {
        DupSpelling *spelling = &entries.all[i].spelling;
        guint8 digits = spelling->number.digits;
        if (spelling->type == DUP_VALUES_INTEGER && (digits == 5 || digits == 8))
            *spelling = (DupSpelling){.type = DUP_VALUES_DATE, .date.year_digits = digits};
    }
}

static Habits find_habits(Entries entries)
{
    Habits habits = {0};
    guint64 padded_widths = 0;
    for (gsize i = 0; i < entries.count; i++) {
        DupSpelling spelling = entries.all[i].spelling;
        if (kind_of(spelling) != KIND_NUMBER || spelling.form == DUP_FORM_EXPONENT)
            continue;
        habits.has_fractions |= spelling.type == DUP_VALUES_DECIMAL;
        padded_widths |= (guint64)spelling.number.leading_zero << spelling.number.digits;
        if (spelling.number.trailing_zero)
            habits.padded_decimals = MAX(habits.padded_decimals, spelling.number.decimals);
    }
    /* Leading zeros at several widths are part of a code, as in telephone numbers. */
    if (__builtin_popcountll(padded_widths) == 1)
        habits.padded_digits = (guint8)__builtin_ctzll(padded_widths);
    return habits;
}

#define RESPECTS 6

/* The way that a spelling takes in one respect, or 0 if it shows none. */
static guint way_of(DupSpelling spelling, guint respect, Habits habits)
{
    if (kind_of(spelling) != KIND_NUMBER) {
        const guint ways[RESPECTS] = {
            1u | spelling.form << 8 | spelling.date.separator << 16 |
                (guint)spelling.date.year_digits << 24,
            spelling.date.order,
            1u + spelling.date.clock,
            spelling.date.long_month,
            spelling.date.padding,
        };
        return ways[respect];
    }
    /* An exponent is usual among fractions, but among whole numbers a spreadsheet has been at work.
     */
    if (spelling.form == DUP_FORM_EXPONENT)
        return respect == 0 && !habits.has_fractions ? 2 : 0;
    guint digits = spelling.number.digits, decimals = spelling.number.decimals;
    const guint ways[RESPECTS] = {
        1,
        spelling.number.decimal_mark,
        digits > 3 ? 1u + spelling.number.group_mark : 0,
        1u + spelling.number.unit,
        digits <= habits.padded_digits ? 1 + (digits == habits.padded_digits) : 0,
        decimals <= habits.padded_decimals ? 1 + (decimals == habits.padded_decimals) : 0,
    };
    return ways[respect];
}

static int compare_first_rows(const void *a, const void *b)
{
    guint64 left = ((const DupCensusEntry *)a)->first_row;
    guint64 right = ((const DupCensusEntry *)b)->first_row;
    return (left > right) - (left < right);
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    guint64 left = ((const DupValueCount *)a)->count, right = ((const DupValueCount *)b)->count;
    return (left < right) - (left > right);
}

/* The entries are in order of first row, so that each way's example is its first value. */
static void list_ways(Entries entries, Kind kind, guint respect, Habits habits, GArray *listed)
{
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(guint));
    for (gsize i = 0; i < entries.count; i++) {
        const DupCensusEntry *entry = &entries.all[i];
        guint way = kind_of(entry->spelling) == kind ? way_of(entry->spelling, respect, habits) : 0;
        if (way == 0)
            continue;
        guint at = 0;
        while (at < ways->len && g_array_index(ways, guint, at) != way)
            at++;
        if (at == ways->len) {
            g_array_append_val(ways, way);
            dup_value_counts_add(listed, (DupText){entry->example, strlen(entry->example)}, 0);
        }
        g_array_index(listed, DupValueCount, at).count += entry->count;
    }
    g_array_sort(listed, compare_counts);
    g_array_set_size(listed, listed->len < 2 ? 0 : MIN(listed->len, DUP_FREQUENT_VALUES));
}

void dup_census_judge(DupCensus *census, DupColumnProfile *column)
{
    Entries entries = entries_of(census);
    if (column->filled == 0)
        return;
    qsort(entries.all, entries.count, sizeof *entries.all, compare_first_rows);
    settle_marks(entries);
    settle_day_numbers(entries);

    /* Within a kind, the later type takes in the earlier: decimals take in whole numbers. */
    guint64 counts[KIND_OTHER + 1] = {0};
    DupValueType widest[KIND_OTHER + 1] = {0};
    for (gsize i = 0; i < entries.count; i++) {
        DupSpelling spelling = entries.all[i].spelling;
        counts[kind_of(spelling)] += entries.all[i].count;
        widest[kind_of(spelling)] = MAX(widest[kind_of(spelling)], spelling.type);
    }
    Kind kind = KIND_NUMBER;
    while (kind < KIND_OTHER && counts[kind] * 2 <= column->filled)
        kind++;

    guint64 others = kind == KIND_OTHER ? column->filled : column->filled - counts[kind];
    gboolean typed = others * 20 <= column->filled;
    column->type = typed ? widest[kind] : DUP_VALUES_TEXT;
    column->other_type = typed ? others : 0;

    Habits habits = find_habits(entries);
    for (guint i = 0; kind < KIND_BOOLEAN && i < RESPECTS && column->spellings->len == 0; i++)
        list_ways(entries, kind, i, habits, column->spellings);
}
