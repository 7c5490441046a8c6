/* ICU defines every rule. Most text never reaches it, though: ASCII goes through a table, and so
 * does any value whose other characters are known to come back from ICU unchanged. */
#include "core/matching.h"

#include "core/cell.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

typedef enum { CHARACTER_UNKNOWN, CHARACTER_INERT, CHARACTER_CHANGES } CharacterKind;

struct DupMatcher {
    DupMatching matching;
    char folded[256];
    bool kept[256];
    uint8_t kinds[0x10000]; /* a CharacterKind for each character of the basic plane */
    const UNormalizer2 *composed;
    const UNormalizer2 *compatible;

    DupBuffer units, spare; /* UTF-16 */
    int32_t length;
    DupBuffer out;
};

static const DupText no_memory = {NULL, 0};

const char *dup_rule_name(DupRule rule)
{
    static const char *const names[DUP_RULE_COUNT] = {"case", "spaces", "accents", "punctuation",
                                                      "leading-zeros"};
    return names[rule];
}

static bool ignores(const DupMatcher *matcher, DupRule rule)
{
    return matcher->matching.ignore >> rule & 1;
}

/* Marks above and below letters, and Hebrew and Arabic points. Other marks, such as Indic vowels
 * and the voicing of kana, spell different words. */
static bool is_accent(UChar32 c)
{
    uint8_t place = u_getCombiningClass(c);
    return place >= 200 || (place >= 10 && place <= 36);
}

static bool is_dropped(const DupMatcher *matcher, UChar32 c)
{
    return (ignores(matcher, DUP_RULE_SPACES) && u_isUWhiteSpace(c)) ||
           (ignores(matcher, DUP_RULE_PUNCTUATION) && u_ispunct(c)) ||
           (ignores(matcher, DUP_RULE_ACCENTS) && is_accent(c));
}

DupMatcher *dup_matcher_new(DupMatching matching)
{
    DupMatcher *matcher = calloc(1, sizeof *matcher);
    if (!matcher)
        return NULL;
    matcher->matching = matching;
    for (int c = 0; c < 256; c++) {
        bool folds = c < 0x80 && ignores(matcher, DUP_RULE_CASE);
        matcher->folded[c] = (char)(folds ? u_foldCase(c, U_FOLD_CASE_DEFAULT) : c);
        matcher->kept[c] = c >= 0x80 || !is_dropped(matcher, c);
    }
    UErrorCode status = U_ZERO_ERROR;
    matcher->composed = unorm2_getNFCInstance(&status);
    if (ignores(matcher, DUP_RULE_ACCENTS))
        matcher->compatible = unorm2_getNFKDInstance(&status);
    if (U_SUCCESS(status))
        return matcher;
    free(matcher);
    return NULL;
}

void dup_matcher_free(DupMatcher *matcher)
{
    if (!matcher)
        return;
    dup_buffer_clear(&matcher->units);
    dup_buffer_clear(&matcher->spare);
    dup_buffer_clear(&matcher->out);
    free(matcher);
}

static UChar *units_of(const DupBuffer *buffer)
{
    return (UChar *)(void *)buffer->data;
}

/* Rewrites the units in a normal form, or folds their case when there is none. */
static bool rewrite(DupMatcher *matcher, const UNormalizer2 *form)
{
    int32_t length = matcher->length + 16;
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        UChar *to = dup_buffer_array(&matcher->spare, (size_t)length, sizeof *to);
        if (!to)
            return false;
        const UChar *from = units_of(&matcher->units);
        status = U_ZERO_ERROR;
        length = form ? unorm2_normalize(form, from, matcher->length, to, length, &status)
                      : u_strFoldCase(to, length, from, matcher->length, 0, &status);
    }
    DupBuffer old = matcher->units;
    matcher->units = matcher->spare;
    matcher->spare = old;
    matcher->length = length;
    return U_SUCCESS(status);
}

static void drop_characters(DupMatcher *matcher)
{
    UChar *units = units_of(&matcher->units);
    int32_t kept = 0;
    for (int32_t at = 0; at < matcher->length;) {
        UChar32 c;
        U16_NEXT_UNSAFE(units, at, c);
        if (!is_dropped(matcher, c))
            U16_APPEND_UNSAFE(units, kept, c);
    }
    matcher->length = kept;
}

static bool compose(DupMatcher *matcher, bool *changed)
{
    if (matcher->matching.verbatim)
        return true;
    UErrorCode status = U_ZERO_ERROR;
    if (unorm2_isNormalized(matcher->composed, units_of(&matcher->units), matcher->length, &status))
        return true;
    *changed = true;
    return rewrite(matcher, matcher->composed);
}

static bool apply_rules_to_units(DupMatcher *matcher)
{
    if (matcher->compatible && !rewrite(matcher, matcher->compatible))
        return false;
    if (ignores(matcher, DUP_RULE_CASE) && !rewrite(matcher, NULL))
        return false;
    drop_characters(matcher);
    bool changed = false;
    return compose(matcher, &changed);
}

/* `value` is valid UTF-8. */
static DupText apply_with_icu(DupMatcher *matcher, DupText value, bool *tidied)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar *units = dup_buffer_array(&matcher->units, value.size, sizeof *units);
    if (!units || value.size > INT32_MAX / 18)
        return no_memory;
    int32_t size = (int32_t)value.size;
    u_strFromUTF8(units, size, &matcher->length, value.data, size, &status);
    if (!compose(matcher, tidied) || (matcher->matching.ignore && !apply_rules_to_units(matcher)))
        return no_memory;

    size_t room = (size_t)matcher->length * 3;
    char *out = room < INT32_MAX ? dup_buffer_array(&matcher->out, room, 1) : NULL;
    if (!out)
        return no_memory;
    u_strToUTF8(out, (int32_t)room, &size, units_of(&matcher->units), matcher->length, &status);
    return U_SUCCESS(status) ? (DupText){out, (size_t)size} : no_memory;
}

/* Whether a character stays as it is, whatever comes before it. */
static bool is_inert(DupMatcher *matcher, UChar32 c, DupText spelling)
{
    if (c > 0xffff)
        return false;
    if (matcher->kinds[c] == CHARACTER_UNKNOWN) {
        bool tidied = false;
        DupText alone = apply_with_icu(matcher, spelling, &tidied);
        bool inert = unorm2_hasBoundaryBefore(matcher->composed, c) && alone.data &&
                     alone.size == spelling.size && !memcmp(alone.data, spelling.data, alone.size);
        matcher->kinds[c] = inert ? CHARACTER_INERT : CHARACTER_CHANGES;
    }
    return matcher->kinds[c] == CHARACTER_INERT;
}

/* Invalid UTF-8 does not need ICU either: only its ASCII has a meaning to apply rules to. */
static bool needs_icu(DupMatcher *matcher, DupText value)
{
    const uint8_t *bytes = (const uint8_t *)value.data;
    bool needed = false;
    for (size_t at = 0; at < value.size;) {
        size_t start = at;
        UChar32 c;
        U8_NEXT(bytes, at, value.size, c);
        if (c < 0)
            return false;
        if (c >= 0x80 && !needed)
            needed = !is_inert(matcher, c, (DupText){value.data + start, at - start});
    }
    return needed;
}

static DupText apply_with_table(DupMatcher *matcher, DupText value)
{
    if (!matcher->matching.ignore)
        return value;
    char *out = dup_buffer_array(&matcher->out, value.size, 1);
    if (!out)
        return no_memory;
    size_t size = 0;
    for (size_t i = 0; i < value.size; i++) {
        unsigned char c = (unsigned char)value.data[i];
        out[size] = matcher->folded[c];
        size += matcher->kept[c];
    }
    return (DupText){out, size};
}

static DupText drop_leading_zeros(DupText value)
{
    for (size_t i = 0; i < value.size; i++)
        if (value.data[i] < '0' || value.data[i] > '9')
            return value;
    while (value.size > 1 && value.data[0] == '0')
        value = (DupText){value.data + 1, value.size - 1};
    return value;
}

DupText dup_matcher_apply(DupMatcher *matcher, DupText value, bool *tidied)
{
    DupMatching matching = matcher->matching;
    if (!matching.verbatim) {
        size_t size = value.size;
        value = dup_text_trim(value);
        *tidied |= value.size != size;
    }
    if (value.size == 0)
        return (DupText){"", 0};
    if (matching.verbatim && !matching.ignore)
        return value;
    value = needs_icu(matcher, value) ? apply_with_icu(matcher, value, tidied)
                                      : apply_with_table(matcher, value);
    /* Dropping a character can bring a blank to the edge. */
    if (!matching.verbatim)
        value = dup_text_trim(value);
    return ignores(matcher, DUP_RULE_LEADING_ZEROS) ? drop_leading_zeros(value) : value;
}
