#include "core/kernels/carryless.h"

typedef __m512i Block;

static inline Block block_load(const char *bytes)
{
    return _mm512_loadu_si512(bytes);
}

static inline uint64_t block_equal(Block block, char byte)
{
    return _mm512_cmpeq_epi8_mask(block, _mm512_set1_epi8(byte));
}

static inline uint64_t block_non_ascii(Block block)
{
    return _mm512_movepi8_mask(block);
}

static inline void list_bits(uint32_t *out, uint64_t mask, int count, uint32_t base)
{
    const __m512i zero_to_63 = _mm512_setr_epi64(
        0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110, 0x1f1e1d1c1b1a1918,
        0x2726252423222120, 0x2f2e2d2c2b2a2928, 0x3736353433323130, 0x3f3e3d3c3b3a3938);
    __m512i indexes = _mm512_maskz_compress_epi8(mask, zero_to_63);
    int done = 0;
    do {
        __m512i sixteen = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(indexes));
        _mm512_storeu_si512(out + done, _mm512_add_epi32(sixteen, _mm512_set1_epi32((int)base)));
        indexes = _mm512_alignr_epi32(indexes, indexes, 4);
        done += 16;
    } while (done < count);
}

#include "core/kernels/locate.h"

void dup_locate_avx512(DupLocator *locator, size_t from, size_t to)
{
    locate(locator, from, to);
}
