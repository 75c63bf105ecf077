/* The kernels for any processor, in the compiler's generic 128-bit vectors. On x86-64 two steps
 * name their SSE2 instructions, which the compiler does not find. */
#include "engine/nn/cpu/vector.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    TILE_VECTORS = 4,
    TILE_TOKENS = 2
};

typedef gint8 BytePairs __attribute__((vector_size(2 * LANES)));
typedef gint16 ShortPairs __attribute__((vector_size(4 * LANES)));
typedef guint16 Halves __attribute__((vector_size(2 * LANES)));

ALWAYS_INLINE Ints load_pairs(const gint8 *weights)
{
#ifdef __SSE2__
    __m128i bytes = _mm_loadl_epi64((const __m128i *)weights);
    return (Ints)_mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8);
#else
    BytePairs bytes;
    memcpy(&bytes, weights, sizeof bytes);
    return (Ints) __builtin_convertvector(bytes, ShortPairs);
#endif
}

ALWAYS_INLINE Floats load_scales(const guint16 *scales)
{
    Halves halves;
    memcpy(&halves, scales, sizeof halves);
    return (Floats)(__builtin_convertvector(halves, Ints) << 16);
}

ALWAYS_INLINE Ints add_pairs(Ints sums, Ints pairs, gint32 token)
{
#ifdef __SSE2__
    return sums + (Ints)_mm_madd_epi16((__m128i)pairs, _mm_set1_epi32(token));
#else
    return sums + (pairs << 16 >> 16) * (gint16)token + (pairs >> 16) * (token >> 16);
#endif
}

#include "engine/nn/cpu/kernels_template.h"

const PfKernels pf_kernels_portable = KERNELS("portable");
