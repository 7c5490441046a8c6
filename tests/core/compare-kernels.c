/* Compares the named kernel with the plain one on random text. It uses no library, so that a bare
 * cross-compiler can build it. */
#include "core/scanner.h"

#include <stdio.h>
#include <stdlib.h>

#define ROUNDS 50000
#define MOST_BYTES 700

static const DupKernel *find_kernel(const char *name)
{
    for (size_t i = 0; dup_kernel_get(i); i++)
        if (strcmp(dup_kernel_name(dup_kernel_get(i)), name) == 0)
            return dup_kernel_get(i);
    return NULL;
}

static unsigned next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (unsigned)(*state >> 33);
}

static bool same_scans(const DupScan *a, const DupScan *b, size_t size)
{
    if (a->consumed != b->consumed || a->row_count != b->row_count || a->lines != b->lines ||
        a->fault != b->fault || a->has_non_ascii != b->has_non_ascii)
        return false;
    const DupRow *last = a->row_count ? &a->rows[a->row_count - 1] : &(DupRow){0};
    size_t cells = (size_t)last->first_cell + last->cell_count;
    return memcmp(a->rows, b->rows, a->row_count * sizeof(DupRow)) == 0 &&
           memcmp(a->cell_ends, b->cell_ends, cells * sizeof(uint32_t)) == 0 &&
           memcmp(a->special, b->special, size / 8) == 0;
}

int main(int argc, char **argv)
{
    static const char alphabet[] = ",,\n\r \t\xc3\x7f\x80wxyz\"";
    DupScan tried = {.kernel = argc == 2 ? find_kernel(argv[1]) : NULL};
    DupScan plain = {.kernel = find_kernel("plain")};
    uint64_t state = 1;
    int round = 0;
    for (; tried.kernel && round < ROUNDS; round++) {
        char text[MOST_BYTES + DUP_PADDING] = {0};
        size_t size = next_random(&state) % MOST_BYTES + 1;
        for (size_t i = 0; i < size; i++)
            text[i] = alphabet[next_random(&state) % (sizeof alphabet - 1 - (i % 8 > round % 8U))];
        DupDialect dialect = {round % 5 ? ',' : '\t', true};
        if (dup_scan(&tried, dialect, (DupText){text, size}, round % 2) !=
                dup_scan(&plain, dialect, (DupText){text, size}, round % 2) ||
            !same_scans(&tried, &plain, size))
            break;
    }
    dup_scan_clear(&tried);
    dup_scan_clear(&plain);
    printf("The kernels agree on %d of %d texts.\n", round, ROUNDS);
    return round == ROUNDS ? EXIT_SUCCESS : EXIT_FAILURE;
}
