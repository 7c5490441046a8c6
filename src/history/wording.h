/* A recorded check in words, at the terminal and in the window alike. The texts are valid UTF-8,
 * and may hold any control character that a column's name does. */
#pragma once

#include "history/history.h"

/* Its local date and time, to the minute. */
char *dup_history_describe_time(const DupHistoryEntry *entry);

/* The file's name without its folder. */
char *dup_history_describe_file(const DupHistoryEntry *entry);

/* "order_id in each country · ignore=case": the key and partition, and then the other options. */
char *dup_history_describe_settings(const DupHistoryEntry *entry);

/* The count, marked as an upper bound if it is not proven. */
char *dup_history_describe_repeats(const DupHistoryEntry *entry);
