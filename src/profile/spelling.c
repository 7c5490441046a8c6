/* Recognises numbers, dates, times and truth values. It runs on every cell, so it turns most text
 * away at a glance. Month names are English. */
#include "profile/spelling.h"

#include "input/months.h"

G_STATIC_ASSERT(sizeof(DupSpelling) == sizeof(guint64));

/* Past these, lengths are not told apart, which keeps a column's spellings few. */
#define MAX_DIGITS 20
#define MAX_DECIMALS 7

enum { CLOCK_MINUTES = 1, CLOCK_SECONDS = 2, CLOCK_HALF_DAY = 4, CLOCK_ZONE = 8, CLOCK_T = 16 };

typedef struct {
    const char *at;
    const char *end;
} Cursor;

typedef struct {
    const char *start;
    guint size;
} Digits;

static inline gboolean is_digit(char c)
{
    return (guchar)(c - '0') < 10;
}

static inline gboolean is_letter(char c)
{
    return (guchar)((c | 0x20) - 'a') < 26;
}

static inline char peek(const Cursor *cursor)
{
    return cursor->at < cursor->end ? *cursor->at : 0;
}

static inline gboolean take(Cursor *cursor, char c)
{
    gboolean found = peek(cursor) == c;
    cursor->at += found;
    return found;
}

/* `word` is in lower case, and is found in either. */
static gboolean take_word(Cursor *cursor, const char *word)
{
    const char *at = cursor->at;
    for (; *word; word++, at++) {
        if (at == cursor->end || (is_letter(*at) ? *at | 0x20 : *at) != *word)
            return FALSE;
    }
    cursor->at = at;
    return TRUE;
}

/* Eight bytes at a time, since a loop over digits is mispredicted once for every number. */
static inline Digits take_digits(Cursor *cursor)
{
    const guint64 each = 0x0101010101010101;
    const char *start = cursor->at, *at = start;
    guint64 others;
    do {
        guint64 bytes;
        memcpy(&bytes, at, sizeof bytes);
        bytes = GUINT64_FROM_LE(bytes) ^ '0' * each;
        others = (((bytes & 0x7f * each) + (0x80 - 10) * each) | bytes) & 0x80 * each;
        at += others ? __builtin_ctzll(others) / 8 : 8;
    } while (!others && at < cursor->end);
    cursor->at = MIN(at, cursor->end);
    return (Digits){start, (guint)(cursor->at - start)};
}

/* Of one or two digits; 100 for any other number of them. */
static inline guint small_value(Digits digits)
{
    guint first = (guint)(digits.start[0] - '0');
    return digits.size == 2   ? first * 10 + (guint)(digits.start[1] - '0')
           : digits.size == 1 ? first
                              : 100;
}

static guint8 take_currency(Cursor *cursor)
{
    gboolean found = take(cursor, '$') ||
                     ((guchar)peek(cursor) >= 0x80 &&
                      (take_word(cursor, "€") || take_word(cursor, "£") || take_word(cursor, "¥")));
    return found ? (guint8)cursor->at[-1] : 0;
}

static guint8 take_mark(Cursor *cursor)
{
    char c = peek(cursor);
    if (c == '.' || c == ',' || c == ' ' || c == '\'')
        return (guint8)*cursor->at++;
    gboolean wide = (guchar)c >= 0x80 && (take_word(cursor, "\u00a0") ||
                                          take_word(cursor, "\u202f") || take_word(cursor, "’"));
    return wide ? (guint8)cursor->at[-1] : 0;
}

/* Takes the groups of three digits that follow `lead`, and returns how many there are. */
static guint take_groups(Cursor *cursor, Digits lead, guint8 *group_mark)
{
    guint groups = 0;
    while (lead.size >= 1 && lead.size <= 3 && lead.start[0] != '0') {
        Cursor ahead = *cursor;
        guint8 mark = take_mark(&ahead);
        if (!mark || (groups > 0 && mark != *group_mark) || take_digits(&ahead).size != 3)
            break;
        *group_mark = mark;
        *cursor = ahead;
        groups++;
    }
    return groups;
}

static gboolean take_number_ending(Cursor *cursor, DupSpelling *spelling)
{
    if (take(cursor, 'e') || take(cursor, 'E')) {
        /* Without a sign or decimals it is more likely a code, such as 3E2. */
        gboolean has_sign = take(cursor, '+') || take(cursor, '-');
        spelling->form = DUP_FORM_EXPONENT;
        spelling->type = DUP_VALUES_DECIMAL;
        return small_value(take_digits(cursor)) < 100 && (has_sign || spelling->number.decimals);
    }
    if (!take(cursor, ' '))
        take_word(cursor, "\u00a0");
    spelling->number.unit = take(cursor, '%') ? '%' : take_currency(cursor);
    return spelling->number.unit != 0;
}

static inline void read_whole_part(Digits digits, DupSpelling *spelling)
{
    spelling->type = DUP_VALUES_INTEGER;
    spelling->number.leading_zero = (digits.size > 1) & (digits.start[0] == '0');
    spelling->number.digits = (guint8)MIN(digits.size, MAX_DIGITS);
}

/* `lead` is the digits that have just been taken, if any. */
static gboolean read_number(Cursor cursor, Digits lead, DupSpelling *spelling)
{
    read_whole_part(lead, spelling);
    if (cursor.at == cursor.end)
        return lead.size > 0;

    guint8 group_mark = 0;
    guint groups = cursor.end - cursor.at > 3 ? take_groups(&cursor, lead, &group_mark) : 0;
    spelling->number.group_mark = group_mark;
    spelling->number.digits = (guint8)MIN(lead.size + 3 * groups, MAX_DIGITS);
    guint8 mark = (guint8)peek(&cursor);
    if ((mark == '.' || (mark == ',' && lead.size > 0)) && mark != group_mark) {
        cursor.at++;
        Digits decimals = take_digits(&cursor);
        if (decimals.size == 0)
            return FALSE;
        spelling->type = DUP_VALUES_DECIMAL;
        spelling->number.decimal_mark = mark;
        spelling->number.decimals = (guint8)MIN(decimals.size, MAX_DECIMALS);
        spelling->number.trailing_zero = decimals.size <= MAX_DECIMALS && cursor.at[-1] == '0';
    } else if (lead.size == 0) {
        return FALSE;
    } else if (groups == 1 && (group_mark == '.' || group_mark == ',')) {
        spelling->number.decimal_mark = group_mark;
        spelling->number.trailing_zero = cursor.at[-1] == '0';
    }
    return cursor.at == cursor.end ||
           (take_number_ending(&cursor, spelling) && cursor.at == cursor.end);
}

/* The rest of a time of day, to the end of the value. 0 if it is not one. */
static guint8 read_clock(Cursor cursor, Digits hours)
{
    if (small_value(hours) > 24 || !take(&cursor, ':') || take_digits(&cursor).size != 2)
        return 0;
    guint8 clock = CLOCK_MINUTES;
    if (take(&cursor, ':')) {
        if (take_digits(&cursor).size != 2 || (take(&cursor, '.') && !take_digits(&cursor).size))
            return 0;
        clock = CLOCK_SECONDS;
    }
    if (cursor.at == cursor.end)
        return clock;

    take(&cursor, ' ');
    if (take_word(&cursor, "am") || take_word(&cursor, "pm")) {
        clock |= CLOCK_HALF_DAY;
    } else if (take(&cursor, 'Z') || take_word(&cursor, "utc") || take_word(&cursor, "gmt")) {
        clock |= CLOCK_ZONE;
    } else if ((take(&cursor, '+') || take(&cursor, '-')) && take_digits(&cursor).size >= 2) {
        if (take(&cursor, ':'))
            take_digits(&cursor);
        clock |= CLOCK_ZONE;
    }
    return cursor.at == cursor.end ? clock : 0;
}

static inline gboolean end_date(Cursor cursor, Digits year, DupSpelling *spelling)
{
    spelling->type = DUP_VALUES_DATE;
    spelling->date.year_digits = (guint8)year.size;
    if (year.size != 2 && year.size != 4)
        return FALSE;
    if (cursor.at == cursor.end)
        return TRUE;
    gboolean has_t = take(&cursor, 'T');
    take(&cursor, ',');
    if (!has_t && !take(&cursor, ' '))
        return FALSE;
    Digits hours = take_digits(&cursor);
    guint8 clock = read_clock(cursor, hours);
    spelling->type = DUP_VALUES_DATE_TIME;
    spelling->date.clock = clock | (has_t ? CLOCK_T : 0);
    return clock != 0;
}

static inline guint8 padding_of(Digits a, Digits b)
{
    if (a.size == 1 || b.size == 1)
        return DUP_UNPADDED;
    return ((a.start[0] == '0') | (b.start[0] == '0')) ? DUP_PADDED : 0;
}

static inline gboolean is_day(Digits digits)
{
    return small_value(digits) - 1 < 31;
}

static inline gboolean is_month(Digits digits)
{
    return small_value(digits) - 1 < 12;
}

static gboolean take_month_name(Cursor *cursor, DupSpelling *spelling)
{
    const char *const *names = dup_month_names;
    enum { SHORT = 1, LONG };
    const char *at = cursor->at;
    for (gsize i = 0; cursor->end - at >= 3 && i < G_N_ELEMENTS(dup_month_names); i++) {
        if (((at[0] | 0x20) != names[i][0]) | ((at[1] | 0x20) != names[i][1]) |
            ((at[2] | 0x20) != names[i][2]))
            continue;
        gsize size = 3;
        while (at + size < cursor->end && (at[size] | 0x20) == names[i][size])
            size++;
        gboolean whole = names[i][size] == 0;
        spelling->date.long_month = !whole ? SHORT : size > 3 ? LONG : 0;
        cursor->at += size;
        take(cursor, '.');
        return TRUE;
    }
    return FALSE;
}

/* What follows the day and the month's name. */
static gboolean end_named_date(Cursor cursor, Digits day, DupSpelling *spelling)
{
    take(&cursor, ',');
    if (!is_day(day) || !take(&cursor, (char)spelling->date.separator))
        return FALSE;
    spelling->date.padding = padding_of(day, day);
    Digits year = take_digits(&cursor);
    return end_date(cursor, year, spelling);
}

static gboolean read_date_from_name(Cursor cursor, DupSpelling *spelling)
{
    if (!take_month_name(&cursor, spelling) || (peek(&cursor) != ' ' && peek(&cursor) != '-'))
        return FALSE;
    spelling->form = DUP_FORM_NAME_FIRST;
    spelling->date.separator = (guint8)*cursor.at++;
    Digits day = take_digits(&cursor);
    return end_named_date(cursor, day, spelling);
}

static inline gboolean read_date(Cursor cursor, Digits first, DupSpelling *spelling)
{
    char separator = peek(&cursor);
    if (separator != '-' && separator != '/' && separator != '.' && separator != ' ')
        return FALSE;
    cursor.at++;
    spelling->date.separator = (guint8)separator;
    Digits second = take_digits(&cursor);
    if (second.size == 0) {
        spelling->form = DUP_FORM_NAME_SECOND;
        return take_month_name(&cursor, spelling) && end_named_date(cursor, first, spelling);
    }
    if (separator == ' ' || !take(&cursor, separator))
        return FALSE;

    Digits third = take_digits(&cursor);
    if (first.size == 4) {
        spelling->form = DUP_FORM_YEAR_FIRST;
        spelling->date.padding = padding_of(second, third);
        return is_month(second) && is_day(third) && end_date(cursor, first, spelling);
    }
    spelling->form = DUP_FORM_YEAR_LAST;
    spelling->date.padding = padding_of(first, second);
    spelling->date.order = !is_month(first)    ? DUP_DAY_FIRST
                           : !is_month(second) ? DUP_MONTH_FIRST
                                               : 0;
    gboolean is_version = separator == '.' && third.size == 2 && first.size + second.size < 4;
    return is_day(first) && is_day(second) && (is_month(first) || is_month(second)) &&
           !is_version && end_date(cursor, third, spelling);
}

static gboolean is_truth_value(Cursor cursor)
{
    return (take_word(&cursor, "true") || take_word(&cursor, "false") ||
            take_word(&cursor, "yes") || take_word(&cursor, "no")) &&
           cursor.at == cursor.end;
}

static gboolean read_signed_number(Cursor cursor, DupSpelling *spelling)
{
    gboolean has_sign = take(&cursor, '-') || take(&cursor, '+');
    spelling->number.unit = take_currency(&cursor);
    if (spelling->number.unit && !take(&cursor, ' ') && !has_sign)
        take(&cursor, '-');
    Digits lead = take_digits(&cursor);
    return read_number(cursor, lead, spelling);
}

/* FALSE for text. */
static gboolean read_value(Cursor cursor, DupSpelling *spelling)
{
    if (is_letter(cursor.at[0]))
        return read_date_from_name(cursor, spelling);
    if (!is_digit(cursor.at[0]))
        return read_signed_number(cursor, spelling);

    Digits lead = take_digits(&cursor);
    char next = peek(&cursor);
    if (next == ':') {
        spelling->type = DUP_VALUES_TIME;
        spelling->date.clock = read_clock(cursor, lead);
        return spelling->date.clock != 0;
    }
    if (next != '-' && next != '/' && read_number(cursor, lead, spelling))
        return TRUE;
    spelling->all = 0;
    return read_date(cursor, lead, spelling);
}

enum { HAS_DIGIT = 1, HAS_LETTER = 2, HAS_OTHER = 4, HAS_TEXT_ONLY = 8, GLANCE = 16 };

/* A bit for each mix of those that a number, date or time can start with. */
#define MAY_BE_TYPED                                                                               \
    (1u << HAS_DIGIT | 1u << (HAS_DIGIT | HAS_OTHER) | 1u << (HAS_DIGIT | HAS_LETTER | HAS_OTHER))

/* The kinds of byte at the start of a value, found without a branch. */
static inline guint glance_at(DupText value)
{
    typedef guint8 Bytes __attribute__((vector_size(GLANCE)));
    const Bytes positions = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Bytes bytes;
    memcpy(&bytes, value.data, sizeof bytes);
    Bytes digits = (Bytes)(bytes - '0' < 10), letters = (Bytes)((bytes | 0x20) - 'a' < 26);
    Bytes kinds = (digits & HAS_DIGIT) | (letters & HAS_LETTER) |
                  (~(digits | letters) & HAS_OTHER) |
                  ((Bytes)((bytes == '@') | (bytes == '_')) & HAS_TEXT_ONLY);
    kinds &= (Bytes)(positions < (guint8)MIN(value.size, GLANCE));

    guint64 halves[2];
    memcpy(halves, &kinds, sizeof halves);
    guint64 all = halves[0] | halves[1];
    all |= all >> 32;
    all |= all >> 16;
    return (all | all >> 8) & 0xff;
}

void dup_spellings_read(const DupText *values, gsize count, DupSpelling *spellings)
{
    for (gsize i = 0; i < count; i++) {
        DupText value = values[i];
        DupSpelling *spelling = &spellings[i];
        Cursor cursor = {value.data, value.data + value.size};
        guint kinds = glance_at(value);
        spelling->all = 0;
        if (kinds == HAS_DIGIT && value.size <= GLANCE) {
            read_whole_part((Digits){value.data, (guint)value.size}, spelling);
        } else if ((kinds == HAS_LETTER) & (value.size <= strlen("false"))) {
            spelling->type = is_truth_value(cursor) ? DUP_VALUES_BOOLEAN : DUP_VALUES_TEXT;
        } else if (!(MAY_BE_TYPED >> kinds & (value.size <= DUP_MAX_SPELLING_BYTES)) ||
                   !read_value(cursor, spelling)) {
            spelling->all = 0;
            spelling->type = value.size > 0 ? DUP_VALUES_TEXT : DUP_VALUES_EMPTY;
        }
    }
}
