/* Makes a writer into a sink, and names the columns that it adds. */
#include "output/writer.h"

#include "core/column-name.h"

static gboolean format_slice(DupWriter *writer, const DupVerdicts *verdicts, DupBuffer *scratch,
                             GError **error)
{
    const DupChunk *chunk = verdicts->chunk;
    g_autoptr(DupCellReader) reader = dup_cell_reader_new(chunk->scan.dialect, chunk->encoding);
    if (!reader)
        return dup_fail_memory(error);
    DupSlice slice = {verdicts, &chunk->scan, reader, writer->next_rows[chunk->worker], scratch};
    scratch->size = 0;
    gboolean formatted = writer->class->format(writer, &slice, error);
    writer->next_rows[chunk->worker] = slice.row;
    return formatted;
}

static gboolean prepare(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                        GError **error)
{
    DupWriter *writer = (DupWriter *)sink;
    writer->next_rows[verdicts->chunk->worker] = 0;
    return format_slice(writer, verdicts, scratch, error);
}

static gboolean commit(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                       GError **error)
{
    DupWriter *writer = (DupWriter *)sink;
    const DupChunk *chunk = verdicts->chunk;
    while (writer->class->store(writer, verdicts, dup_buffer_text(scratch), error)) {
        if (writer->next_rows[chunk->worker] == chunk->scan.row_count)
            return TRUE;
        if (g_cancellable_set_error_if_cancelled(writer->cancellable, error) ||
            !format_slice(writer, verdicts, scratch, error))
            break;
    }
    return FALSE;
}

static void add_column(DupWriter *writer, const char *wanted)
{
    char name[DUP_NAME_SIZE];
    dup_name_new_column(wanted, (const char *const *)writer->layout->columns,
                        writer->layout->column_count, name);
    writer->added[writer->added_count++] = g_strdup(name);
}

gpointer dup_writer_new(const DupWriterClass *class, gsize size, const DupCheck *check,
                        const char *path)
{
    const DupSettings *settings = check->settings;
    DupWriter *writer = g_malloc0(size);
    writer->sink =
        (DupSink){.prepare = prepare, .commit = commit, .wants_first_rows = settings->annotate};
    writer->class = class;
    writer->input = check->input;
    writer->layout = dup_input_layout(check->input);
    writer->cancellable = check->cancellable;
    writer->path = path;
    writer->flags = settings->rows != DUP_ROWS_UNIQUE;
    writer->annotates = settings->annotate;
    if (writer->flags)
        add_column(writer, settings->mode == DUP_MODE_BLOOM ? DUP_BLOOM_FLAG : DUP_EXACT_FLAG);
    if (writer->annotates) {
        add_column(writer, "first_row");
        add_column(writer, "group_size");
    }
    return writer;
}

void dup_writer_free(DupWriter *writer)
{
    if (!writer)
        return;
    writer->class->clear(writer);
    dup_destination_free(writer->destination);
    for (guint i = 0; i < writer->added_count; i++)
        g_free(writer->added[i]);
    g_free(writer);
}
