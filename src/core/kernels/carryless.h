#pragma once

#include <immintrin.h>
#include <stdint.h>

/* Multiplying by all ones without carries XORs each bit into all those above it. */
static inline uint64_t prefix_xor(uint64_t mask)
{
    __m128i bits = _mm_cvtsi64_si128((long long)mask);
    return (uint64_t)_mm_cvtsi128_si64(_mm_clmulepi64_si128(bits, _mm_set1_epi8(-1), 0));
}
