/* Makes the texts of a line. A cell's text is only ever shown as plain text, never as markup. */
#include "config.h"

#include "app/rows/line.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>

DupLine *dup_line_new(guint64 position, guint64 row, guint column_count)
{
    DupLine *line = g_new(DupLine, 1);
    *line = (DupLine){.position = position, .row = row, .column_count = column_count};
    line->layouts = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    return line;
}

void dup_line_free(DupLine *line)
{
    if (!line)
        return;
    g_free(line->record);
    g_free(line->highlights);
    g_free(line->title);
    g_free(line->note);
    g_hash_table_unref(line->layouts);
    g_free(line);
}

void dup_line_highlight(DupLine *line, guint cell)
{
    if (!line->highlights)
        line->highlights = g_new0(gboolean, line->column_count + 1);
    line->highlights[MIN(cell, line->column_count)] = TRUE;
}

gboolean dup_line_is_highlighted(const DupLine *line, guint column)
{
    return line->highlights && line->highlights[column];
}

void dup_line_remark(DupLine *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = line->note;
    line->note = before ? g_strconcat(before, " · ", remark, NULL) : g_steal_pointer(&remark);
}

/* Joiners and direction marks belong to ordinary writing; overrides and the like do not. */
static gboolean is_hidden(gunichar character)
{
    switch (g_unichar_type(character)) {
    case G_UNICODE_CONTROL:
    case G_UNICODE_LINE_SEPARATOR:
    case G_UNICODE_PARAGRAPH_SEPARATOR:
        return TRUE;
    case G_UNICODE_FORMAT:
        return character == 0xad || character == 0x200b || character == 0xfeff ||
               (character >= 0x202a && character <= 0x2069);
    default:
        return FALSE;
    }
}

void dup_append_cell_text(GString *text, const DupCell *cell, guint length)
{
    const char *start = cell->value.data;
    const char *end = start + cell->value.size;
    const char *at = start;
    for (; at < end && length > 0; at = g_utf8_next_char(at), length--) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\r' && at + 1 < end && at[1] == '\n')
            continue;
        if (character == '\n' || character == '\r')
            g_string_append(text, "↵");
        else if (character == '\t')
            g_string_append(text, "⇥");
        else if (character == ' ' && (at == start || at + 1 == end))
            g_string_append(text, "␣");
        else if (is_hidden(character))
            g_string_append_printf(text, "‹%02X›", character);
        else
            g_string_append_unichar(text, character);
    }
    if (at < end || cell->cut)
        g_string_append(text, "…");
}

char *dup_line_text(const DupLine *line, guint column, guint length)
{
    GString *text = g_string_new(NULL);
    if (!line->record)
        return g_string_free(text, FALSE);
    dup_append_cell_text(text, dup_record_cell(line->record, column), length);
    for (guint cell = column + 1;
         column == line->column_count && cell < line->record->count && text->len < length; cell++) {
        g_string_append(text, " │ ");
        dup_append_cell_text(text, &line->record->cells[cell], length);
    }
    return g_string_free(text, FALSE);
}

char *dup_line_describe(const DupLine *line)
{
    g_autofree char *number = NULL;
    if (line->row != DUP_NO_ROW)
        number = g_strdup_printf(_("Row %s"), dup_format_count(line->row + 1).text);
    const char *parts[] = {number, line->badge, line->title, line->note};
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", parts[i]);
    return g_string_free(text, FALSE);
}
