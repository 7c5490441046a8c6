/* Writes rows as a new table of an SQLite database, which need not exist yet. */
#pragma once

#include "output/writer.h"

/* Without a `table`, it is named after the input. */
DupWriter *dup_database_writer_open(const DupCheck *check, const char *path, const char *table,
                                    GError **error);
