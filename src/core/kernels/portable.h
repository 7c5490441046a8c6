/* Primitives in plain C, for kernels whose instruction set has nothing better. */
#pragma once

#include <stdint.h>

static inline uint64_t prefix_xor_by_shifts(uint64_t mask)
{
#pragma GCC unroll 6
    for (int distance = 1; distance < 64; distance *= 2)
        mask ^= mask << distance;
    return mask;
}

/* Eight at a time, so that the number of rounds is easy to predict. */
static inline void list_bits(uint32_t *out, uint64_t mask, int count, uint32_t base)
{
    for (int done = 0; done < count; done += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            out[done + i] = base + __builtin_ctzll(mask | (uint64_t)1 << 63);
            mask &= mask - 1;
        }
    }
}
