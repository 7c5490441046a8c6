/* Reads a source on a thread of its own, a little ahead of its reader. */
#pragma once

#include "input/source.h"

/* Takes `inner`, which must never wait for a pipe. */
DupSource *dup_source_new_prefetcher(DupSource *inner);
