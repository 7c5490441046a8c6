/* The SQLite file that holds recorded checks and review decisions. It is in the user's data folder
 * and readable by the user alone. Every use of it is one transaction on a connection of its own, so
 * there is nothing to open or share, and a kill loses at most the call in progress.
 *
 * A store of a newer version is refused and left as it is. A damaged one is renamed, never deleted,
 * and the call goes on with an empty one. */
#pragma once

#include <glib.h>

#define DUP_STORE_ERROR (dup_store_error_quark())
GQuark dup_store_error_quark(void);

typedef enum {
    DUP_STORE_ERROR_FAILED,
    DUP_STORE_ERROR_NEWER,
    DUP_STORE_ERROR_DAMAGED, /* and it could not be set aside */
} DupStoreError;

char *dup_store_path(void);

/* If this process has set a damaged store aside since the last call, a sentence that says where it
 * went; otherwise NULL. */
char *dup_store_take_notice(void);
