/* Scratch files by name, and what tests of the outputs and of the command line expect of them. */
#pragma once

#include "support/files.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

void test_put(const char *name, const char *text);
char *test_get(const char *name, gsize *size);

/* A table of `rows` rows, "id,note", whose ids come round again after `keys` rows. */
char *test_table(guint rows, guint keys);

void test_assert_file(const char *name, const char *text);

/* The scratch folder holds just these, hidden files included. */
void test_assert_folder(const char *const *names);

void test_assert_holds(const char *text, const char *part);
