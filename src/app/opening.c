/* The worker's side of opening a document. */
#include "app/opening.h"

#include "history/history.h"
#include "input/columns.h"

static gboolean has_column(DupInput *input, const char *name)
{
    const char *names[] = {name, NULL};
    g_autoptr(GArray) found = dup_columns_find_all(dup_input_layout(input), names, NULL);
    return found != NULL;
}

static void drop_missing_columns(DupSettings *settings, DupInput *input)
{
    if (settings->partition && !has_column(input, settings->partition))
        g_clear_pointer(&settings->partition, g_free);
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    for (char **key = settings->keys; key && *key; key++)
        if (has_column(input, *key))
            g_strv_builder_add(keys, *key);
    g_strfreev(settings->keys);
    settings->keys = g_strv_builder_end(keys);
}

/* A check that the command line recorded may have these, and the sidebar does not show them. */
static void drop_hidden_settings(DupSettings *settings)
{
    settings->rows = DUP_ROWS_ALL;
    settings->annotate = FALSE;
    settings->look_alikes = FALSE;
    if (settings->confirm == DUP_CONFIRM_NO)
        settings->confirm = DUP_CONFIRM_UNSAID;
}

/* What is restored is the question asked of the table. Earlier files belong to one occasion, and
 * may include this very file. Limits are preferences. */
static void restore_settings(DupOpening *opening)
{
    g_autoptr(DupSettings) found = dup_history_find_settings(opening->input, NULL);
    if (!found)
        return;
    g_clear_pointer(&found->against, g_strfreev);
    found->memory_limit = 0;
    found->threads = 0;
    drop_hidden_settings(found);

    g_auto(GStrv) words = dup_settings_to_args(found);
    opening->restored = words[0] != NULL;
    found->memory_limit = opening->settings->memory_limit;
    found->threads = opening->settings->threads;
    dup_settings_free(opening->settings);
    opening->settings = g_steal_pointer(&found);
}

DupOpening *dup_opening_run(const char *path, const DupSettings *settings, DupOpenReason reason,
                            GCancellable *cancellable, GError **error)
{
    DupOpening *opening = g_new0(DupOpening, 1);
    opening->settings = dup_settings_copy(settings);
    drop_hidden_settings(opening->settings);
    g_autoptr(DupInput) input = dup_input_open(path, &settings->read, cancellable, error);
    if (!input || !dup_input_keep(input, error)) {
        opening->tables = dup_input_list_tables(path, cancellable, NULL);
        return opening;
    }
    opening->input = dup_input_ref(input);
    opening->tables = g_strdupv((GStrv)dup_input_tables(input));
    if (reason == DUP_OPEN_FRESH)
        restore_settings(opening);
    else if (reason == DUP_OPEN_DIFFERENTLY)
        drop_missing_columns(opening->settings, input);
    return opening;
}

void dup_opening_free(DupOpening *opening)
{
    g_clear_pointer(&opening->input, dup_input_unref);
    g_strfreev(opening->tables);
    dup_settings_free(opening->settings);
    g_free(opening);
}
