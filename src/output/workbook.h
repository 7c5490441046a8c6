/* Writes rows as an .xlsx workbook, with the header frozen and the repeats highlighted. */
#pragma once

#include "output/writer.h"

DupWriter *dup_workbook_writer_open(const DupCheck *check, const char *path, GError **error);
