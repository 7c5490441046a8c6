/* A row is compared with the one that its group keeps. A heading goes by the group's first few
 * rows, so that a group of a million costs no more to show than a pair. */
#include "config.h"

#include "app/rows/group-notes.h"

#include "app/column-title.h"
#include "input/columns.h"
#include "output/format.h"

#include <glib/gi18n-lib.h>

#define ROWS_COMPARED 10
#define MOST_COLUMNS_NAMED 12
#define KEY_CELL_LENGTH 60
#define KEY_BYTES 200

typedef struct {
    const DupGroupFacts *facts;
    DupResult *result;
    DupGroup group;
    guint64 choice;
    guint64 kept; /* the row to compare with */
    DupRecord *kept_record;
} Context;

static const DupLayout *layout_of(const Context *context)
{
    return dup_input_layout(dup_result_input(context->result));
}

static void highlight_differences(DupLine *line, const DupRecord *one, const DupRecord *other)
{
    for (guint i = 0; one && other && i < MAX(one->count, other->count); i++)
        if (dup_records_differ(one, other, i))
            dup_line_highlight(line, i);
}

static void append_key_cell(GString *key, const DupCell *cell)
{
    if (cell->value.size == 0 || key->len > KEY_BYTES)
        return;
    if (key->len > 0)
        g_string_append(key, " · ");
    dup_append_cell_text(key, cell, KEY_CELL_LENGTH);
}

static char *describe_key(const Context *context)
{
    const DupSettings *settings = dup_result_settings(context->result);
    const DupLayout *layout = layout_of(context);
    g_autoptr(GArray) columns =
        dup_columns_find_all(layout, (const char *const *)settings->keys, NULL);
    guint partition = G_MAXUINT;
    if (settings->partition)
        dup_columns_find(layout, settings->partition, &partition, NULL);

    GString *key = g_string_new(NULL);
    for (guint i = 0; context->kept_record && i < columns->len; i++)
        if (g_array_index(columns, guint, i) != partition)
            append_key_cell(
                key, dup_record_cell(context->kept_record, g_array_index(columns, guint, i)));
    if (dup_row_set_has(dup_result_rows(context->result, DUP_KIND_BLANK), context->kept))
        g_string_assign(key, _("Blank key"));
    if (context->kept_record)
        append_key_cell(key, dup_record_cell(context->kept_record, partition));
    return g_string_free(key, FALSE);
}

static void remark_on_differences(DupLine *line, const Context *context)
{
    const DupLayout *layout = layout_of(context);
    g_autoptr(GString) names = g_string_new(NULL);
    guint named = 0;
    for (guint i = 0; i <= layout->column_count && named < MOST_COLUMNS_NAMED; i++) {
        if (!dup_line_is_highlighted(line, i))
            continue;
        g_autofree char *name =
            i < layout->column_count ? dup_column_title(layout, i) : g_strdup(_("Extra cells"));
        g_string_append_printf(names, named++ > 0 ? ", %s" : "%s", name);
    }
    if (named == MOST_COLUMNS_NAMED)
        g_string_append(names, "…");
    /* Translators: follows the likes of "3 rows"; the names of columns come after it. */
    dup_line_remark(line, _("differ in %s"), names->str);
}

static void note_heading(DupLine *line, guint64 number, const Context *context)
{
    DupGroup group = context->group;
    for (guint64 i = 0; i < MIN(group.size, ROWS_COMPARED); i++) {
        if (group.rows[i] == context->kept)
            continue;
        g_autofree DupRecord *record = dup_grid_read(context->facts->grid, group.rows[i]);
        highlight_differences(line, record, context->kept_record);
    }
    const DupRowSet *conflicts = context->facts->conflicts;
    if (conflicts ? dup_row_set_has(conflicts, number) : line->highlights != NULL) {
        line->badge = _("Conflict");
        line->tone = DUP_TONE_WARNING;
    } else if (conflicts || (group.size <= ROWS_COMPARED && context->kept_record)) {
        line->badge = _("Identical");
        line->tone = DUP_TONE_NEUTRAL;
    }

    line->title = describe_key(context);
    dup_line_remark(line, g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", group.size),
                    dup_format_count(group.size).text);
    if (!dup_choices_apply(context->result, group.rows[0]))
        dup_line_remark(line, _("cleaning keeps them all"));
    else if (context->choice == DUP_KEEP_ALL)
        dup_line_remark(line, _("✓ not duplicates"));
    else if (context->choice != DUP_UNDECIDED)
        dup_line_remark(line, _("✓ you keep #%s"), dup_format_count(context->kept + 1).text);
    if (line->highlights)
        remark_on_differences(line, context);
}

static void note_row(DupLine *line, const Context *context)
{
    highlight_differences(line, line->record, context->kept_record);
    if (!context->facts->choices)
        return;
    gboolean is_kept = line->row == context->kept || context->choice == DUP_KEEP_ALL ||
                       !dup_choices_apply(context->result, context->group.rows[0]);
    /* Translators: what becomes of a row in the cleaned file. */
    line->badge = is_kept ? _("Keep") : _("Remove");
    if (is_kept)
        line->tone = context->choice == DUP_UNDECIDED ? DUP_TONE_NEUTRAL : DUP_TONE_GOOD;
}

void dup_note_group_line(DupLine *line, guint64 number, const DupGroupFacts *facts)
{
    DupResult *result = dup_groups_result(facts->groups);
    DupGroup group = dup_groups_get(facts->groups, number);
    guint64 leader = group.rows[0];
    guint64 choice =
        facts->choices ? dup_choices_get(facts->choices, result, leader) : DUP_UNDECIDED;
    guint64 kept = choice < DUP_KEEP_ALL ? choice : dup_result_original(result, leader);
    g_autofree DupRecord *kept_record = dup_grid_read(facts->grid, kept);

    Context context = {facts, result, group, choice, kept, kept_record};
    if (line->row == DUP_NO_ROW)
        note_heading(line, number, &context);
    else
        note_row(line, &context);
}

void dup_make_room_for_fates(DupGrid *grid)
{
    g_autofree char *badges = g_strjoin("\n", _("Keep"), _("Remove"), NULL);
    /* Translators: heads a narrow column that says "Keep" or "Remove". */
    dup_grid_set_flag_column(grid, _("Cleaning"), badges, "");
}
