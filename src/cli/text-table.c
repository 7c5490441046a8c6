/* Pads each cell to the widest of its column. */
#include "cli/text-table.h"

#include "cli/options.h"
#include "cli/terminal.h"
#include "output/destination.h"

#define WIDEST_CELL 48
#define WIDEST_LAST_CELL 200

struct DupTextTable {
    const char *alignments;
    gsize column_count;
    int *widths;
    GPtrArray *cells;
};

DupTextTable *dup_text_table_new(const char *alignments)
{
    gsize count = strlen(alignments);
    DupTextTable table = {alignments, count, g_new0(int, count),
                          g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&table, sizeof table);
}

void dup_text_table_free(DupTextTable *table)
{
    g_free(table->widths);
    g_ptr_array_unref(table->cells);
    g_free(table);
}

void dup_text_table_add_row(DupTextTable *table, ...)
{
    va_list texts;
    va_start(texts, table);
    for (gsize i = 0; i < table->column_count; i++) {
        char *cell = dup_terminal_fit(va_arg(texts, const char *),
                                      i + 1 < table->column_count ? WIDEST_CELL : WIDEST_LAST_CELL);
        int width = dup_terminal_width(cell);
        table->widths[i] = MAX(table->widths[i], width);
        g_ptr_array_add(table->cells, cell);
    }
    va_end(texts);
}

void dup_text_table_append_to(const DupTextTable *table, GString *out)
{
    for (guint i = 0; i < table->cells->len; i++) {
        const char *cell = table->cells->pdata[i];
        gsize column = i % table->column_count;
        int gap = table->widths[column] - dup_terminal_width(cell);
        int before = table->alignments[column] == 'r' ? gap : 0;
        g_string_append_printf(out, "  %*s%s%*s", before, "", cell, gap - before, "");
        if (column + 1 < table->column_count)
            continue;
        while (out->len > 0 && out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
}

int dup_text_print(GString *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DupDestination) out = dup_destination_open("-", &error);
    return out && dup_destination_drain(out, text, &error) ? DUP_EXIT_DONE
                                                           : dup_terminal_fail(error);
}
