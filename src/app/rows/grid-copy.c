/* Puts whole cells on the clipboard, from a worker. Rows go as tab-separated text for a
 * spreadsheet, in which nothing can run as a formula; a single cell goes just as it is. */
#include "config.h"

#include "app/rows/grid-private.h"

#include "output/format.h"
#include "output/formula.h"

#include <glib/gi18n-lib.h>

#define MOST_LINES 100000
#define MOST_BYTES (16 << 20)
#define ALL_COLUMNS G_MAXUINT

typedef struct {
    DupRowReader *reader;
    GArray *rows;
    guint column;
    guint column_count;
} Copy;

static void copy_free(gpointer data)
{
    g_autofree Copy *copy = data;
    dup_row_reader_free(copy->reader);
    g_array_unref(copy->rows);
}

static gboolean append_row(DupBuffer *text, const DupRecord *record, guint column_count)
{
    guint count = MAX(record->count, column_count);
    for (guint i = 0; i < count; i++)
        if (!dup_write_inert_cell(text, dup_record_cell(record, i)->value, '\t') ||
            !dup_buffer_append(text, i + 1 < count ? "\t" : "\n", 1))
            return FALSE;
    return TRUE;
}

static gboolean append_copy(DupBuffer *text, Copy *copy, guint64 row, GError **error)
{
    g_autofree DupRecord *record = dup_row_reader_read(copy->reader, row, G_MAXSIZE, error);
    if (!record)
        return FALSE;
    DupText value = dup_record_cell(record, copy->column)->value;
    if (copy->column == ALL_COLUMNS ? !append_row(text, record, copy->column_count)
                                    : !dup_buffer_append(text, value.data, value.size))
        return dup_fail_memory(error);
    return text->size <= MOST_BYTES ||
           dup_fail(error, DUP_ERROR_LIMIT, _("That is more than %s of text. Export it instead."),
                    dup_format_size(MOST_BYTES).text);
}

static gpointer run_copy(DupJob *job, gpointer data, GError **error)
{
    Copy *copy = data;
    g_auto(DupBuffer) text = {0};
    for (guint i = 0; i < copy->rows->len; i++)
        if (g_cancellable_set_error_if_cancelled(dup_job_cancellable(job), error) ||
            !append_copy(&text, copy, g_array_index(copy->rows, guint64, i), error))
            return NULL;
    /* The clipboard's text would end at a NUL, which this replaces. */
    return g_utf8_make_valid(text.data, (gssize)text.size);
}

static void tell(DupGrid *self, const char *message)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.tell", "s", message);
}

static void on_copied(gpointer owner, gpointer text, const GError *error)
{
    if (g_error_matches(error, DUP_ERROR, DUP_ERROR_LIMIT)) {
        tell(owner, error->message);
    } else if (error) {
        g_signal_emit_by_name(owner, "failed", error);
    } else {
        gdk_clipboard_set_text(gtk_widget_get_clipboard(owner), text);
        tell(owner, _("Copied"));
    }
}

void dup_grid_copy(DupGrid *self, gboolean one_cell)
{
    static const DupJobSteps steps = {
        .run = run_copy, .done = on_copied, .free_data = copy_free, .free_result = g_free};
    guint64 first = one_cell ? self->cursor : MIN(self->anchor, self->cursor);
    guint64 last = one_cell ? self->cursor : MAX(self->anchor, self->cursor);
    if (last - first >= MOST_LINES) {
        g_autofree char *message =
            g_strdup_printf(_("That is more than %s rows. Export them instead."),
                            dup_format_count(MOST_LINES).text);
        tell(self, message);
        return;
    }

    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint64 position = first; position <= last && position < self->count; position++) {
        guint64 row = self->source->row_at(self->owner, position);
        if (row != DUP_NO_ROW)
            g_array_append_val(rows, row);
    }
    if (rows->len == 0)
        return;
    Copy copy = {
        .reader = dup_row_reader_new(self->index, self->verbatim),
        .rows = g_steal_pointer(&rows),
        .column = one_cell ? self->cursor_column : ALL_COLUMNS,
        .column_count = self->columns->count - 1,
    };
    dup_job_start(&self->copying, &steps, self, g_memdup2(&copy, sizeof copy));
}
