/* Keeps an export from destroying what it reads, or from writing two things to one place. */
#pragma once

#include "check/check.h"

/* Fails if one of `count` output paths, which may be NULL, is another of them or one of the check's
 * inputs, by whatever path, link or redirection. */
gboolean dup_refuse_clashes(const DupCheck *check, const char *const *outputs, gsize count,
                            GError **error);
