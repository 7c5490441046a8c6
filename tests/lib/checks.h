/* What the library's tests share. */
#pragma once

#include <dupflag.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DupflagCheck, dupflag_free)

static inline DupflagCheck *new_check(DupflagOptions options)
{
    DupflagError error;
    DupflagCheck *check = dupflag_new(&options, &error);
    if (!check)
        g_error("%s", error.message);
    return check;
}

static inline DupflagCell cell_of(const char *text)
{
    return (DupflagCell){text, text ? strlen(text) : 0};
}

static inline void assert_flags(const uint8_t *flags, const char *expected)
{
    g_autofree char *text = g_strdup(expected);
    for (size_t i = 0; text[i]; i++)
        text[i] = (char)('0' + flags[i]);
    g_assert_cmpstr(text, ==, expected);
}

/* There is a row for each character of `expected`. */
static inline void assert_check(DupflagCheck *check, size_t width, const char *const *texts,
                                const char *expected)
{
    size_t rows = strlen(expected);
    g_autofree DupflagCell *cells = g_new(DupflagCell, rows * width);
    g_autofree uint8_t *flags = g_malloc(rows);
    for (size_t i = 0; i < rows * width; i++)
        cells[i] = cell_of(texts[i]);
    g_assert_true(dupflag_check_cells(check, cells, rows, flags, NULL));
    assert_flags(flags, expected);
}

#define TEXTS(...) ((const char *const[]){__VA_ARGS__})

static inline void assert_error(const DupflagError *error, DupflagErrorCode code, const char *words)
{
    g_assert_cmpint(error->code, ==, code);
    if (!strstr(error->message, words))
        g_error("\"%s\" lacks \"%s\"", error->message, words);
}
