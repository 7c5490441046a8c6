/* Writes rows as delimited text. */
#pragma once

#include "output/compressor.h"
#include "output/writer.h"

DupWriter *dup_delimited_writer_open(const DupCheck *check, const char *path, char delimiter,
                                     DupCompression compression, GError **error);
