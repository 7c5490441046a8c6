#include "core/kernels/carryless.h"
#include "core/kernels/portable.h"

typedef struct {
    __m256i low, high;
} Block;

static inline Block block_load(const char *bytes)
{
    const __m256i *halves = (const __m256i *)(const void *)bytes;
    return (Block){_mm256_loadu_si256(halves), _mm256_loadu_si256(halves + 1)};
}

static inline uint64_t block_non_ascii(Block block)
{
    return (uint32_t)_mm256_movemask_epi8(block.low) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(block.high) << 32;
}

static inline uint64_t block_equal(Block block, char byte)
{
    __m256i wanted = _mm256_set1_epi8(byte);
    return block_non_ascii(
        (Block){_mm256_cmpeq_epi8(block.low, wanted), _mm256_cmpeq_epi8(block.high, wanted)});
}

#include "core/kernels/locate.h"

void dup_locate_avx2(DupLocator *locator, size_t from, size_t to)
{
    locate(locator, from, to);
}
