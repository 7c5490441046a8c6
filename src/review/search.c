/* Searches a chunk's bytes in one go, and decodes only the cells for which bytes cannot decide:
 * those that are not ASCII, and those where the text might be confused with the file's syntax. */
#include "review/search.h"

#include "core/cell.h"
#include "core/matching.h"
#include "review/sieve.h"

typedef guint8 Bytes __attribute__((vector_size(16)));

struct DupFinder {
    DupMatcher *matcher;
    DupBuffer wanted; /* in its compared form */
    gboolean failed;

    /* For searching chunks. */
    DupCellReader *reader;
    const char *encoding;
};

static DupText fold(DupFinder *finder, DupText value)
{
    bool tidied = false;
    if (value.data)
        value = dup_matcher_apply(finder->matcher, value, &tidied);
    finder->failed |= !value.data;
    return value;
}

DupFinder *dup_finder_new(const char *text)
{
    g_autoptr(DupFinder) finder = g_new0(DupFinder, 1);
    DupMatching matching = {.ignore = 1 << DUP_RULE_CASE | 1 << DUP_RULE_ACCENTS};
    finder->matcher = dup_matcher_new(matching);
    if (!finder->matcher)
        return NULL;
    DupText wanted = fold(finder, (DupText){text, strlen(text)});
    if (!wanted.data || !dup_buffer_append(&finder->wanted, wanted.data, wanted.size))
        return NULL;
    return g_steal_pointer(&finder);
}

void dup_finder_free(DupFinder *finder)
{
    dup_matcher_free(finder->matcher);
    dup_buffer_clear(&finder->wanted);
    dup_cell_reader_free(finder->reader);
    g_free(finder);
}

gboolean dup_finder_matches(DupFinder *finder, DupText value)
{
    value = fold(finder, value);
    return value.data && memmem(value.data, value.size, finder->wanted.data, finder->wanted.size);
}

static gboolean is_ascii(DupText text)
{
    guint8 seen = 0;
    for (gsize i = 0; i < text.size; i++)
        seen |= (guint8)text.data[i];
    return seen < 0x80;
}

/* Where `wanted`, which is in lower case, next stands in the padded text, in either case; or the
 * text's size. Sixteen places at a time are tried by its first and last bytes. */
static gsize find_bytes(DupText text, gsize from, DupText wanted)
{
    const guint8 lower = 'a' - 'A';
    guint8 first = wanted.data[0] | lower;
    guint8 last = wanted.data[wanted.size - 1] | lower;
    for (; from + wanted.size <= text.size; from += sizeof(Bytes)) {
        Bytes heads, tails;
        memcpy(&heads, text.data + from, sizeof heads);
        memcpy(&tails, text.data + from + wanted.size - 1, sizeof tails);
        Bytes likely = (Bytes)(((heads | lower) == first) & ((tails | lower) == last));
        guint64 halves[2];
        memcpy(halves, &likely, sizeof halves);
        for (gsize i = 0; (halves[0] | halves[1]) && i < sizeof(Bytes); i++)
            if (likely[i] && from + i + wanted.size <= text.size &&
                g_ascii_strncasecmp(text.data + from + i, wanted.data, wanted.size) == 0)
                return from + i;
    }
    return text.size;
}

static gboolean any_cell_matches(DupFinder *finder, const DupScan *scan, const DupRow *row,
                                 gboolean skips_ascii)
{
    for (gsize column = 0; column < row->cell_count; column++) {
        DupText cell = dup_scan_cell(scan, row, column);
        if (skips_ascii && (dup_scan_is_plain(scan, cell) || is_ascii(cell)))
            continue;
        if (dup_finder_matches(finder, dup_cell_read(finder->reader, cell)))
            return TRUE;
    }
    return FALSE;
}

static gboolean pick(gpointer data, const DupChunk *chunk, guint64 *words)
{
    DupFinder *finder = data;
    const DupScan *scan = &chunk->scan;
    if (finder->encoding != chunk->encoding) {
        dup_cell_reader_free(finder->reader);
        finder->reader = dup_cell_reader_new(scan->dialect, chunk->encoding);
        finder->encoding = chunk->encoding;
    }
    if (!finder->reader)
        return FALSE;

    DupText text = {scan->text, scan->consumed};
    DupText wanted = dup_buffer_text(&finder->wanted);
    gboolean written_otherwise = wanted.size == 0 || memchr(wanted.data, '"', wanted.size);
    gboolean may_span_cells = memchr(wanted.data, scan->dialect.delimiter, wanted.size) ||
                              memchr(wanted.data, '\n', wanted.size) ||
                              memchr(wanted.data, '\r', wanted.size);
    gsize found = 0;
    for (gsize i = 0; i < scan->row_count; i++) {
        const DupRow *row = &scan->rows[i];
        if (!written_otherwise && (i == 0 || found < row->start))
            found = find_bytes(text, row->start, wanted);
        DupText line = {text.data + row->start, row->end - row->start};
        gboolean seen = found < row->end;
        gboolean ascii = !scan->has_non_ascii || dup_scan_is_plain(scan, line) || is_ascii(line);

        gboolean matches;
        if (written_otherwise || row->text_after_quote)
            matches = any_cell_matches(finder, scan, row, FALSE);
        else if (ascii && !(seen && may_span_cells))
            matches = seen;
        else
            matches = any_cell_matches(finder, scan, row, !seen);
        if (matches)
            dup_sieve_pick(words, i);
    }
    return !finder->failed;
}

static gpointer new_finder(gpointer text)
{
    return dup_finder_new(text);
}

DupRowSet *dup_search_run(DupInput *input, const char *text, GCancellable *cancellable,
                          GError **error)
{
    DupSieve sieve = {new_finder, (GDestroyNotify)dup_finder_free, pick, (gpointer)text};
    return dup_sieve_run(&sieve, input, cancellable, error);
}
