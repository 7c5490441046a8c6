/* Filling in the caller's error. Both functions give false, for the caller to return. */
#pragma once

#include "lib/dupflag.h"

__attribute__((format(printf, 3, 4))) bool dup_lib_fail(DupflagError *error, DupflagErrorCode code,
                                                        const char *format, ...);

static inline bool dup_lib_no_memory(DupflagError *error)
{
    dup_lib_fail(error, DUPFLAG_ERROR_MEMORY, "There is not enough memory.");
    return false;
}
