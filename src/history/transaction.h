/* How the files of this folder use the store. */
#pragma once

#include "history/store.h"

#include <sqlite3.h>

/* One SQL statement and what goes in and out of it. Either function may be NULL. */
typedef struct {
    const char *sql;
    gboolean writes;
    void (*bind)(sqlite3_stmt *statement, gconstpointer parameters);
    gconstpointer parameters;
    gpointer (*read)(sqlite3_stmt *statement); /* makes an item of the current row */
    GPtrArray *items;                          /* gets those */
} DupStatement;

/* Runs it in a transaction. Reading a store that does not exist gives no items, and makes none. */
gboolean dup_store_run(const DupStatement *statement, GError **error);
