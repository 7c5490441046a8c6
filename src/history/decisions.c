/* Saves and loads review decisions. */
#include "history/decisions.h"

#include "history/transaction.h"

typedef struct {
    const char *review;
    const DupDecision *decision; /* NULL when loading */
} Parameters;

static void bind_decision(sqlite3_stmt *statement, gconstpointer data)
{
    const Parameters *parameters = data;
    const DupDecision *decision = parameters->decision;
    sqlite3_bind_text(statement, 1, parameters->review, -1, SQLITE_STATIC);
    if (decision)
        sqlite3_bind_int64(statement, 2, (gint64)decision->group);
    if (decision && decision->verdict != DUP_VERDICT_NONE) {
        sqlite3_bind_int(statement, 3, (int)decision->verdict);
        sqlite3_bind_int64(statement, 4, (gint64)decision->survivor);
    }
}

static gpointer read_decision(sqlite3_stmt *statement)
{
    DupDecision decision = {
        .group = (guint64)sqlite3_column_int64(statement, 0),
        .verdict = (DupVerdict)sqlite3_column_int(statement, 1),
        .survivor = (guint64)sqlite3_column_int64(statement, 2),
    };
    return g_memdup2(&decision, sizeof decision);
}

gboolean dup_decisions_save(const char *review, const DupDecision *decision, GError **error)
{
    DupStatement statement = {
        .sql = decision->verdict == DUP_VERDICT_NONE
                   ? "DELETE FROM decisions WHERE review = ?1 AND group_number = ?2"
                   : "REPLACE INTO decisions (review, group_number, verdict, survivor)"
                     " VALUES (?1, ?2, ?3, ?4)",
        .writes = TRUE,
        .bind = bind_decision,
        .parameters = &(Parameters){review, decision},
    };
    return dup_store_run(&statement, error);
}

GArray *dup_decisions_load(const char *review, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    DupStatement statement = {
        .sql = "SELECT group_number, verdict, survivor FROM decisions WHERE review = ?1"
               " ORDER BY group_number",
        .bind = bind_decision,
        .parameters = &(Parameters){review},
        .read = read_decision,
        .items = items,
    };
    if (!dup_store_run(&statement, error))
        return NULL;
    GArray *decisions = g_array_sized_new(FALSE, FALSE, sizeof(DupDecision), items->len);
    for (guint i = 0; i < items->len; i++)
        g_array_append_vals(decisions, items->pdata[i], 1);
    return decisions;
}
