#include "config.h"

#include "check/tables.h"

#include "input/columns.h"

#include <glib/gi18n-lib.h>

void dup_table_free(DupTable *table)
{
    g_clear_pointer(&table->input, dup_input_unref);
    g_free((gpointer)table->recipe.columns);
    g_free(table);
}

DupTable *dup_table_new(DupInput *input, const DupSettings *settings, GError **error)
{
    const DupLayout *layout = dup_input_layout(input);
    guint partition = DUP_NO_COLUMN;
    g_autoptr(GArray) columns =
        dup_columns_find_all(layout, (const char *const *)settings->keys, error);
    if (!columns ||
        (settings->partition && !dup_columns_find(layout, settings->partition, &partition, error)))
        return NULL;
    DupTable *table = g_new0(DupTable, 1);
    table->input = dup_input_ref(input);
    table->recipe = (DupKeyRecipe){
        .columns = g_memdup2(columns->data, columns->len * sizeof(guint)),
        .column_count = columns->len,
        .partition = partition,
        .width = layout->column_count,
        .with_surplus = !settings->keys || !settings->keys[0],
        .matching = settings->matching,
        .joiner = layout->dialect.delimiter,
    };
    return table;
}

static void explain_error(const char *name, GError **error)
{
    if (!error || !*error || (*error)->domain != DUP_ERROR)
        return;
    char *message = g_strdup_printf(_("In the earlier file “%s”: %s"), name, (*error)->message);
    g_free((*error)->message);
    (*error)->message = message;
}

void dup_table_explain_error(const DupTable *table, GError **error)
{
    if (table->earlier)
        explain_error(dup_input_display_name(table->input), error);
}

static gboolean match_columns(DupTable *table, const DupTable *model, GError **error)
{
    const DupLayout *layout = dup_input_layout(table->input);
    const DupLayout *model_layout = dup_input_layout(model->input);
    guint *columns = g_new(guint, model->recipe.column_count);
    DupKeyRecipe *recipe = &table->recipe;
    *recipe = model->recipe;
    recipe->columns = columns;
    recipe->width = layout->column_count;
    for (gsize i = 0; i < recipe->column_count; i++)
        if (!dup_columns_match(model_layout, model->recipe.columns[i], layout, &columns[i], error))
            return FALSE;
    return recipe->partition == DUP_NO_COLUMN ||
           dup_columns_match(model_layout, recipe->partition, layout, &recipe->partition, error);
}

/* Its layout is found afresh, as it may have been saved another way. What cannot be found from a
 * file is taken to be as in the table being checked, and so is the sheet if it has one so named. */
static DupTable *open_earlier(const char *path, const DupTable *model, const DupReadOptions *read,
                              GCancellable *cancellable, GError **error)
{
    DupReadOptions options = {.no_header = read->no_header, .no_quotes = read->no_quotes};
    const char *sheet = dup_input_table(model->input);
    g_auto(GStrv) sheets = sheet ? dup_input_list_tables(path, cancellable, NULL) : NULL;
    if (sheets && g_strv_contains((const char *const *)sheets, sheet))
        options.table = (char *)sheet;
    g_autoptr(DupTable) table = g_new0(DupTable, 1);
    table->earlier = TRUE;
    table->input = dup_input_open(path, &options, cancellable, error);
    if (table->input && match_columns(table, model, error))
        return g_steal_pointer(&table);
    g_autofree char *name = g_filename_display_basename(path);
    explain_error(name, error);
    return NULL;
}

GPtrArray *dup_tables_open(DupInput *input, const DupSettings *settings, GCancellable *cancellable,
                           GError **error)
{
    g_autoptr(DupTable) checked = dup_table_new(input, settings, error);
    if (!checked)
        return NULL;
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)dup_table_free);
    for (char **path = settings->against; path && *path; path++) {
        DupTable *earlier = open_earlier(*path, checked, &settings->read, cancellable, error);
        if (!earlier)
            return NULL;
        g_ptr_array_add(tables, earlier);
    }
    g_ptr_array_add(tables, g_steal_pointer(&checked));
    return g_steal_pointer(&tables);
}
