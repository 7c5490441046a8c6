/* A key is its cells' compared forms with the joiner between them. A joiner or a line feed within a
 * value is escaped by a line feed, so cell boundaries always count. Plain cells hold neither, which
 * means that a run of them is already a key, and is used where it lies. */
#include "core/keys.h"

#include "core/cell.h"

#include <ctype.h>
#include <stdlib.h>

#define ESCAPE '\n'

/* Neighbouring columns. */
typedef struct {
    uint32_t first;
    uint32_t last;
} Run;

struct DupKeyMaker {
    DupKeyRecipe recipe;
    Run *runs;
    size_t run_count;
    bool appends_partition; /* it is not one of the key columns already */
    bool escapes;           /* a key of one cell has no boundaries to keep */
    DupMatcher *matcher;

    /* Where the cells of the current batch come from: one of the first two. */
    const DupScan *scan;
    const DupText *values;
    bool takes_plain;     /* plain text can go into a key without escaping */
    bool points_at_plain; /* and no rule changes it either */
    DupCellReader *reader;
    DupDialect reader_dialect;
    char reader_encoding[64];

    DupBuffer bytes, keys, partitions, marks;
};

static void find_runs(DupKeyMaker *maker, const DupKeyRecipe *recipe)
{
    maker->appends_partition = recipe->partition != DUP_NO_COLUMN;
    for (size_t i = 0; i < recipe->column_count; i++) {
        uint32_t column = recipe->columns[i];
        if (i > 0 && column == recipe->columns[i - 1] + 1)
            maker->runs[maker->run_count - 1].last = column;
        else
            maker->runs[maker->run_count++] = (Run){column, column};
        maker->appends_partition &= column != recipe->partition;
    }
}

DupKeyMaker *dup_key_maker_new(const DupKeyRecipe *recipe)
{
    DupKeyMaker *maker = calloc(1, sizeof *maker);
    if (!maker)
        return NULL;
    maker->recipe = *recipe;
    maker->recipe.columns = NULL;
    maker->runs = calloc(recipe->column_count + 1, sizeof *maker->runs);
    maker->matcher = dup_matcher_new(recipe->matching);
    if (!maker->runs || !maker->matcher) {
        dup_key_maker_free(maker);
        return NULL;
    }
    find_runs(maker, recipe);
    maker->escapes = recipe->column_count > 1 || maker->appends_partition || recipe->with_surplus;
    return maker;
}

void dup_key_maker_free(DupKeyMaker *maker)
{
    if (!maker)
        return;
    free(maker->runs);
    dup_matcher_free(maker->matcher);
    dup_cell_reader_free(maker->reader);
    dup_buffer_clear(&maker->bytes);
    dup_buffer_clear(&maker->keys);
    dup_buffer_clear(&maker->partitions);
    dup_buffer_clear(&maker->marks);
    free(maker);
}

static inline DupText text_of_run(const DupScan *scan, const DupRow *row, Run run)
{
    const uint32_t *ends = scan->cell_ends + row->first_cell;
    uint32_t start = run.first == 0 ? row->start : ends[run.first - 1] + 1;
    return (DupText){scan->text + start, ends[run.last] - start};
}

/* Narrows a cell to its compared form, if only quotes or blanks stand around plain text. */
DUP_ALWAYS_INLINE bool narrow_to_plain(const DupKeyMaker *maker, DupText *cell, bool *tidied)
{
    const DupScan *scan = maker->scan;
    DupText inner = dup_text_trim(*cell);
    bool quoted = scan->dialect.quotes && inner.size >= 2 && inner.data[0] == '"' &&
                  inner.data[inner.size - 1] == '"';
    if (quoted)
        inner = (DupText){inner.data + 1, inner.size - 2};
    if (!dup_scan_is_plain(scan, inner))
        return false;
    if (!quoted && !maker->recipe.matching.verbatim)
        *tidied |= inner.size != cell->size;
    if (quoted || !maker->recipe.matching.verbatim)
        *cell = inner;
    return true;
}

/* Each of the append functions ends what it adds with a joiner, which the caller may take back. */
DUP_ALWAYS_INLINE bool append_plain(DupKeyMaker *maker, DupText text)
{
    DupBuffer *bytes = &maker->bytes;
    if (!dup_buffer_reserve(bytes, text.size + 1))
        return false;
    char *to = bytes->data + bytes->size;
    size_t size = text.size;
    if (maker->points_at_plain)
        dup_copy_padded(to, text.data, size);
    else
        size = dup_matcher_apply_plain(maker->matcher, text, maker->scan->dialect.delimiter, to);
    to[size] = maker->recipe.joiner;
    bytes->size += size + 1;
    return true;
}

static char *escape(char *to, DupText value, char joiner)
{
    const char *from = value.data;
    const char *end = from + value.size;
    const char *next_joiner = memchr(from, joiner, value.size);
    const char *next_escape = memchr(from, ESCAPE, value.size);
    while (next_joiner || next_escape) {
        bool joiner_is_next = !next_escape || (next_joiner && next_joiner < next_escape);
        const char **next = joiner_is_next ? &next_joiner : &next_escape;
        to = mempcpy(to, from, (size_t)(*next - from));
        *to++ = ESCAPE;
        from = *next;
        *next = memchr(from + 1, *from, (size_t)(end - from - 1));
    }
    return mempcpy(to, from, (size_t)(end - from));
}

static bool append_value(DupKeyMaker *maker, DupText value, bool *tidied)
{
    DupBuffer *bytes = &maker->bytes;
    const char joiner = maker->recipe.joiner;
    value = dup_matcher_apply(maker->matcher, value, tidied);
    if (!value.data || !dup_buffer_reserve(bytes, (maker->escapes ? 2 : 1) * value.size + 1))
        return false;
    char *to = bytes->data + bytes->size;
    to = maker->escapes ? escape(to, value, joiner) : mempcpy(to, value.data, value.size);
    *to++ = joiner;
    bytes->size = (size_t)(to - bytes->data);
    return true;
}

static bool append_cell(DupKeyMaker *maker, size_t row, size_t column, bool *tidied)
{
    if (!maker->scan)
        return append_value(maker, maker->values[row * maker->recipe.width + column], tidied);
    DupText cell = dup_scan_cell(maker->scan, &maker->scan->rows[row], column);
    if (maker->takes_plain && narrow_to_plain(maker, &cell, tidied))
        return append_plain(maker, cell);
    if (!dup_scan_is_plain(maker->scan, cell))
        cell = dup_cell_read_lossless(maker->reader, cell);
    return cell.data && append_value(maker, cell, tidied);
}

DUP_ALWAYS_INLINE bool append_run(DupKeyMaker *maker, size_t row, Run run, bool *tidied)
{
    if (maker->scan && maker->takes_plain && run.last < maker->scan->rows[row].cell_count) {
        DupText text = text_of_run(maker->scan, &maker->scan->rows[row], run);
        if (dup_scan_is_plain(maker->scan, text))
            return append_plain(maker, text);
    }
    for (size_t column = run.first; column <= run.last; column++)
        if (!append_cell(maker, row, column, tidied))
            return false;
    return true;
}

static bool append_surplus(DupKeyMaker *maker, size_t row, bool *tidied)
{
    size_t width = maker->recipe.width;
    size_t end = dup_scan_row_width(maker->scan, &maker->scan->rows[row], width);
    return end <= width || append_run(maker, row, (Run){width, end - 1}, tidied);
}

static inline DupText appended_since(const DupKeyMaker *maker, size_t start)
{
    return (DupText){maker->bytes.data + start, maker->bytes.size - 1 - start};
}

static bool compose_key(DupKeyMaker *maker, size_t row, DupText *key, uint8_t *mark)
{
    const DupKeyRecipe *recipe = &maker->recipe;
    size_t start = maker->bytes.size;
    bool tidied = false;
    for (size_t i = 0; i < maker->run_count; i++)
        if (!append_run(maker, row, maker->runs[i], &tidied))
            return false;
    if (recipe->with_surplus && maker->scan && !append_surplus(maker, row, &tidied))
        return false;
    if (maker->bytes.size - start == recipe->column_count)
        *mark |= DUP_MARK_BLANK;
    if (maker->appends_partition &&
        !append_run(maker, row, (Run){recipe->partition, recipe->partition}, &tidied))
        return false;
    *mark |= tidied ? DUP_MARK_TIDIED : 0;
    *key = appended_since(maker, start);
    return true;
}

/* Finds the key of a regular row in the text itself, if it is there. */
DUP_ALWAYS_INLINE bool find_key(const DupKeyMaker *maker, const DupScan *scan, const DupRow *row,
                                Run run, DupText *key, uint8_t *mark)
{
    DupText text = text_of_run(scan, row, run);
    bool tidied = false;
    if (!dup_scan_is_plain(scan, text) &&
        (run.first != run.last || !narrow_to_plain(maker, &text, &tidied)))
        return false;
    *key = text;
    *mark = (text.size == run.last - run.first) * DUP_MARK_BLANK | tidied * DUP_MARK_TIDIED |
            row->text_after_quote * DUP_MARK_IRREGULAR;
    return true;
}

static bool compose_keys(DupKeyMaker *maker, size_t count, DupText *keys, uint8_t *marks)
{
    /* Copies, because a store to a mark could change anything else. */
    const DupScan scan = maker->scan ? *maker->scan : (DupScan){0};
    const size_t width = maker->recipe.width;
    const Run run = maker->runs[0];
    const bool in_place =
        scan.rows && maker->points_at_plain && maker->run_count == 1 && !maker->appends_partition;
    for (size_t i = 0; i < count; i++) {
        if (in_place && scan.rows[i].cell_count == width &&
            find_key(maker, &scan, &scan.rows[i], run, &keys[i], &marks[i]))
            continue;
        bool irregular = scan.rows && dup_scan_is_irregular(&scan, &scan.rows[i], width);
        marks[i] = irregular ? DUP_MARK_IRREGULAR : 0;
        if (!compose_key(maker, i, &keys[i], &marks[i]))
            return false;
    }
    return true;
}

static bool compose_partitions(DupKeyMaker *maker, size_t count, DupText *partitions)
{
    for (size_t i = 0; i < count; i++) {
        if (maker->points_at_plain) {
            const DupScan *scan = maker->scan;
            partitions[i] = dup_scan_cell(scan, &scan->rows[i], maker->recipe.partition);
            if (dup_scan_is_plain(scan, partitions[i]))
                continue;
        }
        size_t start = maker->bytes.size;
        bool tidied = false;
        if (!append_cell(maker, i, maker->recipe.partition, &tidied))
            return false;
        partitions[i] = appended_since(maker, start);
    }
    return true;
}

static bool make_keys(DupKeyMaker *maker, size_t count, DupKeys *out)
{
    bool partitioned = maker->recipe.partition != DUP_NO_COLUMN;
    DupText *keys = dup_buffer_array(&maker->keys, count, sizeof *keys);
    DupText *partitions = dup_buffer_array(&maker->partitions, count * partitioned, sizeof *keys);
    uint8_t *marks = dup_buffer_array(&maker->marks, count, 1);
    if (!keys || !partitions || !marks)
        return false;

    /* Growing may move the bytes that earlier keys point into. That is rare, so go round again. */
    size_t capacity;
    do {
        capacity = maker->bytes.capacity;
        maker->bytes.size = 0;
        if (!compose_keys(maker, count, keys, marks) ||
            (partitioned && !compose_partitions(maker, count, partitions)))
            return false;
    } while (maker->bytes.capacity != capacity);
    *out = (DupKeys){count, keys, partitioned ? partitions : NULL, marks};
    return true;
}

static bool choose_reader(DupKeyMaker *maker, DupDialect dialect, const char *encoding)
{
    if (maker->reader && maker->reader_dialect.quotes == dialect.quotes &&
        strcmp(maker->reader_encoding, encoding) == 0)
        return true;
    dup_cell_reader_free(maker->reader);
    maker->reader = dup_cell_reader_new(dialect, encoding);
    maker->reader_dialect = dialect;
    *stpncpy(maker->reader_encoding, encoding, sizeof maker->reader_encoding - 1) = '\0';
    return maker->reader != NULL;
}

bool dup_key_maker_from_scan(DupKeyMaker *maker, const DupScan *scan, const char *encoding,
                             DupKeys *keys)
{
    maker->scan = scan;
    char delimiter = scan->dialect.delimiter;
    bool has_rules = maker->recipe.matching.ignore != 0;
    maker->takes_plain = (!maker->escapes || delimiter == maker->recipe.joiner) &&
                         !(has_rules && isalnum((unsigned char)delimiter));
    maker->points_at_plain = maker->takes_plain && !has_rules;
    return choose_reader(maker, scan->dialect, encoding) && make_keys(maker, scan->row_count, keys);
}

bool dup_key_maker_from_values(DupKeyMaker *maker, const DupText *values, size_t count,
                               DupKeys *keys)
{
    maker->scan = NULL;
    maker->values = values;
    maker->takes_plain = maker->points_at_plain = false;
    return make_keys(maker, count, keys);
}
