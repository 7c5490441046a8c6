/* Profiles a table that a test has made. */
#pragma once

#include "profile/profile.h"

DupInput *test_open_text(const char *text);

/* `job` gives everything but the input. It must succeed. */
DupProfile *test_profile(const char *text, DupProfileJob job);

/* "a=3 b=2", for an array of DupValueCount. */
char *test_spell_counts(const GArray *counts);

#define assert_counts(counts, expected)                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *spelt = test_spell_counts(counts);                                        \
        g_assert_cmpstr(spelt, ==, expected);                                                      \
    }                                                                                              \
    G_STMT_END
