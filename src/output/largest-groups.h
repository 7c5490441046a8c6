/* A sink that keeps the few largest groups as the rows go by, in memory that does not grow. */
#pragma once

#include "check/check.h"

#define DUP_LARGEST_GROUPS 20
#define DUP_GROUP_COLUMNS 5
#define DUP_GROUP_ROWS 4

typedef struct {
    guint64 size;
    guint64 rows[DUP_GROUP_ROWS];   /* its first few, from 1; 0 past the last */
    char *cells[DUP_GROUP_COLUMNS]; /* of its first row, cut short */
} DupLargeGroup;

/* Keys that an earlier file has make no group, and unconfirmed Bloom flags make none at all. */
typedef struct {
    DupSink sink;
    guint columns[DUP_GROUP_COLUMNS]; /* the partition, then the key */
    guint column_count;
    gboolean omits_columns;
    DupLargeGroup groups[DUP_LARGEST_GROUPS]; /* largest first, then in file order */
    guint count;
} DupLargestGroups;

/* `largest` is all zeros. */
gboolean dup_largest_groups_init(DupLargestGroups *self, const DupCheck *check, GError **error);
void dup_largest_groups_clear(DupLargestGroups *self);
