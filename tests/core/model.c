#include "model.h"

typedef struct {
    DupDialect dialect;
    DupText text;
    gsize at;
    gsize lines;
} Reader;

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

static void free_row(gpointer data)
{
    ModelRow *row = data;
    g_ptr_array_unref(row->cells);
    g_ptr_array_unref(row->values);
    g_free(row);
}

static int peek(const Reader *reader, gsize ahead)
{
    gsize at = reader->at + ahead;
    return at < reader->text.size ? (unsigned char)reader->text.data[at] : -1;
}

static gboolean is_blank(const Reader *reader, int c)
{
    return (c == ' ' || c == '\t') && c != reader->dialect.delimiter;
}

static gboolean ends_cell(const Reader *reader, int c)
{
    return c < 0 || c == '\n' || c == '\r' || c == reader->dialect.delimiter;
}

static gsize count_blanks(const Reader *reader)
{
    gsize count = 0;
    while (is_blank(reader, peek(reader, count)))
        count++;
    return count;
}

static char take(Reader *reader)
{
    int c = peek(reader, 0);
    reader->lines += c == '\n' || (c == '\r' && peek(reader, 1) != '\n');
    reader->at++;
    return (char)c;
}

static DupScanStatus read_quoted(Reader *reader, GString *value, ModelRow *row)
{
    gsize lines = reader->lines;
    reader->at += count_blanks(reader) + 1;
    while (peek(reader, 0) != '"' || peek(reader, 1) == '"') {
        if (peek(reader, 0) < 0)
            return DUP_SCAN_UNCLOSED_QUOTE;
        reader->at += peek(reader, 0) == '"';
        g_string_append_c(value, take(reader));
    }
    reader->at++;
    if (ends_cell(reader, peek(reader, count_blanks(reader)))) {
        reader->at += count_blanks(reader);
        return DUP_SCAN_OK;
    }
    row->text_after_quote = TRUE;
    return reader->lines > lines ? DUP_SCAN_BROKEN_QUOTE : DUP_SCAN_OK;
}

static DupScanStatus read_row(Reader *reader, ModelRow *row, gsize *fault)
{
    for (;; reader->at++) {
        gsize start = *fault = reader->at;
        GString *value = g_string_new(NULL);
        g_ptr_array_add(row->values, value);
        if (reader->dialect.quotes && peek(reader, count_blanks(reader)) == '"') {
            DupScanStatus status = read_quoted(reader, value, row);
            if (status != DUP_SCAN_OK)
                return status;
        }
        while (!ends_cell(reader, peek(reader, 0)))
            g_string_append_c(value, take(reader));
        g_ptr_array_add(row->cells,
                        g_string_new_len(reader->text.data + start, (gssize)(reader->at - start)));
        row->end = reader->at;
        if (peek(reader, 0) != reader->dialect.delimiter)
            return DUP_SCAN_OK;
    }
}

static gboolean has_text(const ModelRow *row)
{
    for (guint i = 0; i < row->values->len; i++) {
        const GString *value = row->values->pdata[i];
        if (strspn(value->str, " \t") < value->len)
            return TRUE;
    }
    return row->text_after_quote;
}

static gboolean take_line_end(Reader *reader, gboolean last)
{
    int c = peek(reader, 0);
    if (!last && (c < 0 || (c == '\r' && peek(reader, 1) < 0)))
        return FALSE;
    if (c >= 0 && take(reader) == '\r' && peek(reader, 0) == '\n')
        take(reader);
    return TRUE;
}

Model model_parse(DupDialect dialect, DupText text, gboolean last)
{
    Model model = {.rows = g_ptr_array_new_with_free_func(free_row)};
    Reader reader = {dialect, text};
    while (reader.at < text.size) {
        ModelRow *row = g_new0(ModelRow, 1);
        *row = (ModelRow){.start = reader.at,
                          .cells = g_ptr_array_new_with_free_func(free_string),
                          .values = g_ptr_array_new_with_free_func(free_string)};
        DupScanStatus status = read_row(&reader, row, &model.fault);
        if (status != DUP_SCAN_OK || !take_line_end(&reader, last)) {
            model.status = status == DUP_SCAN_UNCLOSED_QUOTE && !last ? DUP_SCAN_OK : status;
            free_row(row);
            break;
        }
        model.consumed = reader.at;
        model.lines = reader.lines;
        if (has_text(row)) {
            g_ptr_array_add(model.rows, row);
        } else {
            model.empty_rows++;
            free_row(row);
        }
    }
    return model;
}

void model_clear(Model *model)
{
    g_ptr_array_unref(model->rows);
}
