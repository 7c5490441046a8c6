/* What a fuzz target gives to libFuzzer, or to the replay program. */
#pragma once

#include "input/input.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* Opens these bytes as a file. On failure, checks that the error is one that users can be shown. */
DupInput *fuzz_open(const void *bytes, gsize size, const DupReadOptions *options);

/* Checks what every layout promises. */
void fuzz_check_layout(const DupLayout *layout);
