/* A row for each column of the table, and under them more about the one that is selected. */
#include "config.h"

#include "app/figures/columns-view.h"

#include "app/box.h"
#include "app/column-title.h"
#include "app/figures/figure-table.h"
#include "app/figures/profiler.h"
#include "app/figures/suggested-keys.h"
#include "app/message.h"
#include "output/format.h"
#include "profile/wording.h"

#include <glib/gi18n-lib.h>

struct _DupColumnsView {
    DupView parent;
    DupProfiler *profiler;
    DupProfile *profile;
    guint *order; /* for each row, the index of its column */

    GtkStack *pages;
    AdwStatusPage *working;
    GtkProgressBar *progress;
    AdwStatusPage *failure;
    AdwBin *keys;
    DupFigureTable *table;
    GtkLabel *remarks;
    GtkLabel *spellings;
    GtkLabel *frequent_title;
    GtkBox *frequent;
    GtkButton *mixed_button;
};

G_DEFINE_FINAL_TYPE(DupColumnsView, dup_columns_view, DUP_TYPE_VIEW)

enum { POSITION, NAME, TYPE, FILLED, DISTINCT, LENGTH };

static const DupFigureColumn columns[] = {
    [POSITION] = {"#", DUP_FIGURE_NUMBER, 4, .sorts = TRUE},
    [NAME] = {N_("Column"), DUP_FIGURE_TEXT, 19, .expands = TRUE},
    [TYPE] = {N_("Type"), DUP_FIGURE_TEXT, 17, .sorts = TRUE},
    [FILLED] = {N_("Filled"), DUP_FIGURE_NUMBER, 7, .sorts = TRUE},
    [DISTINCT] = {N_("Distinct values"), DUP_FIGURE_BAR, 11, .sorts = TRUE},
    [LENGTH] = {N_("Length"), DUP_FIGURE_NUMBER, 8, .sorts = TRUE},
};

static char *title_of(DupColumnsView *self, guint index)
{
    DupInput *input = dup_document_get_input(dup_view_get_document(self));
    return dup_column_title(dup_input_layout(input), index);
}

static void fill_cell(gpointer owner, guint row, guint field, DupFigureCell *cell)
{
    DupColumnsView *self = owner;
    guint index = self->order[row];
    const DupColumnProfile *column = &self->profile->columns[index];
    if (field == POSITION) {
        cell->text = g_strdup(dup_format_count(index + 1).text);
        cell->style = "dim-label";
    } else if (field == NAME) {
        cell->text = title_of(self, index);
    } else if (field == TYPE) {
        const char *type = dup_value_type_title(column->type);
        /* Translators: a type, such as "Date", whose values are spelt in several ways. */
        cell->text =
            column->spellings->len ? g_strdup_printf(_("%s, mixed"), type) : g_strdup(type);
        cell->style = column->spellings->len ? "mixed" : NULL;
    } else if (field == FILLED) {
        cell->text = g_strdup(dup_format_share(column->filled, self->profile->rows).text);
    } else if (field == DISTINCT) {
        cell->text = dup_describe_count(column->distinct, self->profile->estimated);
        cell->bar = dup_profile_distinct_share(self->profile, index);
    } else {
        cell->text = dup_describe_lengths(column);
    }
}

static void append_frequent(DupColumnsView *self, const DupValueCount *frequent)
{
    g_autofree char *value = dup_format_name(frequent->value);
    g_autofree char *count = dup_describe_count(frequent->count, self->profile->estimated);
    g_autofree char *times = g_strconcat("× ", count, NULL);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "tooltip-text", value, NULL);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", value, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 30, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", times, "css-classes",
                                     (const char *[]){"dim-label", NULL}, NULL));
    gtk_box_append(self->frequent, GTK_WIDGET(box));
}

static void show_remarks(DupColumnsView *self, const DupColumnProfile *column)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint64 empty = self->profile->rows - column->filled;
    if (empty > 0)
        g_string_append_printf(
            text, g_dngettext(GETTEXT_PACKAGE, "%s cell is empty.", "%s cells are empty.", empty),
            dup_format_count(empty).text);
    if (column->other_type > 0)
        g_string_append_printf(g_string_append_c(text, ' '),
                               g_dngettext(GETTEXT_PACKAGE, "%s value is of another type.",
                                           "%s values are of another type.", column->other_type),
                               dup_format_count(column->other_type).text);
    if (self->profile->estimated)
        g_string_append(g_string_append_c(text, ' '), _("~ marks an estimate."));
    gtk_label_set_text(self->remarks, text->str);
}

static void show_selected(DupColumnsView *self)
{
    guint row = dup_figure_table_get_selected(self->table);
    if (row == GTK_INVALID_LIST_POSITION)
        return;
    const DupColumnProfile *column = &self->profile->columns[self->order[row]];
    g_autofree char *name = title_of(self, self->order[row]);
    g_autofree char *title =
        g_strdup_printf(column->frequent->len > 0  ? _("Most frequent in “%s”")
                        : self->profile->estimated ? _("No value is frequent in “%s”")
                                                   : _("No value repeats in “%s”"),
                        name);
    gtk_label_set_text(self->frequent_title, title);
    dup_box_remove_all(self->frequent);
    for (guint i = 0; i < column->frequent->len; i++)
        append_frequent(self, &g_array_index(column->frequent, DupValueCount, i));

    g_autofree char *spellings = column->spellings->len ? dup_describe_spellings(column) : NULL;
    gtk_label_set_text(self->spellings, spellings ? spellings : "");
    gtk_widget_set_visible(GTK_WIDGET(self->spellings), spellings != NULL);
    show_remarks(self, column);
}

/* By type, the columns that mix spellings come first. */
static guint64 figure_of(const DupProfile *profile, guint index, guint field)
{
    const DupColumnProfile *column = &profile->columns[index];
    const guint64 figures[] = {
        [POSITION] = index,
        [TYPE] = column->type + (column->spellings->len > 0 ? 0 : DUP_VALUES_TEXT + 1),
        [FILLED] = column->filled,
        [DISTINCT] = column->distinct,
        [LENGTH] = column->longest,
    };
    return figures[field];
}

static int compare_columns(gconstpointer a, gconstpointer b, gpointer data)
{
    DupColumnsView *self = data;
    DupFigureOrder order = dup_figure_table_get_order(self->table);
    guint64 left = figure_of(self->profile, *(const guint *)a, order.column);
    guint64 right = figure_of(self->profile, *(const guint *)b, order.column);
    return ((left > right) - (left < right)) * (order.descending ? -1 : 1);
}

static gboolean mixes_spellings(DupColumnsView *self, guint row)
{
    return self->profile->columns[self->order[row]].spellings->len > 0;
}

/* Such a column may be far down the list, so a button leads to each in turn. */
static void point_out_mixed(DupColumnsView *self, guint row_count)
{
    guint count = 0;
    for (guint row = 0; row < row_count; row++)
        count += mixes_spellings(self, row);
    g_autofree char *label =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s column mixes spellings",
                                    "%s columns mix spellings", count),
                        dup_format_count(count).text);
    gtk_button_set_label(self->mixed_button, label);
    gtk_widget_set_visible(GTK_WIDGET(self->mixed_button), count > 0);
}

static void select_next_mixed(DupColumnsView *self)
{
    guint row = dup_figure_table_get_selected(self->table);
    do
        row = (row + 1) % self->profile->column_count;
    while (!mixes_spellings(self, row));
    dup_figure_table_select(self->table, row);
}

static void show_rows(DupColumnsView *self)
{
    guint count = self->profile ? self->profile->column_count : 0;
    self->order = g_renew(guint, self->order, count + 1);
    for (guint i = 0; i < count; i++)
        self->order[i] = i;
    g_qsort_with_data(self->order, (int)count, sizeof *self->order, compare_columns, self);
    dup_figure_table_show(self->table, count);
    dup_figure_table_select(self->table, 0);
    point_out_mixed(self, count);
    show_selected(self);
}

static void show_progress(DupColumnsView *self)
{
    double fraction = dup_profiler_get_fraction(self->profiler);
    if (fraction < 0)
        gtk_progress_bar_pulse(self->progress);
    else
        gtk_progress_bar_set_fraction(self->progress, fraction);
    adw_status_page_set_description(self->working, !dup_profiler_is_running(self->profiler)
                                                       ? _("Waiting for other work to finish")
                                                   : fraction < 1
                                                       ? _("Counting each column’s values")
                                                       : _("Verifying suggested keys"));
}

static void show_profile(DupColumnsView *self)
{
    DupProfile *profile = dup_profiler_get_profile(self->profiler);
    const GError *error = dup_profiler_get_error(self->profiler);
    if (profile != self->profile) {
        dup_figure_table_show(self->table, 0);
        g_clear_pointer(&self->profile, dup_profile_unref);
        self->profile = profile ? dup_profile_ref(profile) : NULL;
        show_rows(self);
    }
    if (error)
        dup_explain_on_page(self->failure, error->message);
    show_progress(self);
    gtk_stack_set_visible_child_name(self->pages, profile ? "table"
                                                  : error ? "failure"
                                                          : "working");
}

static gboolean dup_columns_view_grab_focus(GtkWidget *widget)
{
    DupColumnsView *self = DUP_COLUMNS_VIEW(widget);
    return self->profile && gtk_widget_grab_focus(GTK_WIDGET(self->table));
}

static void dup_columns_view_constructed(GObject *object)
{
    DupColumnsView *self = DUP_COLUMNS_VIEW(object);
    DupDocument *document = dup_view_get_document(self);
    self->profiler = dup_profiler_for_document(document);
    adw_bin_set_child(self->keys, dup_view_new(DUP_TYPE_SUGGESTED_KEYS, document));
    g_signal_connect_object(self->profiler, "changed", G_CALLBACK(show_profile), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->profiler, "progressed", G_CALLBACK(show_progress), self,
                            G_CONNECT_SWAPPED);
    show_profile(self);
    G_OBJECT_CLASS(dup_columns_view_parent_class)->constructed(object);
}

static void dup_columns_view_finalize(GObject *object)
{
    DupColumnsView *self = DUP_COLUMNS_VIEW(object);
    g_clear_pointer(&self->profile, dup_profile_unref);
    g_free(self->order);
    G_OBJECT_CLASS(dup_columns_view_parent_class)->finalize(object);
}

static void dup_columns_view_class_init(DupColumnsViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->constructed = dup_columns_view_constructed;
    G_OBJECT_CLASS(class)->finalize = dup_columns_view_finalize;
    widget_class->grab_focus = dup_columns_view_grab_focus;

    g_type_ensure(DUP_TYPE_FIGURE_TABLE);
    gtk_widget_class_set_template_from_resource(widget_class, DUP_RESOURCE_PATH "/columns-view.ui");
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, pages);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, working);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, progress);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, failure);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, keys);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, table);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, remarks);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, spellings);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, frequent_title);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, frequent);
    gtk_widget_class_bind_template_child(widget_class, DupColumnsView, mixed_button);
    gtk_widget_class_bind_template_callback(widget_class, show_selected);
    gtk_widget_class_bind_template_callback(widget_class, show_rows);
    gtk_widget_class_bind_template_callback(widget_class, select_next_mixed);
}

static void dup_columns_view_init(DupColumnsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    dup_figure_table_set_up(self->table, _("Columns"), columns, G_N_ELEMENTS(columns), fill_cell,
                            self);
}
