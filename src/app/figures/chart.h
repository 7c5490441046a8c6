/* A line chart of one series, drawn in the widget's colour. Pointing at it gives the nearest
 * figures as a tooltip. */
#pragma once

#include "output/format.h"

#include <gtk/gtk.h>

typedef struct {
    double x;
    double y; /* not negative */
} DupPoint;

typedef struct {
    DupFigure (*format_x)(gpointer owner, double x);
    DupFigure (*format_y)(gpointer owner, double y);
    gboolean has_dots; /* each point is an event of its own, whose x is a whole number */
} DupChartStyle;

#define DUP_TYPE_CHART (dup_chart_get_type())
G_DECLARE_FINAL_TYPE(DupChart, dup_chart, DUP, CHART, GtkDrawingArea)

/* Once. `style` must be static. */
void dup_chart_set_up(DupChart *self, const DupChartStyle *style, gpointer owner);

/* Copies the points, which are in order of x. The axis runs from 0 to `x_end` or the last point.
 * The point at `marked`, if there is one, stands out. */
void dup_chart_show(DupChart *self, const GArray *points, double x_end, guint marked);
