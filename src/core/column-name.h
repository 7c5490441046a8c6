/* The names of the columns that a check appends. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define DUP_EXACT_FLAG "hash_member_flag"
#define DUP_BLOOM_FLAG "bloom_member_flag"
#define DUP_NAME_SIZE 64

/* SQLite and Spark take names that differ only in ASCII case for the same. */
static inline bool dup_name_clashes(const char *lower_case, const char *other)
{
    for (; *lower_case; lower_case++, other++)
        if (*lower_case != (*other >= 'A' && *other <= 'Z' ? *other - 'A' + 'a' : *other))
            return false;
    return *other == '\0';
}

/* `wanted`, which is short and in lower case, or else the first of wanted_2, wanted_3... that is
 * not taken. */
static inline void dup_name_new_column(const char *wanted, const char *const *taken, size_t count,
                                       char name[DUP_NAME_SIZE])
{
    snprintf(name, DUP_NAME_SIZE, "%s", wanted);
    for (size_t at = 0, free_of = 0, number = 2; free_of < count; at = (at + 1) % count) {
        free_of++;
        if (dup_name_clashes(name, taken[at])) {
            snprintf(name, DUP_NAME_SIZE, "%s_%zu", wanted, number++);
            free_of = 0;
        }
    }
}
