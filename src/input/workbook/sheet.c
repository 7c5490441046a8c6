/* Cells are written as they end. A cell with nothing in it leaves no trace, whatever its style. */
#include "input/workbook/sheet.h"

#include "core/cell.h"
#include "input/layout/finder.h"
#include "input/number-text.h"
#include "input/workbook/shared-strings.h"

#define MOST_COLUMNS 16384
#define MOST_ROWS_LEFT_OUT (1 << 20)

/* By the first letter of the attribute t, but for "str". */
typedef enum {
    CELL_NUMBER = 'n',
    CELL_SHARED = 's',
    CELL_BOOLEAN = 'b',
    CELL_TEXT = 't',
} CellType;

typedef struct {
    DupSource source;
    DupXml *xml;
    DupStrings *strings;
    GByteArray *number_kinds;
    gboolean from_1904;
    DupSheetStart start;
    gboolean is_measuring;

    DupBuffer text;
    gsize given;

    gboolean in_row;
    guint64 row, last_written_row; /* from 1 */
    guint column, last_written_column;

    CellType type;
    guint64 style;
    DupRichText value;
    DupBuffer formula;
    gboolean has_formula;
} Sheet;

static gboolean is(const char *name, char letter)
{
    return name[0] == letter && name[1] == '\0';
}

/* G_MAXUINT64 unless it is a few digits. */
static guint64 read_count(const char *digits, gsize size)
{
    guint64 count = size > 0 && size < 19 ? 0 : G_MAXUINT64;
    for (gsize i = 0; i < size && count != G_MAXUINT64; i++)
        count = g_ascii_isdigit(digits[i]) ? count * 10 + (guint)(digits[i] - '0') : G_MAXUINT64;
    return count;
}

/* "AB12" is column 28. */
static guint read_column(const char *reference)
{
    guint column = 0;
    for (; g_ascii_isalpha(*reference) && column <= MOST_COLUMNS; reference++)
        column = column * 26 + (guint)(*reference & 31);
    return column;
}

static void start_row(Sheet *self, const char **attributes)
{
    const char *digits = dup_xml_attribute(attributes, "r");
    guint64 row = *digits ? read_count(digits, strlen(digits)) : 0;
    self->row = MAX(row, self->row + 1);
    self->column = self->last_written_column = 0;
    self->in_row = TRUE;
    if (self->row - self->last_written_row > MOST_ROWS_LEFT_OUT)
        dup_xml_stop(self->xml, NULL);
}

static void start_cell(Sheet *self, const char **attributes)
{
    self->column++;
    self->type = CELL_NUMBER;
    self->style = 0;
    self->value.text.size = self->formula.size = 0;
    self->has_formula = FALSE;
    for (; *attributes; attributes += 2) {
        const char *value = attributes[1];
        if (is(attributes[0], 'r'))
            self->column = read_column(value);
        else if (is(attributes[0], 's'))
            self->style = read_count(value, strlen(value));
        else if (is(attributes[0], 't'))
            self->type =
                is(value, 'n') || is(value, 's') || is(value, 'b') ? (CellType)*value : CELL_TEXT;
    }
}

static void on_start(gpointer data, const char *name, const char **attributes)
{
    Sheet *self = data;
    if (!self->in_row) {
        if (g_str_equal(name, "row"))
            start_row(self, attributes);
    } else if (is(name, 'c')) {
        start_cell(self, attributes);
    } else if (is(name, 'v')) {
        dup_xml_collect(self->xml, &self->value.text);
    } else if (is(name, 'f')) {
        self->has_formula = TRUE;
        dup_xml_collect(self->xml, &self->formula);
    } else {
        dup_rich_text_start(&self->value, self->xml, name);
    }
}

static gboolean repeat(DupBuffer *text, char c, gsize count)
{
    if (!dup_buffer_reserve(text, count))
        return FALSE;
    memset(text->data + text->size, c, count);
    text->size += count;
    return TRUE;
}

/* Spreadsheets store 1.1 as 1.1000000000000001. Whole numbers keep every digit. */
static gboolean has_surplus_digits(DupText stored)
{
    if (memchr(stored.data, 'E', stored.size) || memchr(stored.data, 'e', stored.size))
        return TRUE;
    return (stored.size > 16 || stored.data[stored.size - 1] == '0') &&
           memchr(stored.data, '.', stored.size);
}

static gboolean write_number(Sheet *self)
{
    DupText stored = dup_buffer_text(&self->value.text);
    DupNumberKind kind = self->style < self->number_kinds->len
                             ? self->number_kinds->data[self->style]
                             : DUP_NUMBER_PLAIN;
    if (kind != DUP_NUMBER_PLAIN || has_surplus_digits(stored)) {
        self->value.text.data[stored.size] = '\0'; /* in the buffer's padding */
        char *end;
        double number = g_ascii_strtod(stored.data, &end);
        if (end == stored.data + stored.size) {
            char text[DUP_NUMBER_BYTES];
            gsize size = kind != DUP_NUMBER_PLAIN
                             ? dup_days_to_text(number, kind, self->from_1904, text)
                             : 0;
            return dup_buffer_append(&self->text, text,
                                     size ? size : dup_real_to_text(number, text));
        }
    }
    return dup_cell_write(&self->text, stored, ',');
}

/* A formula that was never calculated stands for itself, since a blank would match other blanks. */
static gboolean write_formula(Sheet *self)
{
    DupBuffer *value = &self->value.text;
    self->start.has_bare_formulas = TRUE;
    return dup_buffer_append(value, "=", 1) &&
           dup_buffer_append(value, self->formula.data, self->formula.size) &&
           dup_cell_write(&self->text, dup_buffer_text(value), ',');
}

static gboolean write_value(Sheet *self)
{
    DupBuffer *value = &self->value.text;
    if (value->size == 0)
        return write_formula(self);
    if (self->type == CELL_NUMBER)
        return write_number(self);
    if (self->type == CELL_BOOLEAN) {
        const char *word = value->data[0] == '1' || value->data[0] == 't' ? "TRUE" : "FALSE";
        return dup_buffer_append(&self->text, word, strlen(word));
    }
    dup_unescape_string(value);
    return dup_cell_write(&self->text, dup_buffer_text(value), ',');
}

/* Fails without an error where the sheet makes no sense. */
static gboolean end_cell(Sheet *self, GError **error)
{
    DupBuffer *text = &self->text;
    DupText value = dup_buffer_text(&self->value.text);
    if (value.size == 0 && !(self->has_formula && self->type == CELL_NUMBER))
        return TRUE;
    if (self->column <= self->last_written_column || self->column > MOST_COLUMNS)
        return FALSE;

    gsize before = text->size;
    gboolean is_first = self->last_written_column == 0;
    if ((is_first && !repeat(text, '\n', self->row - self->last_written_row - 1)) ||
        !repeat(text, ',', self->column - self->last_written_column - (guint)is_first))
        return dup_fail_memory(error);
    gsize start = text->size;
    if (self->type == CELL_SHARED) {
        if (!dup_strings_append(self->strings, read_count(value.data, value.size), text, error))
            return FALSE;
    } else if (!write_value(self)) {
        return dup_fail_memory(error);
    }

    if (text->size == start)
        text->size = before;
    else
        self->last_written_column = self->column;
    return text->size - self->given <= DUP_MAX_ROW_BYTES + MOST_ROWS_LEFT_OUT ||
           dup_fail_scan(error, DUP_SCAN_ROW_TOO_LONG, self->row);
}

static gboolean end_row(Sheet *self, GError **error)
{
    guint width = self->last_written_column;
    self->in_row = FALSE;
    if (width == 0)
        return TRUE;
    if (self->is_measuring)
        self->start.width = MAX(self->start.width, width);
    self->last_written_row = self->row;
    return (repeat(&self->text, ',', MAX(self->start.width, width) - width) &&
            repeat(&self->text, '\n', 1)) ||
           dup_fail_memory(error);
}

static void on_end(gpointer data, const char *name)
{
    Sheet *self = data;
    if (!self->in_row)
        return;
    GError *error = NULL;
    if (is(name, 'c') ? !end_cell(self, &error)
                      : name[0] == 'r' && g_str_equal(name, "row") && !end_row(self, &error))
        dup_xml_stop(self->xml, error);
    dup_rich_text_end(&self->value, name);
}

static gboolean compose(Sheet *self, gsize size, GCancellable *cancellable, GError **error)
{
    while (self->text.size < size && !dup_xml_has_ended(self->xml))
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !dup_xml_advance(self->xml, error))
            return FALSE;
    return TRUE;
}

static gssize read_sheet(DupSource *source, char *bytes, gsize size, GCancellable *cancellable,
                         GError **error)
{
    Sheet *self = (Sheet *)source;
    if (!compose(self, 1, cancellable, error) ||
        (self->text.size == 0 && !dup_strings_verify(self->strings, cancellable, error)))
        return -1;
    return dup_source_hand_over(&self->text, &self->given, bytes, size);
}

static guint64 estimate_sheet(DupSource *source)
{
    Sheet *self = (Sheet *)source;
    double composed = (double)(source->made + self->text.size - self->given);
    return (guint64)MIN(composed / MAX(dup_xml_progress(self->xml), 1e-9), 0x1p62);
}

static void clear_sheet(DupSource *source)
{
    Sheet *self = (Sheet *)source;
    g_clear_pointer(&self->xml, dup_xml_free);
    g_clear_pointer(&self->strings, dup_strings_free);
    g_byte_array_unref(self->number_kinds);
    dup_buffer_clear(&self->text);
    dup_buffer_clear(&self->value.text);
    dup_buffer_clear(&self->formula);
}

static gboolean rewind_sheet(Sheet *self, const DupZip *zip, const char *part, GError **error)
{
    static const DupXmlHandlers handlers = {on_start, on_end};
    g_clear_pointer(&self->xml, dup_xml_free);
    self->text.size = self->row = self->last_written_row = 0;
    self->in_row = self->value.is_phonetic = FALSE;
    self->xml = dup_xml_open(zip, part, &handlers, self, error);
    return self->xml != NULL;
}

/* The size that a sheet claims for itself is often wrong, so its first rows are read twice. */
static gboolean measure(Sheet *self, GCancellable *cancellable, GError **error)
{
    self->is_measuring = TRUE;
    do {
        if (!compose(self, self->text.size + DUP_SAMPLE_BYTES, cancellable, error))
            return FALSE;
    } while (self->start.width == 0 && !dup_xml_has_ended(self->xml));
    self->is_measuring = FALSE;
    return TRUE;
}

DupSource *dup_sheet_open(const DupBook *book, const char *part, DupSheetStart *start,
                          GCancellable *cancellable, GError **error)
{
    static const DupSourceClass class = {read_sheet, estimate_sheet, clear_sheet};
    Sheet *self = dup_source_new(&class, sizeof *self, NULL);
    g_autoptr(DupSource) source = &self->source;
    self->number_kinds = g_byte_array_ref(book->number_kinds);
    self->from_1904 = book->from_1904;
    self->strings = dup_strings_open(book->zip, book->strings_part, error);
    if (!self->strings || !rewind_sheet(self, book->zip, part, error) ||
        !measure(self, cancellable, error) || !rewind_sheet(self, book->zip, part, error))
        return NULL;
    *start = self->start;
    return g_steal_pointer(&source);
}
