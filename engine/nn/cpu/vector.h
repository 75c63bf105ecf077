/* Vectors as wide as the instruction set that the including file is compiled for. */
#pragma once

#include <glib.h>
#include <string.h>

#if defined(__AVX512F__)
enum {
    LANES = 16
};
#elif defined(__AVX2__)
enum {
    LANES = 8
};
#else
enum {
    LANES = 4
};
#endif

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef gint32 Ints __attribute__((vector_size(4 * LANES)));

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

/* Adding this to a small float rounds it, and leaves the integer in the low bits. */
#define ROUNDER 0x1.8p23f

ALWAYS_INLINE Floats load(const float *from)
{
    Floats vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

ALWAYS_INLINE void store(float *to, Floats vector)
{
    memcpy(to, &vector, sizeof vector);
}

ALWAYS_INLINE Floats splat(float value)
{
    return value + (Floats){0};
}

ALWAYS_INLINE Floats larger(Floats a, Floats b)
{
    Ints first = a > b;
    return (Floats)((first & (Ints)a) | (~first & (Ints)b));
}

ALWAYS_INLINE float sum_lanes(Floats vector)
{
    float sum = 0;
    for (int i = 0; i < LANES; i++)
        sum += vector[i];
    return sum;
}

/* Magnitudes order as their bits do, and compilers vectorise a maximum only of integers. */
ALWAYS_INLINE float largest_magnitude(const float *values, int n)
{
    union {
        gint32 bits;
        float value;
    } each, largest = {0};
#pragma GCC unroll 1
    for (int i = 0; i < n; i++) {
        each.value = values[i];
        largest.bits = MAX(largest.bits, each.bits & G_MAXINT32);
    }
    return largest.value;
}

/* Good to a few parts in 10^7. Arguments are held to ±60, where the result is already negligible
 * or overwhelming, so that products with it never become slow subnormals. */
ALWAYS_INLINE Floats exponential(Floats x)
{
    const float limit = 60, ln2_high = 0x1.62e4p-1f, ln2_low = 0x1.7f7d1cp-20f;
    x = -larger(-larger(x, splat(-limit)), splat(-limit));

    /* e^x = 2^k e^r, with r small enough for a short Taylor series. */
    Floats rounded = x * (float)(1 / G_LN2) + ROUNDER;
    Floats k = rounded - ROUNDER;
    Floats r = x - k * ln2_high - k * ln2_low;
    Floats series = splat(1);
    UNROLLED
    for (int term = 6; term > 0; term--)
        series = 1 + series * (r * (1.0f / term));
    return series * (Floats)(((Ints)rounded - (Ints)splat(ROUNDER) + 127) << 23);
}
