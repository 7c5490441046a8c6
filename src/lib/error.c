#include "lib/error.h"

#include <stdarg.h>
#include <stdio.h>

bool dup_lib_fail(DupflagError *error, DupflagErrorCode code, const char *format, ...)
{
    if (!error)
        return false;
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}
