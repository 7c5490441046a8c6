/* Finds columns from what users call them: an exact name, then a name that is equal but for case,
 * spaces, "_" and "-", then a number from 1. Indexes count from 0. */
#pragma once

#include "input/layout.h"

gboolean dup_columns_find(const DupLayout *layout, const char *name, guint *index, GError **error);

/* The guint indexes of `names`, sorted and without repeats; all columns if there are no names. A
 * name with commas is a list, unless one column has that name. */
GArray *dup_columns_find_all(const DupLayout *layout, const char *const *names, GError **error);

/* The column of `other` that stands for column `index` of `layout`. */
gboolean dup_columns_match(const DupLayout *layout, guint index, const DupLayout *other,
                           guint *other_index, GError **error);

/* A name for which the functions above find just this column: its header if that will do. */
char *dup_columns_name(const DupLayout *layout, guint index);
