/* Unpacks gzip through zlib. libarchive would do, but it does not verify gzip's checksums. */
#pragma once

#include "input/source.h"

/* Takes `inner`. */
DupSource *dup_source_new_gzip(DupSource *inner);
