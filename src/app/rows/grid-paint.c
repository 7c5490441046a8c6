/* Draws the grid. Each line keeps the layouts of its texts, since making them is most of the cost.
 */
#include "config.h"

#include "app/rows/grid-private.h"

#include "output/format.h"

#include <glib/gi18n-lib.h>

#define NARROWEST_CHARACTER 3
#define MOST_LAYOUTS_KEPT 100
#define BADGE_INSET 5

/* A line's layouts are known by their column, or by one of these. In the header, a column's role
 * counts down from FIRST_ROLE. */
enum { NUMBER = -1, BADGE = -2, TITLE = -3, NOTE = -4, FIRST_ROLE = -5 };

typedef enum { PLAIN, BOLD, SMALL_BOLD, ITALIC } Face;

typedef struct {
    DupGrid *grid;
    GtkSnapshot *snapshot;
    float width;
    float gutter;
    guint first_column;
    guint last_column;
    GdkRGBA ink, paper, accent, mark;
    GdkRGBA badge_inks[DUP_TONE_COUNT];
    GdkRGBA badge_papers[DUP_TONE_COUNT];

    /* The line being drawn. */
    DupLine *line;
    float y;
    float height;
} Painter;

static GdkRGBA faded(GdkRGBA colour, float share)
{
    colour.alpha *= share;
    return colour;
}

static GdkRGBA look_up(GtkStyleContext *style, const char *name)
{
    GdkRGBA colour;
    if (!gtk_style_context_lookup_color(style, name, &colour))
        gtk_style_context_get_color(style, &colour);
    return colour;
}

static void choose_colours(Painter *painter)
{
    GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(painter->grid));
    gtk_style_context_get_color(style, &painter->ink);
    painter->paper = look_up(style, "view_bg_color");
    painter->accent = look_up(style, "accent_color");
    painter->mark = look_up(style, "warning_bg_color");

    painter->badge_inks[DUP_TONE_QUIET] = faded(painter->ink, 0.6F);
    painter->badge_inks[DUP_TONE_NEUTRAL] = painter->ink;
    painter->badge_papers[DUP_TONE_NEUTRAL] = faded(painter->ink, 0.12F);
    painter->badge_inks[DUP_TONE_GOOD] = look_up(style, "success_fg_color");
    painter->badge_papers[DUP_TONE_GOOD] = look_up(style, "success_bg_color");
    painter->badge_inks[DUP_TONE_WARNING] = look_up(style, "warning_fg_color");
    painter->badge_papers[DUP_TONE_WARNING] = painter->mark;
}

static void fill(Painter *painter, GdkRGBA colour, float x, float y, float width, float height)
{
    gtk_snapshot_append_color(painter->snapshot, &colour, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void fill_line(Painter *painter, GdkRGBA colour, float x, float width)
{
    fill(painter, colour, x, painter->y, width, painter->height);
}

static PangoLayout *find_layout(Painter *painter, int part)
{
    return g_hash_table_lookup(painter->line->layouts, GINT_TO_POINTER(part));
}

static PangoLayout *get_layout(Painter *painter, int part, const char *text, Face face)
{
    PangoLayout *layout = find_layout(painter, part);
    if (layout)
        return layout;
    layout = gtk_widget_create_pango_layout(GTK_WIDGET(painter->grid), text);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_auto_dir(layout, FALSE);
    if (face != PLAIN) {
        g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, face == ITALIC
                                               ? pango_attr_style_new(PANGO_STYLE_ITALIC)
                                               : pango_attr_weight_new(PANGO_WEIGHT_BOLD));
        if (face == SMALL_BOLD)
            pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
        pango_layout_set_attributes(layout, attributes);
    }
    g_hash_table_insert(painter->line->layouts, GINT_TO_POINTER(part), layout);
    return layout;
}

/* Draws within `room`, at `alignment` from 0 for its left to 1 for its right. Returns its end. */
static float draw_text(Painter *painter, PangoLayout *layout, GdkRGBA colour, float x, float room,
                       float alignment)
{
    pango_layout_set_width(layout, (int)MAX(room, 1) * PANGO_SCALE);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    x += floorf((room - (float)width) * alignment);
    float y = painter->y + floorf((painter->height - (float)height) / 2);
    gtk_snapshot_save(painter->snapshot);
    gtk_snapshot_translate(painter->snapshot, &GRAPHENE_POINT_INIT(x, y));
    gtk_snapshot_append_layout(painter->snapshot, layout, &colour);
    gtk_snapshot_restore(painter->snapshot);
    return x + (float)width;
}

static float badge_width(PangoLayout *layout)
{
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return (float)width + 2 * DUP_BADGE_PADDING;
}

static void draw_badge(Painter *painter, PangoLayout *layout, GdkRGBA ink, GdkRGBA paper, float x,
                       float width)
{
    float height = (float)painter->grid->line_height - 2 * BADGE_INSET;
    float y = painter->y + floorf((painter->height - height) / 2);
    if (paper.alpha > 0) {
        GskRoundedRect shape;
        gsk_rounded_rect_init_from_rect(&shape, &GRAPHENE_RECT_INIT(x, y, width, height),
                                        height / 2);
        gtk_snapshot_push_rounded_clip(painter->snapshot, &shape);
        fill(painter, paper, x, y, width, height);
        gtk_snapshot_pop(painter->snapshot);
    }
    draw_text(painter, layout, ink, x, width, 0.5F);
}

/* Returns where the next text may start. */
static float draw_line_badge(Painter *painter, float x, float least_width)
{
    const DupLine *line = painter->line;
    if (!line->badge)
        return x;
    PangoLayout *layout =
        get_layout(painter, BADGE, line->badge, line->tone == DUP_TONE_QUIET ? PLAIN : SMALL_BOLD);
    float width = MAX(badge_width(layout), least_width);
    draw_badge(painter, layout, painter->badge_inks[line->tone], painter->badge_papers[line->tone],
               x, width);
    return x + width + DUP_BADGE_PADDING;
}

static void draw_note(Painter *painter, float x, float end)
{
    const DupLine *line = painter->line;
    GdkRGBA colour = line->linked ? painter->accent : faded(painter->ink, 0.7F);
    if (line->note && end - x > 2 * DUP_CELL_PADDING)
        draw_text(painter, get_layout(painter, NOTE, line->note, PLAIN), colour, x, end - x, 0);
}

static gboolean draw_selection(Painter *painter)
{
    gboolean is_selected = dup_grid_is_selected(painter->grid, painter->line->position);
    if (is_selected)
        fill_line(painter, faded(painter->accent, 0.16F), 0, painter->width);
    return is_selected;
}

static void draw_heading(Painter *painter)
{
    fill_line(painter, painter->paper, 0, painter->width);
    if (!draw_selection(painter))
        fill_line(painter, faded(painter->ink, 0.06F), 0, painter->width);
    fill(painter, faded(painter->ink, 0.15F), 0, painter->y, painter->width, 1);
    float x = draw_line_badge(painter, DUP_CELL_PADDING, 0);
    float end = painter->width - DUP_CELL_PADDING;
    PangoLayout *title = get_layout(painter, TITLE, painter->line->title, BOLD);
    x = draw_text(painter, title, painter->ink, x, (end - x) / 2, 0);
    draw_note(painter, x + DUP_CELL_PADDING, end);
}

static void draw_gutter(Painter *painter)
{
    const DupGrid *grid = painter->grid;
    PangoLayout *number = find_layout(painter, NUMBER);
    if (!number)
        number = get_layout(painter, NUMBER, dup_format_count(painter->line->row + 1).text, PLAIN);
    float width = (float)grid->number_width;
    draw_text(painter, number, faded(painter->ink, 0.6F), 0, width - DUP_CELL_PADDING, 1);
    if (grid->flag_title) {
        float x = draw_line_badge(painter, width + DUP_CELL_PADDING, (float)grid->badge_width);
        draw_note(painter, x, painter->gutter - 2);
    }
}

static void draw_cell(Painter *painter, guint index)
{
    const DupLine *line = painter->line;
    const DupGridColumn *column = &painter->grid->columns->all[index];
    float x = (float)dup_grid_column_x(painter->grid, index);
    float width = (float)column->width;
    if (dup_line_is_highlighted(line, index)) {
        float bottom = painter->y + painter->height;
        fill(painter, faded(painter->mark, 0.2F), x + 1, painter->y + 1, width - 2,
             painter->height - 2);
        fill(painter, painter->mark, x + 1, bottom - 2, width - 2, 1);
    }

    gboolean is_missing = index >= line->record->count && index < line->column_count;
    if (!is_missing && index < line->column_count && line->record->cells[index].value.size == 0)
        return;
    /* The text was cut to the width that its column had then. */
    PangoLayout *layout = find_layout(painter, (int)index);
    if (layout &&
        pango_layout_get_width(layout) < (column->width - 2 * DUP_CELL_PADDING) * PANGO_SCALE) {
        g_hash_table_remove(line->layouts, GINT_TO_POINTER(index));
        layout = NULL;
    }
    if (!layout && is_missing) {
        /* Translators: stands for a cell that a short row lacks. */
        layout = get_layout(painter, (int)index, _("missing"), ITALIC);
    } else if (!layout) {
        g_autofree char *text = dup_line_text(line, index, column->width / NARROWEST_CHARACTER);
        layout = get_layout(painter, (int)index, text, PLAIN);
    }
    draw_text(painter, layout, faded(painter->ink, is_missing ? 0.45F : 1), x + DUP_CELL_PADDING,
              width - 2 * DUP_CELL_PADDING, dup_grid_column_is_numeric(column) ? 1 : 0);
}

static void clip_to_cells(Painter *painter, float y, float height)
{
    gtk_snapshot_push_clip(painter->snapshot,
                           &GRAPHENE_RECT_INIT(painter->gutter, y, painter->width, height));
}

static void draw_row(Painter *painter)
{
    if (!draw_selection(painter) && painter->line->tinted)
        fill_line(painter, faded(painter->mark, 0.1F), 0, painter->width);
    fill(painter, faded(painter->ink, 0.07F), 0, painter->y, painter->width, 1);
    draw_gutter(painter);

    clip_to_cells(painter, painter->y, painter->height);
    if (!painter->line->record) {
        PangoLayout *layout = get_layout(painter, TITLE, _("This row cannot be read."), ITALIC);
        draw_text(painter, layout, faded(painter->ink, 0.6F), painter->gutter + DUP_CELL_PADDING,
                  painter->width, 0);
    }
    for (guint i = painter->first_column; painter->line->record && i <= painter->last_column; i++)
        draw_cell(painter, i);
    gtk_snapshot_pop(painter->snapshot);
}

static void start_line(Painter *painter, DupLine *line, double y, int height)
{
    painter->line = line;
    painter->y = (float)y;
    painter->height = (float)height;
    if (g_hash_table_size(line->layouts) > MOST_LAYOUTS_KEPT)
        g_hash_table_remove_all(line->layouts);
}

static void draw_line(Painter *painter, guint64 position)
{
    DupGrid *grid = painter->grid;
    start_line(painter, dup_grid_load_line(grid, position), dup_grid_line_y(grid, position),
               grid->line_height);
    if (painter->line->row == DUP_NO_ROW)
        draw_heading(painter);
    else
        draw_row(painter);
}

static void draw_column_name(Painter *painter, guint index)
{
    const DupGridColumn *column = &painter->grid->columns->all[index];
    float x = (float)dup_grid_column_x(painter->grid, index) + DUP_CELL_PADDING;
    float room = (float)column->width - 2 * DUP_CELL_PADDING;
    fill(painter, faded(painter->ink, 0.12F), x + room + DUP_CELL_PADDING - 1, BADGE_INSET, 1,
         painter->height - 2 * BADGE_INSET);

    GdkRGBA colour = column->is_key ? painter->accent : painter->ink;
    PangoLayout *name = get_layout(painter, (int)index, column->name, BOLD);
    gboolean numeric = dup_grid_column_is_numeric(column);
    if (!column->role) {
        draw_text(painter, name, colour, x, room, numeric ? 1 : 0);
        return;
    }
    PangoLayout *role = get_layout(painter, FIRST_ROLE - (int)index, column->role, SMALL_BOLD);
    float width = badge_width(role);
    float end = draw_text(painter, name, colour, x, room - width - BADGE_INSET, numeric ? 1 : 0);
    draw_badge(painter, role, colour, faded(colour, 0.14F), end + BADGE_INSET, width);
}

static void draw_header(Painter *painter)
{
    DupGrid *grid = painter->grid;
    start_line(painter, grid->header, 0, dup_grid_header_height(grid));
    fill_line(painter, painter->paper, 0, painter->width);
    fill(painter, faded(painter->ink, 0.2F), 0, painter->height - 1, painter->width, 1);

    float width = (float)grid->number_width;
    GdkRGBA dim = faded(painter->ink, 0.7F);
    draw_text(painter, get_layout(painter, NUMBER, "#", BOLD), dim, 0, width - DUP_CELL_PADDING, 1);
    if (grid->flag_title)
        draw_text(painter, get_layout(painter, TITLE, grid->flag_title, BOLD), dim,
                  width + DUP_CELL_PADDING, (float)grid->flag_width, 0);
    clip_to_cells(painter, 0, painter->height);
    for (guint i = painter->first_column; i <= painter->last_column; i++)
        draw_column_name(painter, i);
    gtk_snapshot_pop(painter->snapshot);
}

static void draw_background(Painter *painter, float height)
{
    const DupGrid *grid = painter->grid;
    clip_to_cells(painter, 0, height);
    for (guint i = painter->first_column; i <= painter->last_column; i++)
        if (grid->columns->all[i].is_key)
            fill(painter, faded(painter->accent, 0.05F), (float)dup_grid_column_x(grid, i), 0,
                 (float)grid->columns->all[i].width, height);
    gtk_snapshot_pop(painter->snapshot);
    fill(painter, faded(painter->ink, 0.12F), painter->gutter - 1, 0, 1, height);
}

static void draw_cursor(Painter *painter, float height)
{
    DupGrid *grid = painter->grid;
    if (grid->count == 0)
        return;
    float x = grid->source->row_at(grid->owner, grid->cursor) == DUP_NO_ROW ? 0 : painter->gutter;
    gtk_snapshot_push_clip(painter->snapshot, &GRAPHENE_RECT_INIT(x, 0, painter->width, height));
    gtk_widget_snapshot_child(GTK_WIDGET(grid), grid->cursor_widget, painter->snapshot);
    gtk_snapshot_pop(painter->snapshot);
}

void dup_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DupGrid *grid = DUP_GRID(widget);
    if (!grid->columns)
        return;
    int width = gtk_widget_get_width(widget);
    int left = (int)dup_grid_scrolled(grid, GTK_ORIENTATION_HORIZONTAL);
    int gutter = dup_grid_gutter_width(grid);
    Painter painter = {
        .grid = grid,
        .snapshot = snapshot,
        .width = (float)width,
        .gutter = (float)gutter,
        .first_column = dup_grid_columns_at(grid->columns, left),
        .last_column = dup_grid_columns_at(grid->columns, left + width - gutter),
    };
    choose_colours(&painter);

    guint64 end = dup_grid_get_sight_end(grid);
    float height = (float)dup_grid_line_y(grid, end);
    draw_background(&painter, height);
    for (guint64 position = dup_grid_get_sight_start(grid); position < end; position++)
        draw_line(&painter, position);
    draw_cursor(&painter, height);
    draw_header(&painter);
}
