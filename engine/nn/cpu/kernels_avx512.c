/* The kernels for AVX-512 with VNNI. */
#include "engine/nn/cpu/vector.h"

#include <immintrin.h>

enum {
    TILE_VECTORS = 2,
    TILE_TOKENS = 8
};

ALWAYS_INLINE Ints load_pairs(const gint8 *weights)
{
    return (Ints)_mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)weights));
}

ALWAYS_INLINE Floats load_scales(const guint16 *scales)
{
    return (Floats)((Ints)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)scales)) << 16);
}

ALWAYS_INLINE Ints add_pairs(Ints sums, Ints pairs, gint32 token)
{
    return (Ints)_mm512_dpwssd_epi32((__m512i)sums, (__m512i)pairs, _mm512_set1_epi32(token));
}

#include "engine/nn/cpu/kernels_template.h"

const PfKernels pf_kernels_avx512 = KERNELS("AVX-512 VNNI");
