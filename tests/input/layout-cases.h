/* Small texts with the layout that must be found in each. The network is fitted to them too. */
#pragma once

#include "input/input.h"

typedef struct {
    const char *name;
    const char *text;
    char delimiter;
    guint skipped;
    const char *columns; /* joined by "/" */
    const char *warning; /* a word of the first, or NULL for none */
    const char *second_warning;
    DupReadOptions options;
} LayoutCase;

#define LOG "1,1,2\n2,1,2\n3,1,2\n4,1,2\n5,1,2\n6,1,2\n7,1,2\n8,1,2\n9,1,2\n"

extern const LayoutCase layout_cases[];
extern const gsize layout_case_count;
