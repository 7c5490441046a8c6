#include "core/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static char *map(size_t size)
{
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return data == MAP_FAILED ? NULL : data;
}

static char *map_aligned(size_t size)
{
    char *wide = map(size + DUP_HUGE_PAGE);
    if (!wide)
        return NULL;
    size_t before = round_up((uintptr_t)wide, DUP_HUGE_PAGE) - (uintptr_t)wide;
    if (before > 0)
        munmap(wide, before);
    munmap(wide + before + size, DUP_HUGE_PAGE - before);
    return wide + before;
}

bool dup_pages_grow(DupPages *pages, size_t size, bool huge)
{
    if (size > SIZE_MAX / 2)
        return false;
    size = round_up(size, (size_t)sysconf(_SC_PAGESIZE));
    huge = huge && size >= DUP_HUGE_PAGE;
    char *data = huge ? map_aligned(size) : map(size);
    if (!data)
        return false;
    if (pages->data &&
        mremap(pages->data, pages->size, size, MREMAP_MAYMOVE | MREMAP_FIXED, data) == MAP_FAILED) {
        munmap(data, size);
        return false;
    }
    madvise(data, size, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    *pages = (DupPages){data, size};
    return true;
}

void dup_pages_clear(DupPages *pages)
{
    if (pages->data)
        munmap(pages->data, pages->size);
    *pages = (DupPages){0};
}
