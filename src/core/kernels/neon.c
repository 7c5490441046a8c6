#include "core/kernels/portable.h"

#include <arm_neon.h>

#define prefix_xor prefix_xor_by_shifts

typedef uint8x16x4_t Block;

static inline Block block_load(const char *bytes)
{
    return vld1q_u8_x4((const uint8_t *)bytes);
}

/* NEON has no movemask: give each true lane its bit's weight, then add neighbours up. */
static inline uint64_t to_mask(Block truths)
{
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t low = vpaddq_u8(truths.val[0] & weights, truths.val[1] & weights);
    uint8x16_t high = vpaddq_u8(truths.val[2] & weights, truths.val[3] & weights);
    uint8x16_t sums = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static inline uint64_t block_equal(Block block, char byte)
{
    for (int i = 0; i < 4; i++)
        block.val[i] = vceqq_u8(block.val[i], vdupq_n_u8((uint8_t)byte));
    return to_mask(block);
}

static inline uint64_t block_non_ascii(Block block)
{
    for (int i = 0; i < 4; i++)
        block.val[i] = vcgeq_u8(block.val[i], vdupq_n_u8(0x80));
    return to_mask(block);
}

#include "core/kernels/locate.h"

void dup_locate_neon(DupLocator *locator, size_t from, size_t to)
{
    locate(locator, from, to);
}
