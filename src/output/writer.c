/* Makes a writer into a sink, and names the columns that it adds. */
#include "output/writer.h"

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

GHashTable *dup_taken_names_new(const char *const *names)
{
    GHashTable *taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *names; names++)
        g_hash_table_add(taken, g_ascii_strdown(*names, -1));
    return taken;
}

char *dup_take_name(GHashTable *taken, const char *name)
{
    char *choice = g_strdup(name);
    for (guint number = 2; !g_hash_table_add(taken, g_ascii_strdown(choice, -1)); number++) {
        g_free(choice);
        choice = g_strdup_printf("%s_%u", name, number);
    }
    return choice;
}

static void name_added_columns(DupWriter *writer, DupMode mode)
{
    g_autoptr(GHashTable) taken = dup_taken_names_new((const char *const *)writer->layout->columns);
    if (writer->flags)
        writer->added[writer->added_count++] =
            dup_take_name(taken, mode == DUP_MODE_BLOOM ? "bloom_member_flag" : "hash_member_flag");
    if (writer->annotates) {
        writer->added[writer->added_count++] = dup_take_name(taken, "first_row");
        writer->added[writer->added_count++] = dup_take_name(taken, "group_size");
    }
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
    name_added_columns(writer, settings->mode);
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
