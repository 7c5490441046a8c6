/* The SHA-256 of an input's file, worked out on a thread of its own while the check runs. */
#pragma once

#include "input/input.h"

typedef struct DupChecksum DupChecksum;

DupChecksum *dup_checksum_start(DupInput *input, GCancellable *cancellable);
void dup_checksum_free(DupChecksum *self);

/* Waits for the hexadecimal digits, which are empty for a pipe, as that can be read only once. */
const char *dup_checksum_finish(DupChecksum *self, GError **error);
