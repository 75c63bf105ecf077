/* The kernels for AVX2 with FMA. */
#include "engine/nn/cpu/vector.h"

#include <immintrin.h>

enum {
    TILE_VECTORS = 4,
    TILE_TOKENS = 2
};

ALWAYS_INLINE Ints load_pairs(const gint8 *weights)
{
    return (Ints)_mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)weights));
}

ALWAYS_INLINE Floats load_scales(const guint16 *scales)
{
    return (Floats)((Ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)scales)) << 16);
}

ALWAYS_INLINE Ints add_pairs(Ints sums, Ints pairs, gint32 token)
{
    return sums + (Ints)_mm256_madd_epi16((__m256i)pairs, _mm256_set1_epi32(token));
}

#include "engine/nn/cpu/kernels_template.h"

const PfKernels pf_kernels_avx2 = KERNELS("AVX2");
