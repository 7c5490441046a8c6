/* Draws the chart with cairo. The axes take the colour of the parent's text. */
#include "app/figures/chart.h"

#include <math.h>

#define GAP 8
#define Y_TICK_PIXELS 44
#define X_TICK_PIXELS 120

struct _DupChart {
    GtkDrawingArea parent;
    const DupChartStyle *style;
    gpointer owner;
    GArray *points;
    guint marked;
    DupPoint end;      /* of the axes */
    GdkRectangle plot; /* where they were last drawn */
};

G_DEFINE_FINAL_TYPE(DupChart, dup_chart, GTK_TYPE_DRAWING_AREA)

/* The least of 1, 2 or 5 times a power of ten that covers `range` in at most `steps`. */
static double round_step(double range, int steps)
{
    double rough = range / MAX(steps, 1), power = pow(10, floor(log10(rough)));
    double digit = rough / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static DupPoint point_at(DupChart *self, guint index)
{
    return g_array_index(self->points, DupPoint, index);
}

static DupPoint to_pixels(DupChart *self, DupPoint point)
{
    double across = self->end.x > 0 ? point.x / self->end.x : 0.5;
    return (DupPoint){self->plot.x + self->plot.width * across,
                      self->plot.y + self->plot.height * (1 - point.y / self->end.y)};
}

static void use_colour(cairo_t *cr, GtkWidget *widget, double opacity)
{
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha * opacity);
}

static PangoRectangle lay_out(PangoLayout *layout, DupFigure figure)
{
    PangoRectangle size;
    pango_layout_set_text(layout, figure.text, -1);
    pango_layout_get_pixel_extents(layout, NULL, &size);
    return size;
}

/* Chooses the height of the axis, and leaves room beside the plot for its labels. */
static void draw_y_axis(DupChart *self, cairo_t *cr, PangoLayout *layout, int width, int height)
{
    double top = 0;
    for (guint i = 0; i < self->points->len; i++)
        top = MAX(top, point_at(self, i).y);
    top = top > 0 ? top : 0.01;
    double step = round_step(top, CLAMP(height / Y_TICK_PIXELS, 2, 8));
    int ticks = (int)ceil(top / step);
    self->end.y = ticks * step;

    int left = 0, line = 0;
    for (int i = 0; i <= ticks; i++) {
        PangoRectangle size = lay_out(layout, self->style->format_y(self->owner, i * step));
        left = MAX(left, size.width + GAP);
        line = size.height;
    }
    self->plot = (GdkRectangle){left, line / 2, width - left - GAP, height - line * 3 / 2 - GAP};

    GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(self));
    for (int i = 0; i <= ticks; i++) {
        double y = round(to_pixels(self, (DupPoint){0, i * step}).y);
        use_colour(cr, parent, i == 0 ? 0.4 : 0.12);
        cairo_rectangle(cr, left, y, self->plot.width, 1);
        cairo_fill(cr);
        PangoRectangle size = lay_out(layout, self->style->format_y(self->owner, i * step));
        use_colour(cr, parent, 0.7);
        cairo_move_to(cr, left - GAP - size.width, y - size.height / 2.0);
        pango_cairo_show_layout(cr, layout);
    }
}

static void draw_x_axis(DupChart *self, cairo_t *cr, PangoLayout *layout, int width)
{
    double step = self->end.x > 1 ? round_step(self->end.x, self->plot.width / X_TICK_PIXELS) : 1;
    step = MAX(step, 1);
    use_colour(cr, gtk_widget_get_parent(GTK_WIDGET(self)), 0.7);
    for (int i = 0; i * step <= self->end.x; i++) {
        PangoRectangle size = lay_out(layout, self->style->format_x(self->owner, i * step));
        double x = to_pixels(self, (DupPoint){i * step}).x - size.width / 2.0;
        cairo_move_to(cr, CLAMP(x, 0, width - size.width), self->plot.y + self->plot.height + GAP);
        pango_cairo_show_layout(cr, layout);
    }
}

static void draw_series(DupChart *self, cairo_t *cr)
{
    guint count = self->points->len;
    cairo_new_path(cr);
    for (guint i = 0; i < count; i++) {
        DupPoint at = to_pixels(self, point_at(self, i));
        cairo_line_to(cr, at.x, at.y);
    }
    use_colour(cr, GTK_WIDGET(self), 1);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);

    double floor_y = self->plot.y + self->plot.height;
    cairo_line_to(cr, to_pixels(self, point_at(self, count - 1)).x, floor_y);
    cairo_line_to(cr, to_pixels(self, point_at(self, 0)).x, floor_y);
    use_colour(cr, GTK_WIDGET(self), 0.13);
    cairo_fill(cr);

    use_colour(cr, GTK_WIDGET(self), 1);
    gboolean has_room = self->style->has_dots && (int)count * GAP < self->plot.width;
    for (guint i = 0; i < count; i++) {
        if (i != self->marked && !has_room)
            continue;
        DupPoint at = to_pixels(self, point_at(self, i));
        cairo_arc(cr, at.x, at.y, i == self->marked ? 6 : 3, 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
    DupChart *self = DUP_CHART(area);
    if (self->points->len == 0)
        return;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    draw_y_axis(self, cr, layout, width, height);
    draw_x_axis(self, cr, layout, width);
    draw_series(self, cr);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    DupChart *self = DUP_CHART(widget);
    if (self->points->len == 0 || self->plot.width <= 0)
        return FALSE;
    DupPoint nearest = point_at(self, 0);
    for (guint i = 1; i < self->points->len; i++) {
        if (fabs(to_pixels(self, point_at(self, i)).x - x) <= fabs(to_pixels(self, nearest).x - x))
            nearest = point_at(self, i);
    }
    g_autofree char *text =
        g_strdup_printf("%s: %s", self->style->format_x(self->owner, nearest.x).text,
                        self->style->format_y(self->owner, nearest.y).text);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

void dup_chart_set_up(DupChart *self, const DupChartStyle *style, gpointer owner)
{
    self->style = style;
    self->owner = owner;
}

void dup_chart_show(DupChart *self, const GArray *points, double x_end, guint marked)
{
    g_array_set_size(self->points, 0);
    g_array_append_vals(self->points, points->data, points->len);
    self->end.x = points->len > 0 ? MAX(x_end, point_at(self, points->len - 1).x) : x_end;
    self->marked = marked;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void dup_chart_finalize(GObject *object)
{
    g_array_unref(DUP_CHART(object)->points);
    G_OBJECT_CLASS(dup_chart_parent_class)->finalize(object);
}

static void dup_chart_class_init(DupChartClass *class)
{
    G_OBJECT_CLASS(class)->finalize = dup_chart_finalize;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "chart");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void dup_chart_init(DupChart *self)
{
    self->points = g_array_new(FALSE, FALSE, sizeof(DupPoint));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
