/* The partitions are sorted on a worker, and only while the view is shown. The table keeps the last
 * order until the next is ready. */
#include "config.h"

#include "app/figures/partitions-view.h"

#include "app/figures/figure-table.h"
#include "app/figures/partition-order.h"
#include "app/job.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

struct _DupPartitionsView {
    DupView parent;
    DupJob *job;
    DupPartitionOrder *order;
    gboolean needs_sorting;

    GtkStack *pages;
    GtkLabel *caption;
    GtkSpinner *spinner;
    DupFigureTable *table;
};

G_DEFINE_FINAL_TYPE(DupPartitionsView, dup_partitions_view, DUP_TYPE_VIEW)

static const DupFigureColumn columns[] = {
    [DUP_BY_VALUE] = {N_("Partition"), DUP_FIGURE_TEXT, 14, .expands = TRUE, .sorts = TRUE},
    [DUP_BY_ROWS] = {N_("Rows"), DUP_FIGURE_NUMBER, 10, .sorts = TRUE},
    [DUP_BY_DISTINCT_KEYS] = {N_("Distinct keys"), DUP_FIGURE_NUMBER, 10, .sorts = TRUE},
    [DUP_BY_REPEATS] = {N_("Repeats"), DUP_FIGURE_BAR, 10, .sorts = TRUE},
    [DUP_BY_RATE] = {N_("Repeat rate"), DUP_FIGURE_BAR, 7, .sorts = TRUE},
};

typedef struct {
    DupSummary *summary;
    DupFigureOrder order;
} Request;

/* NULL unless the result has a partition column. */
static DupSummary *get_summary(DupPartitionsView *self)
{
    DupResult *result = dup_document_get_result(dup_view_get_document(self));
    return result && dup_result_settings(result)->partition ? dup_result_summary(result) : NULL;
}

static void fill_cell(gpointer owner, guint row, guint column, DupFigureCell *cell)
{
    const DupPartitionOrder *order = DUP_PARTITIONS_VIEW(owner)->order;
    const DupPartition *partition = &order->summary->partitions[order->indexes[row]];
    if (column == DUP_BY_VALUE) {
        cell->text = partition->value[0] ? dup_format_name(partition->value) : g_strdup(_("Blank"));
        cell->style = partition->value[0] ? NULL : "absent";
    } else if (column == DUP_BY_ROWS) {
        cell->text = g_strdup(dup_format_count(partition->rows).text);
    } else if (column == DUP_BY_DISTINCT_KEYS) {
        cell->text = g_strdup(dup_format_count(partition->rows - partition->repeats).text);
    } else if (column == DUP_BY_REPEATS) {
        cell->text = g_strdup(dup_format_count(partition->repeats).text);
        cell->bar = (double)partition->repeats / (double)MAX(order->most_repeats, 1);
    } else {
        cell->text = g_strdup(dup_format_share(partition->repeats, partition->rows).text);
        cell->bar = partition->repeats ? dup_partition_rate(partition) / order->highest_rate : 0;
    }
}

static void show_order(DupPartitionsView *self, DupPartitionOrder *order)
{
    dup_job_discard(self->order, (GDestroyNotify)dup_partition_order_unref);
    self->order = order ? dup_partition_order_ref(order) : NULL;
    gsize count = order ? order->summary->partition_count : 0;
    dup_figure_table_show(self->table, (guint)count);
    dup_figure_table_select(self->table, 0);

    g_autofree char *caption = g_strdup_printf(
        /* Translators: the plural form is that of the second number. */
        g_dngettext(GETTEXT_PACKAGE, "Repeats in %s of %s partition. Choose it to see its rows.",
                    "Repeats in %s of %s partitions. Choose one to see its rows.", count),
        dup_format_count(order ? order->with_repeats : 0).text, dup_format_count(count).text);
    gtk_label_set_text(self->caption, order ? caption : "");
}

static gpointer run_sort(DupJob *job, gpointer data, GError **error)
{
    const Request *request = data;
    return dup_partition_order_new(request->summary, request->order.column,
                                   request->order.descending, dup_job_cancellable(job), error);
}

static void free_request(gpointer data)
{
    g_autofree Request *request = data;
    dup_summary_unref(request->summary);
}

static void on_sort_done(gpointer owner, gpointer order, const GError *error)
{
    DupPartitionsView *self = owner;
    gtk_spinner_stop(self->spinner);
    show_order(self, order);
    if (error)
        dup_document_fail(dup_view_get_document(self), error);
}

static void sort_if_needed(DupPartitionsView *self)
{
    static const DupJobSteps steps = {run_sort, NULL, on_sort_done, free_request,
                                      (GDestroyNotify)dup_partition_order_unref};
    DupSummary *summary = get_summary(self);
    if (!self->needs_sorting || !summary || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->needs_sorting = FALSE;
    Request request = {dup_summary_ref(summary), dup_figure_table_get_order(self->table)};
    dup_job_start(&self->job, &steps, self, g_memdup2(&request, sizeof request));
    gtk_spinner_start(self->spinner);
}

static void on_sorted(DupPartitionsView *self)
{
    self->needs_sorting = TRUE;
    sort_if_needed(self);
}

/* The row may belong to the last result while the new one is being sorted. */
static void on_activated(DupPartitionsView *self, guint row)
{
    if (self->order && self->order->summary == get_summary(self))
        dup_document_show_partition(dup_view_get_document(self), self->order->indexes[row]);
}

static void show_page(DupView *view)
{
    DupPartitionsView *self = DUP_PARTITIONS_VIEW(view);
    DupDocument *document = dup_view_get_document(self);
    gboolean is_checking = dup_document_get_state(document) == DUP_STATE_CHECKING;
    gtk_stack_set_visible_child_name(self->pages, get_summary(self) ? "table"
                                                  : !dup_document_get_settings(document)->partition
                                                      ? "no-column"
                                                  : is_checking ? "checking"
                                                                : "unchecked");
}

static void show_result(DupView *view)
{
    DupPartitionsView *self = DUP_PARTITIONS_VIEW(view);
    dup_job_cancel(&self->job);
    gtk_spinner_stop(self->spinner);
    if (!get_summary(self) || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        show_order(self, NULL);
    on_sorted(self);
    show_page(view);
}

static void dup_partitions_view_dispose(GObject *object)
{
    DupPartitionsView *self = DUP_PARTITIONS_VIEW(object);
    dup_job_cancel(&self->job);
    G_OBJECT_CLASS(dup_partitions_view_parent_class)->dispose(object);
    dup_job_discard(g_steal_pointer(&self->order), (GDestroyNotify)dup_partition_order_unref);
}

static void dup_partitions_view_class_init(DupPartitionsViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dup_partitions_view_dispose;
    DUP_VIEW_CLASS(class)->settings_changed = show_page;
    DUP_VIEW_CLASS(class)->result_changed = show_result;
    DUP_VIEW_CLASS(class)->state_changed = show_page;

    g_type_ensure(DUP_TYPE_FIGURE_TABLE);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                DUP_RESOURCE_PATH "/partitions-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DupPartitionsView, pages);
    gtk_widget_class_bind_template_child(widget_class, DupPartitionsView, caption);
    gtk_widget_class_bind_template_child(widget_class, DupPartitionsView, spinner);
    gtk_widget_class_bind_template_child(widget_class, DupPartitionsView, table);
    gtk_widget_class_bind_template_callback(widget_class, sort_if_needed);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void dup_partitions_view_init(DupPartitionsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dup_figure_table_set_up(self->table, _("Partitions"), columns, G_N_ELEMENTS(columns), fill_cell,
                            self);
    dup_figure_table_set_order(self->table, (DupFigureOrder){DUP_BY_REPEATS, TRUE});
    gtk_column_view_set_single_click_activate(dup_figure_table_get_view(self->table), TRUE);
    g_signal_connect_swapped(self->table, "sorted", G_CALLBACK(on_sorted), self);
}
