/* Prints JSON values, each after `before`, the punctuation and name that lead up to it. json-glib
 * would build a whole tree in memory first, and its version 1.6 leaves U+001F unescaped. */
#pragma once

#include <glib.h>

void dup_json_add_count(GString *json, const char *before, guint64 number);

/* To nine digits, or null if it is not finite. */
void dup_json_add_real(GString *json, const char *before, double number);

/* Texts are valid UTF-8. Every control character is escaped, so the JSON is safe on a terminal. */
void dup_json_add_string(GString *json, const char *before, const char *text);
void dup_json_add_strings(GString *json, const char *before, char *const *texts, guint count);
