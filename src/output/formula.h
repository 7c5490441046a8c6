/* Keeps text from running as a formula when a spreadsheet opens delimited text that we composed. */
#pragma once

#include "core/buffer.h"

/* Whether a value that starts with this byte is worth asking about. */
static inline bool dup_may_start_formula(char c)
{
    return c == '=' || c == '+' || c == '-' || c == '@' || (unsigned char)c <= ' ';
}

/* Signed numbers are not formulas, nor is a sign alone. */
bool dup_is_formula(DupText value);

/* Like dup_cell_write(), but a formula gets a leading apostrophe. */
bool dup_write_inert_cell(DupBuffer *out, DupText value, char delimiter);
