/* Colours, chance and noise, for drawing pictures of parts. */
#pragma once

#include "engine/kernel/vector.h"

/* Red, green and blue from 0 to 1 as a screen shows them, or x, y and z. The last is 0. */
typedef float PfFloats __attribute__((vector_size(16)));

static inline PfFloats pf_floats(PfVec v)
{
    return (PfFloats){v.x, v.y, v.z};
}

static inline PfFloats pf_floats_grey(float value)
{
    return (PfFloats){value, value, value};
}

static inline float pf_floats_dot(PfFloats a, PfFloats b)
{
    PfFloats product = a * b;
    return product[0] + product[1] + product[2];
}

static inline PfFloats pf_floats_unit(PfFloats v)
{
    return v * (1 / sqrtf(pf_floats_dot(v, v) + 1e-12F));
}

static inline PfFloats pf_floats_mix(PfFloats a, PfFloats b, float share)
{
    return a + (b - a) * share;
}

static inline float pf_paint_clamp(float value)
{
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static inline int pf_paint_floor(float value)
{
    return (int)value - (value < (int)value);
}

/* From 0 at whole numbers to 1 halfway between them. */
static inline float pf_paint_wave(float value)
{
    return 2 * fabsf(value - pf_paint_floor(value + 0.5F));
}

/* From 0 to 1, and unrelated from one cell to the next. */
static inline float pf_paint_hash(guint32 x, guint32 y)
{
    guint32 bits = x * 0x9E3779B1U + y * 0x85EBCA77U;
    return (int)((bits ^ bits >> 15) * 0xC2B2AE3DU >> 8) * 0x1p-24F;
}

/* From 0 to 1, and smooth over a distance of 1. */
static inline float pf_paint_noise(float x, float y)
{
    int i = pf_paint_floor(x), j = pf_paint_floor(y);
    float u = x - i, v = y - j, a = pf_paint_hash(i, j), b = pf_paint_hash(i, j + 1);
    u *= u * (3 - 2 * u);
    a += u * (pf_paint_hash(i + 1, j) - a);
    b += u * (pf_paint_hash(i + 1, j + 1) - b);
    return a + v * v * (3 - 2 * v) * (b - a);
}

static inline gboolean pf_paint_chance(GRand *rand, double probability)
{
    return g_rand_double(rand) < probability;
}

static inline float pf_paint_between(GRand *rand, double low, double high)
{
    return g_rand_double_range(rand, low, high);
}

/* Of any hue, with its brightest channel from @low to @high. */
PfFloats pf_paint_colour(GRand *rand, double low, double high, double most_saturation);
/* A colour that a person can tell from @other. */
PfFloats pf_paint_colour_unlike(GRand *rand, PfFloats other);
/* Whether a part stands out from its ground, in light and in shade. */
gboolean pf_paint_is_unlike(PfFloats part, PfFloats ground);

/* Blurs @values, which are [@height][@width], over about @radius cells each way. */
void pf_paint_blur(float *values, int width, int height, int radius);
