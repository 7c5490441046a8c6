/* Names and converts encodings, through ICU. Names are interned strings. */
#pragma once

#include "input/source.h"

#define DUP_UTF8 g_intern_static_string("UTF-8")

/* The usual name of an encoding that the user gave. For "UTF-16" and "UTF-32", `start` tells the
 * byte order. */
const char *dup_encoding_look_up(const char *name, DupText start, GError **error);

/* The encoding of some text, or NULL if it is ASCII and could be any. It may end in the middle of
 * a character unless it is `whole`. */
const char *dup_encoding_detect(DupText text, gboolean whole);

/* The same for text that is known not to be UTF-16 or UTF-32. An encoding that cannot be scanned
 * for `delimiter` is named only on strong evidence. */
const char *dup_encoding_detect_narrow(DupText text, gboolean whole, char delimiter);

/* Whether text can be scanned as it is: the delimiter, quotes and line ends are ASCII bytes that
 * are never part of another character. */
gboolean dup_encoding_can_scan(const char *encoding, char delimiter);

/* Converts to UTF-8, and fails on bytes that mean nothing. Takes `inner`. */
DupSource *dup_source_new_converter(DupSource *inner, const char *encoding);

/* Whether bytes are no text at all. */
gboolean dup_text_is_binary(DupText text);
