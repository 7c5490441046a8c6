/* Text that is valid UTF-8 is UTF-8. ICU's detector names anything else. */
#include "config.h"

#include "input/encoding.h"

#include <glib/gi18n-lib.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#define DETECTOR_BYTES 8000 /* ICU weighs no more for most encodings */
#define SURE_CONFIDENCE 40  /* of 100; text in another encoding gets 10 or 20 by chance */
#define BLOCK_BYTES (64 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(UConverter, ucnv_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UCharsetDetector, ucsdet_close)

static UConverter *open_converter(const char *encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_open(encoding, &status);
}

static gboolean is_wide(const char *encoding)
{
    return g_str_has_prefix(encoding, "UTF-16") || g_str_has_prefix(encoding, "UTF-32");
}

static gsize ascii_length(DupText text)
{
    gsize at = 0;
    for (guint64 word; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        if (word & 0x8080808080808080)
            break;
    }
    while (at < text.size && (guchar)text.data[at] < 0x80)
        at++;
    return at;
}

/* Unlike for GLib, NUL is a character. */
static gboolean is_utf8(DupText text, gboolean whole)
{
    const char *end = text.data + text.size;
    const char *at = text.data + ascii_length(text);
    while (!g_utf8_validate_len(at, (gsize)(end - at), &at)) {
        if (*at != '\0')
            return !whole && end - at < 4 &&
                   g_utf8_get_char_validated(at, end - at) == (gunichar)-2;
        at++;
    }
    return TRUE;
}

gboolean dup_encoding_can_scan(const char *encoding, char delimiter)
{
    if (encoding == DUP_UTF8)
        return TRUE;
    g_autoptr(UConverter) converter = open_converter(encoding);
    if (!converter)
        return FALSE;
    switch (ucnv_getType(converter)) {
    case UCNV_MBCS:
        /* The later bytes of a character can be anything from "0" up. */
        if (delimiter >= '0')
            return FALSE;
        break;
    case UCNV_SBCS:
    case UCNV_LATIN_1:
    case UCNV_US_ASCII:
        break;
    default:
        return FALSE;
    }
    static const char ascii[] = "\t\n\r \",;|0Aa";
    char read[sizeof ascii * 4] = "";
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toAlgorithmic(UCNV_UTF8, converter, read, sizeof read, ascii, sizeof ascii - 1, &status);
    return U_SUCCESS(status) && g_str_equal(read, ascii);
}

/* ISO-8859-1 means Windows-1252, as it does to browsers. */
static const char *intern_name(const char *name)
{
    return g_intern_string(g_str_equal(name, "ISO-8859-1") ? "windows-1252" : name);
}

/* The detector's likeliest encoding. One that must be converted can stop a check or move the edges
 * of cells, so a mere guess at one is passed over. */
static const char *ask_detector(DupText text, char delimiter, gboolean may_be_wide)
{
    UErrorCode status = U_ZERO_ERROR;
    g_autoptr(UCharsetDetector) detector = ucsdet_open(&status);
    ucsdet_setText(detector, text.data, (int32_t)MIN(text.size, DETECTOR_BYTES), &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    for (int32_t i = 0; U_SUCCESS(status) && i < count; i++) {
        const char *name = intern_name(ucsdet_getName(matches[i], &status));
        gboolean is_sure = ucsdet_getConfidence(matches[i], &status) >= SURE_CONFIDENCE;
        if (dup_encoding_can_scan(name, delimiter) ||
            (is_sure && (is_wide(name) ? may_be_wide : dup_encoding_can_scan(name, ','))))
            return name;
    }
    return intern_name("ISO-8859-1");
}

const char *dup_encoding_detect(DupText text, gboolean whole)
{
    /* Wide text has NULs in it, or else starts with its mark. */
    if (text.size > 0 && (memchr(text.data, '\0', text.size) || (guchar)text.data[0] >= 0xFE)) {
        const char *name = ask_detector(text, ',', TRUE);
        if (is_wide(name))
            return name;
    }
    return dup_encoding_detect_narrow(text, whole, ',');
}

const char *dup_encoding_detect_narrow(DupText text, gboolean whole, char delimiter)
{
    gsize ascii = ascii_length(text);
    if (ascii == text.size)
        return NULL;
    if (is_utf8(text, whole))
        return DUP_UTF8;
    gsize start = ascii - MIN(ascii, 256); /* the evidence may come late */
    return ask_detector((DupText){text.data + start, text.size - start}, delimiter, FALSE);
}

const char *dup_encoding_look_up(const char *name, DupText start, GError **error)
{
    g_autoptr(UConverter) converter = *name ? open_converter(name) : NULL;
    if (!converter) {
        g_autofree char *shown = g_utf8_make_valid(name, -1);
        dup_fail(error, DUP_ERROR_ENCODING,
                 _("“%s” is not a known encoding. Try a name such as UTF-8, UTF-16 or "
                   "windows-1252."),
                 shown);
        return NULL;
    }
    UErrorCode status = U_ZERO_ERROR;
    const char *own = ucnv_getName(converter, &status);
    if (g_str_equal(own, "UTF-16") || g_str_equal(own, "UTF-32")) {
        /* With its byte order named, the mark is read as a character and so is written back. */
        const char *found = dup_encoding_detect(start, FALSE);
        g_autofree char *little_endian = g_strconcat(own, "LE", NULL);
        return found && g_str_has_prefix(found, own) ? found : g_intern_string(little_endian);
    }
    const char *usual = ucnv_getStandardName(own, "MIME", &status);
    if (!usual)
        usual = ucnv_getStandardName(own, "IANA", &status);
    return intern_name(usual ? usual : name);
}

gboolean dup_text_is_binary(DupText text)
{
    /* Text may hold a few kinds of control character, as padding or marks, but never many. */
    const guint32 usual = 1U << '\t' | 1U << '\n' | 1U << '\r';
    gsize size = MIN(text.size, 4096);
    gsize count = 0;
    guint32 kinds = 0;
    for (gsize i = 0; i < size; i++) {
        guchar c = (guchar)text.data[i];
        if (c < ' ' && !(usual >> c & 1)) {
            kinds |= 1U << c;
            count++;
        }
    }
    int most_kinds = is_utf8((DupText){text.data, size}, FALSE) ? 12 : 4;
    return count * 3 > size * 2 || (count * 50 > size && __builtin_popcount(kinds) > most_kinds);
}

typedef struct {
    DupSource source;
    const char *encoding;
    UConverter *from, *to;
    char block[BLOCK_BYTES];
    const char *next, *end;
    UChar pivot[4096];
    UChar *pivot_next, *pivot_end;
    guint64 taken;
    gboolean has_more_output;
    gboolean inner_ended;
} Converter;

static gssize read_converted(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                             GError **error)
{
    Converter *self = (Converter *)source;
    if (!self->from || !self->to) {
        dup_fail_memory(error);
        return -1;
    }
    char *out = bytes;
    while (out == bytes && (self->has_more_output || !self->inner_ended)) {
        if (!self->has_more_output) {
            gssize count =
                dup_source_read(source->inner, self->block, sizeof self->block, cancellable, error);
            if (count < 0)
                return -1;
            self->next = self->block;
            self->end = self->block + count;
            self->taken += (gsize)count;
            self->inner_ended = count == 0;
        }
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(self->to, self->from, &out, bytes + MIN(size, G_MAXINT32), &self->next,
                       self->end, self->pivot, &self->pivot_next, &self->pivot_end,
                       self->pivot + G_N_ELEMENTS(self->pivot), FALSE, (UBool)self->inner_ended,
                       &status);
        self->has_more_output = status == U_BUFFER_OVERFLOW_ERROR;
        if (U_FAILURE(status) && !self->has_more_output) {
            dup_fail(error, DUP_ERROR_ENCODING,
                     _("The text is not valid %s near byte %llu. The file is damaged or in "
                       "another encoding, which you can name (--encoding)."),
                     self->encoding,
                     (unsigned long long)(self->taken - (gsize)(self->end - self->next)));
            return -1;
        }
    }
    source->has_more = self->has_more_output;
    return out - bytes;
}

static guint64 estimate_converted(DupSource *source)
{
    Converter *self = (Converter *)source;
    return dup_source_extrapolate(source, source->made,
                                  self->taken - (gsize)(self->end - self->next));
}

static void clear_converter(DupSource *source)
{
    Converter *self = (Converter *)source;
    ucnv_close(self->from);
    ucnv_close(self->to);
}

DupSource *dup_source_new_converter(DupSource *inner, const char *encoding)
{
    static const DupSourceClass class = {read_converted, estimate_converted, clear_converter};
    Converter *self = dup_source_new(&class, sizeof *self, inner);
    self->encoding = encoding;
    self->from = open_converter(encoding);
    self->to = open_converter("UTF-8");
    self->next = self->end = self->block;
    self->pivot_next = self->pivot_end = self->pivot;
    UErrorCode status = U_ZERO_ERROR;
    if (self->from)
        ucnv_setToUCallBack(self->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    return &self->source;
}
