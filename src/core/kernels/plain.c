#include "core/kernels/portable.h"

#define prefix_xor prefix_xor_by_shifts

typedef const char *Block;

static inline Block block_load(const char *bytes)
{
    return bytes;
}

static inline uint64_t block_equal(Block block, char byte)
{
    uint64_t mask = 0;
    for (int i = 0; i < 64; i++)
        mask |= (uint64_t)(block[i] == byte) << i;
    return mask;
}

static inline uint64_t block_non_ascii(Block block)
{
    uint64_t mask = 0;
    for (int i = 0; i < 64; i++)
        mask |= (uint64_t)((unsigned char)block[i] >> 7) << i;
    return mask;
}

#include "core/kernels/locate.h"

void dup_locate_plain(DupLocator *locator, size_t from, size_t to)
{
    locate(locator, from, to);
}
