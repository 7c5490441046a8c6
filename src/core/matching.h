/* When two values are the same: they are when a matcher turns them into the same bytes. */
#pragma once

#include "core/buffer.h"

typedef enum {
    DUP_RULE_CASE,
    DUP_RULE_SPACES,
    DUP_RULE_ACCENTS,
    DUP_RULE_PUNCTUATION,
    DUP_RULE_LEADING_ZEROS,
    DUP_RULE_COUNT,
} DupRule;

/* All zeros is the default: blanks around a value and its Unicode form do not count. */
typedef struct {
    unsigned ignore; /* 1 << DupRule for each rule in force */
    bool verbatim;
} DupMatching;

/* Rules build on the default, so adding one ends verbatim matching. */
static inline DupMatching dup_matching_with(DupMatching matching, DupRule rule)
{
    return (DupMatching){.ignore = matching.ignore | 1U << rule};
}

/* "case", "leading-zeros": as in options and JSON. */
const char *dup_rule_name(DupRule rule);

/* For one thread. */
typedef struct DupMatcher DupMatcher;

DupMatcher *dup_matcher_new(DupMatching matching);
void dup_matcher_free(DupMatcher *matcher);

/* The form of a UTF-8 value that is compared. The view lasts until the next call, and has NULL data
 * when memory ran out. Sets `*tidied` if the default rule changed the value; never clears it. */
DupText dup_matcher_apply(DupMatcher *matcher, DupText value, bool *tidied);

/* The same for many values at once: plain ones, as dup_scan_is_plain() has it, with a separator
 * that is no letter or digit between them. Both texts are padded. Gives the size, which never
 * grows. */
size_t dup_matcher_apply_plain(const DupMatcher *matcher, DupText values, char separator,
                               char *out);
