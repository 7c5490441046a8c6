#include "core/kernels/portable.h"

#include <emmintrin.h>

#define prefix_xor prefix_xor_by_shifts

typedef struct {
    __m128i quarters[4];
} Block;

static inline Block block_load(const char *bytes)
{
    const __m128i *at = (const __m128i *)(const void *)bytes;
    return (Block){{_mm_loadu_si128(at), _mm_loadu_si128(at + 1), _mm_loadu_si128(at + 2),
                    _mm_loadu_si128(at + 3)}};
}

static inline uint64_t block_non_ascii(Block block)
{
    uint64_t mask = 0;
    for (int i = 0; i < 4; i++)
        mask |= (uint64_t)_mm_movemask_epi8(block.quarters[i]) << 16 * i;
    return mask;
}

static inline uint64_t block_equal(Block block, char byte)
{
    for (int i = 0; i < 4; i++)
        block.quarters[i] = _mm_cmpeq_epi8(block.quarters[i], _mm_set1_epi8(byte));
    return block_non_ascii(block);
}

#include "core/kernels/locate.h"

void dup_locate_sse2(DupLocator *locator, size_t from, size_t to)
{
    locate(locator, from, to);
}
