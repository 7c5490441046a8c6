/* ICU defines every rule, but most values never reach it. ASCII goes through a table. So do other
 * characters once ICU has been asked about them, unless their neighbours can affect the answer. */
#include "core/matching.h"

#include "core/cell.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* What a character becomes. */
typedef struct {
    char bytes[3];
    uint8_t size : 2;
    uint8_t known : 1;
    uint8_t stands_alone : 1; /* the same whatever is beside it, and short enough for `bytes` */
} Form;

struct DupMatcher {
    DupMatching matching;
    char folded[256];
    bool kept[256];
    Form *forms; /* for the basic plane; made when first needed */
    const UNormalizer2 *composed;
    const UNormalizer2 *compatible;

    DupBuffer units, spare; /* UTF-16 */
    int32_t length;
    DupBuffer from_icu, from_tables;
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
    free(matcher->forms);
    dup_buffer_clear(&matcher->units);
    dup_buffer_clear(&matcher->spare);
    dup_buffer_clear(&matcher->from_icu);
    dup_buffer_clear(&matcher->from_tables);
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
    char *out = room < INT32_MAX ? dup_buffer_array(&matcher->from_icu, room, 1) : NULL;
    if (!out)
        return no_memory;
    u_strToUTF8(out, (int32_t)room, &size, units_of(&matcher->units), matcher->length, &status);
    return U_SUCCESS(status) ? (DupText){out, (size_t)size} : no_memory;
}

static Form learn_form(DupMatcher *matcher, UChar32 c, DupText spelling)
{
    Form form = {.known = true};
    bool tidied = false;
    DupText alone = apply_with_icu(matcher, spelling, &tidied);
    if (!alone.data || alone.size > sizeof form.bytes || tidied)
        return form;
    UChar32 first = 'a';
    if (alone.size > 0)
        U8_GET_UNSAFE((const uint8_t *)alone.data, 0, first);
    memcpy(form.bytes, alone.data, alone.size);
    form.size = alone.size;
    form.stands_alone = unorm2_hasBoundaryBefore(matcher->composed, c) &&
                        unorm2_hasBoundaryBefore(matcher->composed, first);
    return form;
}

static inline Form form_of(DupMatcher *matcher, UChar32 c, DupText spelling)
{
    if (c > 0xffff || (!matcher->forms && !(matcher->forms = calloc(0x10000, sizeof(Form)))))
        return (Form){0};
    if (!matcher->forms[c].known)
        matcher->forms[c] = learn_form(matcher, c, spelling);
    return matcher->forms[c];
}

/* Bytes beyond ASCII, and the separator, stay as they are. */
static size_t map_bytes(const DupMatcher *matcher, DupText text, int separator, char *out)
{
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        out[size] = matcher->folded[c];
        size += matcher->kept[c] | (c == separator);
    }
    return size;
}

static DupText map_characters(DupMatcher *matcher, DupText value, bool *tidied)
{
    /* No form is more than twice as long as its character. */
    char *out = dup_buffer_array(&matcher->from_tables, value.size, 2);
    if (!out)
        return no_memory;
    const uint8_t *bytes = (const uint8_t *)value.data;
    bool mapped = true;
    size_t size = 0;
    for (size_t at = 0; at < value.size;) {
        size_t start = at;
        UChar32 c;
        U8_NEXT(bytes, at, value.size, c);
        if (c < 0) /* in text that is not UTF-8, only the ASCII has a known meaning */
            return (DupText){out, map_bytes(matcher, value, -1, out)};
        if (c < 0x80) {
            out[size] = matcher->folded[c];
            size += matcher->kept[c];
            continue;
        }
        Form form = form_of(matcher, c, (DupText){value.data + start, at - start});
        memcpy(out + size, form.bytes, sizeof form.bytes);
        size += form.size;
        mapped &= form.stands_alone;
    }
    return mapped ? (DupText){out, size} : apply_with_icu(matcher, value, tidied);
}

static inline DupText drop_leading_zeros(DupText value)
{
    if (value.size == 0 || value.data[0] != '0')
        return value;
    for (size_t i = 1; i < value.size; i++)
        if (value.data[i] < '0' || value.data[i] > '9')
            return value;
    while (value.size > 1 && value.data[0] == '0')
        value = (DupText){value.data + 1, value.size - 1};
    return value;
}

/* Dropping a character can bring a blank or a zero to the edge, so these rules come last. */
static inline DupText finish(const DupMatcher *matcher, DupText value)
{
    if (!matcher->matching.verbatim)
        value = dup_text_trim(value);
    return ignores(matcher, DUP_RULE_LEADING_ZEROS) ? drop_leading_zeros(value) : value;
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
    if (!matching.ignore && (matching.verbatim || dup_text_is_ascii(value)))
        return value;
    return finish(matcher, map_characters(matcher, value, tidied));
}

static void fold_ascii(DupText text, char *out)
{
    typedef unsigned char Bytes __attribute__((vector_size(16)));
    for (size_t at = 0; at < text.size; at += sizeof(Bytes)) {
        Bytes bytes;
        memcpy(&bytes, text.data + at, sizeof bytes);
        bytes |= (Bytes)(bytes - 'A' < 26) & ('a' - 'A');
        memcpy(out + at, &bytes, sizeof bytes);
    }
}

static size_t finish_each(const DupMatcher *matcher, char *values, size_t size, char separator)
{
    char *to = values;
    values[size] = separator;
    for (size_t start = 0, end; start <= size; start = end + 1) {
        for (end = start; values[end] != separator;)
            end++;
        DupText value = finish(matcher, (DupText){values + start, end - start});
        if (value.data != to)
            memmove(to, value.data, value.size);
        to += value.size;
        *to++ = separator;
    }
    return (size_t)(to - 1 - values);
}

size_t dup_matcher_apply_plain(const DupMatcher *matcher, DupText values, char separator, char *out)
{
    size_t size = values.size;
    if (ignores(matcher, DUP_RULE_SPACES) || ignores(matcher, DUP_RULE_PUNCTUATION))
        size = map_bytes(matcher, values, (unsigned char)separator, out);
    else if (ignores(matcher, DUP_RULE_CASE))
        fold_ascii(values, out);
    else
        dup_copy_padded(out, values.data, size);
    bool has_edges_to_mend =
        (ignores(matcher, DUP_RULE_LEADING_ZEROS) && memchr(out, '0', size)) ||
        (size != values.size && (memchr(out, ' ', size) || memchr(out, '\t', size)));
    return has_edges_to_mend ? finish_each(matcher, out, size, separator) : size;
}
