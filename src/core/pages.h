/* Zeroed memory straight from the kernel, for the large tables. It costs nothing until it is
 * touched, grows without copying, and goes back to the system when freed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define DUP_HUGE_PAGE ((size_t)2 << 20)

/* All zeros is empty. */
typedef struct {
    char *data;
    size_t size;
} DupPages;

/* Grows to at least `size` bytes, and may move. Huge pages save page faults and TLB misses, but
 * each counts in full once it is touched. False means out of memory, and nothing has changed. */
bool dup_pages_grow(DupPages *pages, size_t size, bool huge);
void dup_pages_clear(DupPages *pages);
