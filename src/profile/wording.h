/* What a profile is called in words, at the terminal and in the window alike. Texts with values in
 * them are fit to show on one line. */
#pragma once

#include "profile/profile.h"

const char *dup_value_type_name(DupValueType type);  /* "date-time", as in JSON */
const char *dup_value_type_title(DupValueType type); /* translated */

/* "1,234", or "~1,230,000" for an estimate, which shows only the digits that mean something. */
char *dup_describe_count(guint64 count, gboolean estimated);

/* "5", "3–40", or nothing for an empty column. */
char *dup_describe_lengths(const DupColumnProfile *column);

/* "unique", "83 repeats (16.2%)" or "about 10% repeats". */
char *dup_describe_key(const DupSuggestedKey *key, guint64 rows);

/* A sentence on a column that has spellings. */
char *dup_describe_spellings(const DupColumnProfile *column);
