/* A group's size is known at its first row, so that row decides whether it makes the list. */
#include "output/largest-groups.h"

#include "input/columns.h"
#include "output/format.h"
#include "output/writer.h"

#define LONGEST_CELL_BYTES 2048

static void clear_group(DupLargeGroup *group)
{
    for (guint i = 0; i < DUP_GROUP_COLUMNS; i++)
        g_clear_pointer(&group->cells[i], g_free);
}

static gboolean read_cells(const DupLargestGroups *self, const DupChunk *chunk, size_t row,
                           DupLargeGroup *group)
{
    g_autoptr(DupCellReader) reader = dup_cell_reader_new(chunk->scan.dialect, chunk->encoding);
    for (guint i = 0; reader && i < self->column_count; i++) {
        DupText cell = dup_scan_cell(&chunk->scan, &chunk->scan.rows[row], self->columns[i]);
        DupText value = dup_cell_read(reader, cell);
        if (!value.data)
            return FALSE;
        value = dup_text_trim(value);
        g_autofree char *start = g_utf8_make_valid(value.data, MIN(value.size, LONGEST_CELL_BYTES));
        group->cells[i] = dup_format_name(start);
    }
    return reader != NULL;
}

static DupLargeGroup *enter(DupLargestGroups *self, guint64 first_row, guint64 size)
{
    if (self->count == DUP_LARGEST_GROUPS)
        clear_group(&self->groups[--self->count]);
    guint place = self->count++;
    for (; place > 0 && self->groups[place - 1].size < size; place--)
        self->groups[place] = self->groups[place - 1];
    self->groups[place] = (DupLargeGroup){.size = size, .rows = {first_row}};
    return &self->groups[place];
}

static void note_member(DupLargestGroups *self, guint64 first_row, guint64 size, guint64 row)
{
    for (guint i = 0; i < self->count && self->groups[i].size >= size; i++) {
        guint64 *rows = self->groups[i].rows;
        for (guint j = 1; rows[0] == first_row && j < DUP_GROUP_ROWS; j++) {
            if (rows[j] == 0) {
                rows[j] = row;
                return;
            }
        }
    }
}

static gboolean commit(DupSink *sink, const DupVerdicts *verdicts, DupBuffer *scratch,
                       GError **error)
{
    DupLargestGroups *self = (DupLargestGroups *)sink;
    const DupChunk *chunk = verdicts->chunk;
    if (!verdicts->first_rows || !verdicts->group_sizes)
        return TRUE;
    for (size_t i = 0; i < chunk->scan.row_count; i++) {
        guint64 size = verdicts->group_sizes[i];
        guint64 bar = MAX(self->groups[DUP_LARGEST_GROUPS - 1].size, 1);
        if (size == 1 || size < bar)
            continue;
        guint64 row = chunk->first_row + i + 1;
        if (verdicts->first_rows[i] != row)
            note_member(self, verdicts->first_rows[i], size, row);
        else if (size > bar && !read_cells(self, chunk, i, enter(self, row, size)))
            return dup_fail_memory(error);
    }
    return TRUE;
}

gboolean dup_largest_groups_init(DupLargestGroups *self, const DupCheck *check, GError **error)
{
    const DupSettings *settings = check->settings;
    const DupLayout *layout = dup_input_layout(check->input);
    self->sink = (DupSink){.commit = commit, .wants_first_rows = TRUE, .wants_group_sizes = TRUE};
    if (settings->partition &&
        !dup_columns_find(layout, settings->partition, &self->columns[self->column_count++], error))
        return FALSE;
    g_autoptr(GArray) keys =
        dup_columns_find_all(layout, (const char *const *)settings->keys, error);
    for (guint i = 0; keys && i < keys->len; i++) {
        guint column = g_array_index(keys, guint, i);
        if (settings->partition && column == self->columns[0])
            continue;
        if (self->column_count < DUP_GROUP_COLUMNS)
            self->columns[self->column_count++] = column;
        else
            self->omits_columns = TRUE;
    }
    return keys != NULL;
}

void dup_largest_groups_clear(DupLargestGroups *self)
{
    for (guint i = 0; i < self->count; i++)
        clear_group(&self->groups[i]);
}
