/* Exports scratch files in this process. Options are one string, split as a shell would. */
#pragma once

#include "expect.h"

#include "output/export.h"

typedef struct {
    const char *input; /* "in.csv" unless given */
    const char *options;
    DupExport to;
    gsize chunk_size;
} TestExport;

void test_export(TestExport export);

/* The message must hold `part`. */
void test_export_fails(TestExport export, const char *part);

/* The bytes of a compressed file or, given a `member`, of that part of a zip. */
char *test_unpack(const char *name, const char *member);
