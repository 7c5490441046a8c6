/* Widths come from a table of character widths: laying out text for each of a thousand columns
 * would take longer than showing the first rows may. */
#include "config.h"

#include "app/rows/grid-columns.h"

#include "app/column-title.h"
#include "input/columns.h"

#include <glib/gi18n-lib.h>

/* In the widths of a digit. */
#define NARROWEST 5
#define WIDEST_GROWN 24
#define WIDEST_SAMPLED 40
#define WIDEST_RESIZED 400

#define MOST_BYTES_MEASURED 400

static int digits(const DupGridColumns *columns, int count)
{
    return PANGO_PIXELS_CEIL(count * columns->advances['0']);
}

void dup_grid_columns_set_font(DupGridColumns *columns, PangoContext *context)
{
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    for (char character = '~'; character >= ' '; character--) {
        pango_layout_set_text(layout, &character, 1);
        pango_layout_get_size(layout, &columns->advances[(int)character], NULL);
    }
    for (int control = 0; control < ' '; control++)
        columns->advances[control] = columns->advances['M'];
}

int dup_grid_columns_measure(const DupGridColumns *columns, DupText text)
{
    int width = 0;
    const char *end = text.data + MIN(text.size, MOST_BYTES_MEASURED);
    for (const char *at = text.data; at < end; at = g_utf8_next_char(at)) {
        if ((guchar)*at < G_N_ELEMENTS(columns->advances))
            width += columns->advances[(guchar)*at];
        else
            width += columns->advances['0'] * (g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1);
    }
    return PANGO_PIXELS_CEIL(width + columns->advances[' ']);
}

static void place(DupGridColumns *columns)
{
    DupGridColumn *end = columns->all + columns->count;
    gint64 spare = columns->room;
    gint64 wanted = 0;
    for (DupGridColumn *column = columns->all; column < end; column++) {
        spare -= column->least_width;
        wanted += MAX(column->full_width - column->least_width, 0);
    }
    spare = CLAMP(spare, 0, wanted);

    columns->width = 0;
    for (DupGridColumn *column = columns->all; column < end; column++) {
        column->start = columns->width;
        column->width = column->least_width;
        if (column->full_width > column->least_width)
            column->width += (column->full_width - column->least_width) * spare / MAX(wanted, 1);
        columns->width += column->width;
    }
}

void dup_grid_columns_set_room(DupGridColumns *columns, int room)
{
    columns->room = room;
    place(columns);
}

static gboolean widen(DupGridColumns *columns, DupGridColumn *column, int content, int most_digits)
{
    int width = MIN(content, digits(columns, most_digits)) + 2 * DUP_CELL_PADDING;
    if (column->resized || width <= column->least_width)
        return FALSE;
    column->least_width = width;
    return TRUE;
}

static int measure_bold(const DupGridColumns *columns, const char *text)
{
    return dup_grid_columns_measure(columns, (DupText){text, strlen(text)}) * DUP_BOLD_PERCENT /
           100;
}

static void fit_header(DupGridColumns *columns, DupGridColumn *column)
{
    int width = MIN(measure_bold(columns, column->name), digits(columns, WIDEST_GROWN));
    if (column->role)
        width += measure_bold(columns, column->role) + 2 * DUP_BADGE_PADDING;
    widen(columns, column, width, WIDEST_SAMPLED);
}

DupGridColumns *dup_grid_columns_new(const DupLayout *layout, PangoContext *context)
{
    DupGridColumns *columns = g_new0(DupGridColumns, 1);
    columns->count = layout->column_count + 1;
    columns->all = g_new0(DupGridColumn, columns->count);
    dup_grid_columns_set_font(columns, context);
    for (guint i = 0; i < layout->column_count; i++) {
        columns->all[i].name = dup_column_title(layout, i);
        columns->all[i].least_width = digits(columns, NARROWEST);
        fit_header(columns, &columns->all[i]);
    }
    /* Translators: heads the cells of rows that are longer than the table's header. */
    columns->all[layout->column_count].name = g_strdup(_("Extra cells"));
    place(columns);
    return columns;
}

void dup_grid_columns_free(DupGridColumns *columns)
{
    for (guint i = 0; i < columns->count; i++)
        g_free(columns->all[i].name);
    g_free(columns->all);
    g_free(columns);
}

guint dup_grid_columns_set_roles(DupGridColumns *columns, const DupLayout *layout,
                                 const DupSettings *settings)
{
    g_autofree gboolean *is_key = g_new0(gboolean, columns->count);
    g_autoptr(GArray) keys = NULL;
    if (settings->keys && settings->keys[0])
        keys = dup_columns_find_all(layout, (const char *const *)settings->keys, NULL);
    for (guint i = 0; keys && i < keys->len; i++)
        is_key[g_array_index(keys, guint, i)] = TRUE;
    guint partition;
    if (!settings->partition || !dup_columns_find(layout, settings->partition, &partition, NULL))
        partition = columns->count;

    guint first_new_key = columns->count;
    for (guint i = 0; i < columns->count; i++) {
        DupGridColumn *column = &columns->all[i];
        if (is_key[i] && !column->is_key)
            first_new_key = MIN(first_new_key, i);
        column->is_key = is_key[i];
        /* Translators: these two stand beside a column's name. */
        column->role = i == partition ? _("partition") : is_key[i] ? _("key") : NULL;
        if (column->role)
            fit_header(columns, column);
    }
    place(columns);
    return first_new_key;
}

/* Digits with a sign and separators. Dates and long codes read better from the left. */
static gboolean looks_like_number(DupText text)
{
    gsize digit_count = 0;
    for (gsize i = 0; i < text.size; i++) {
        char c = text.data[i];
        gboolean signs = (c == '-' || c == '+') && i == 0;
        if (g_ascii_isdigit(c))
            digit_count++;
        else if (!signs && c != '.' && c != ',' && c != '\'' && c != '%')
            return FALSE;
    }
    return digit_count > 0;
}

static void count_kind(DupGridColumn *column, DupText value)
{
    if (looks_like_number(value))
        column->numbers++;
    else
        column->others++;
}

void dup_grid_columns_sample(DupGridColumns *columns, const DupLine *line)
{
    for (guint i = 0; line->record && i < MIN(line->record->count, line->column_count); i++) {
        DupGridColumn *column = &columns->all[i];
        DupText value = line->record->cells[i].value;
        if (value.size == 0)
            continue;
        int width = dup_grid_columns_measure(columns, value);
        count_kind(column, value);
        column->total_width += width;
        column->full_width = MAX(column->full_width, width + 2 * DUP_CELL_PADDING);
    }
}

/* One long value must not push the other columns out of sight, so the mean sets a bound. */
void dup_grid_columns_end_sample(DupGridColumns *columns)
{
    for (DupGridColumn *column = columns->all; column < columns->all + columns->count; column++) {
        int widest = column->full_width - 2 * DUP_CELL_PADDING;
        int filled = (int)(column->numbers + column->others);
        if (filled == 0)
            continue;
        widen(columns, column, widest, WIDEST_GROWN);
        widen(columns, column, MIN(widest, column->total_width / filled * 3 / 2), WIDEST_SAMPLED);
    }
    place(columns);
}

void dup_grid_columns_fit(DupGridColumns *columns, const DupLine *line)
{
    if (!line->record)
        return;
    gboolean moved = FALSE;
    for (guint i = 0; i < MIN(line->record->count, line->column_count); i++) {
        DupGridColumn *column = &columns->all[i];
        DupText value = line->record->cells[i].value;
        if (value.size > 0 && column->numbers + column->others == 0)
            count_kind(column, value);
        moved |= widen(columns, column, dup_grid_columns_measure(columns, value), WIDEST_GROWN);
    }
    if (line->record->count > line->column_count) {
        DupGridColumn *surplus = &columns->all[line->column_count];
        moved |= widen(columns, surplus, digits(columns, WIDEST_GROWN), WIDEST_GROWN);
    }
    if (moved)
        place(columns);
}

void dup_grid_columns_resize(DupGridColumns *columns, guint column, int width)
{
    DupGridColumn *resized = &columns->all[column];
    resized->full_width = resized->least_width =
        CLAMP(width, digits(columns, NARROWEST), digits(columns, WIDEST_RESIZED));
    resized->resized = TRUE;
    place(columns);
}

guint dup_grid_columns_last(const DupGridColumns *columns)
{
    return columns->count - (columns->all[columns->count - 1].width > 0 ? 1 : 2);
}

guint dup_grid_columns_at(const DupGridColumns *columns, int x)
{
    guint column = dup_grid_columns_last(columns);
    while (column > 0 && columns->all[column].start > x)
        column--;
    return column;
}
