/* The kernels, written once over vector.h. Each instruction set's file includes this after it has
 * defined the few things that C cannot say:
 *
 *   TILE_VECTORS, TILE_TOKENS       how much of a tile fits in the registers
 *   load_pairs(weights)             2 * LANES weights, widened to 16 bits
 *   load_scales(scales)             LANES bfloat16 values
 *   add_pairs(sums, pairs, token)   adds to each lane the dot product of its pair with @token's */
#pragma once

#include "engine/nn/cpu/kernels.h"
#include "engine/nn/cpu/vector.h"

#include <float.h>
#include <math.h>

enum {
    SUM_VECTORS = 4
};

/* SUM_VECTORS * LANES columns from @column. Inlining with a constant @n_sums is what puts the
 * totals in registers. */
ALWAYS_INLINE void add_part(const PfSums *sums, int n_sums, int column, int n, const float *rows,
                            gsize stride)
{
    Floats totals[PF_MAX_SUMS * SUM_VECTORS] = {0};
    for (int row = 0; row < n; row++, rows += stride) {
        UNROLLED
        for (int i = 0; i < n_sums * SUM_VECTORS; i++)
            totals[i] += sums->factors[i / SUM_VECTORS * sums->factor_stride + row] *
                         load(rows + column + i % SUM_VECTORS * LANES);
    }
    UNROLLED
    for (int i = 0; i < n_sums * SUM_VECTORS; i++) {
        float *out = sums->out + i / SUM_VECTORS * sums->out_stride + i % SUM_VECTORS * LANES;
        store(out + column, load(out + column) + totals[i]);
    }
}

static void add_rows(const PfSums *sums, int n, const float *rows, gsize stride)
{
    const PfSums copy = *sums; /* which the stores cannot alias */
    for (int column = 0; column < PF_WIDTH_STEP; column += SUM_VECTORS * LANES) {
        UNROLLED
        for (int n_sums = 1; n_sums <= PF_MAX_SUMS; n_sums++) {
            if (n_sums == copy.n_sums)
                add_part(&copy, n_sums, column, n, rows, stride);
        }
    }
}

ALWAYS_INLINE gint32 round_small(float value)
{
    union {
        float value;
        gint32 bits;
    } sum = {value + ROUNDER}, rounder = {ROUNDER};
    return (guint32)sum.bits - (guint32)rounder.bits;
}

static void quantise_weights(PfBlock *blocks, int row, const float *weights, int n)
{
    for (PfBlock *block = blocks; n > 0; n -= PF_BLOCK_COLUMNS, block++) {
        union {
            float value;
            guint32 bits;
        } scale = {largest_magnitude(weights, PF_BLOCK_COLUMNS) * (1.0f / G_MAXINT8)};
        /* Up to the next bfloat16, so that the largest weight still fits. */
        scale.bits = (scale.bits + 0xffff) & 0xffff0000;
        block->scales[row] = scale.bits >> 16;

        float inverse = scale.value >= FLT_MIN ? 1 / scale.value : 0;
        gint8 rounded[PF_BLOCK_COLUMNS];
        for (int i = 0; i < PF_BLOCK_COLUMNS; i++)
            rounded[i] = round_small(weights[i] * inverse);
        for (int pair = 0; pair < PF_BLOCK_COLUMNS / 2; pair++)
            memcpy(block->weights[pair][row], rounded + 2 * pair, 2);
        weights += PF_BLOCK_COLUMNS;
    }
}

static float quantise_token(gint16 *out, const float *in, int n)
{
    float scale = largest_magnitude(in, n) / G_MAXINT16;
    float inverse = scale >= FLT_MIN ? 1 / scale : 0;
    for (int i = 0; i < n; i++)
        out[i] = round_small(in[i] * inverse);
    return scale;
}

/* TILE_VECTORS * LANES rows from @row, by @n tokens from @first. Inlining with a constant @n is
 * what puts the sums in registers. Within a block they are exact. */
ALWAYS_INLINE void multiply_part(const PfTile *tile, int row, int first, int n, float *out)
{
    const gsize width = (gsize)tile->n_blocks * PF_BLOCK_COLUMNS;
    const gint16 *tokens = tile->tokens + first * width;
    const char *ahead = tile->ahead;
    Floats totals[TILE_TOKENS * TILE_VECTORS] = {0};
    for (const PfBlock *block = tile->blocks; block < tile->blocks + tile->n_blocks; block++) {
        Ints sums[TILE_TOKENS * TILE_VECTORS] = {0};
#pragma GCC unroll 2
        for (int pair = 0; pair < PF_BLOCK_COLUMNS / 2; pair++, tokens += 2) {
            __builtin_prefetch(ahead, 0, 2);
            ahead += tile->ahead_step;
            UNROLLED
            for (int i = 0; i < n * TILE_VECTORS; i++) {
                Ints pairs = load_pairs(block->weights[pair][row + i % TILE_VECTORS * LANES]);
                gint32 token;
                memcpy(&token, tokens + i / TILE_VECTORS * width, sizeof token);
                sums[i] = add_pairs(sums[i], pairs, token);
            }
        }
        UNROLLED
        for (int i = 0; i < n * TILE_VECTORS; i++)
            totals[i] += __builtin_convertvector(sums[i], Floats) *
                         load_scales(block->scales + row + i % TILE_VECTORS * LANES);
    }
    UNROLLED
    for (int i = 0; i < n * TILE_VECTORS; i++)
        store(out + (first + i / TILE_VECTORS) * PF_BLOCK_ROWS + row + i % TILE_VECTORS * LANES,
              totals[i]);
}

static void multiply_tile(const PfTile *tile, float *out)
{
    for (int first = 0; first < tile->n_tokens; first += TILE_TOKENS) {
        for (int row = 0; row < PF_BLOCK_ROWS; row += TILE_VECTORS * LANES) {
            UNROLLED
            for (int n = 1; n <= TILE_TOKENS; n++) {
                if (n == MIN(TILE_TOKENS, tile->n_tokens - first))
                    multiply_part(tile, row, first, n, out);
            }
        }
    }
}

static void rms_norm(float *out, const float *in, const float *gain, int n, float epsilon)
{
    Floats squares = {0};
    for (int i = 0; i < n; i += LANES)
        squares += load(in + i) * load(in + i);
    float scale = 1 / sqrtf(sum_lanes(squares) / n + epsilon);
    for (int i = 0; i < n; i += LANES)
        store(out + i, load(in + i) * scale * load(gain + i));
}

static void layer_norm(float *out, const float *in, const float *gain_bias, int n, float epsilon)
{
    Floats sums = {0}, squares = {0};
    for (int i = 0; i < n; i += LANES)
        sums += load(in + i);
    float mean = sum_lanes(sums) / n;
    for (int i = 0; i < n; i += LANES)
        squares += (load(in + i) - mean) * (load(in + i) - mean);
    float scale = 1 / sqrtf(sum_lanes(squares) / n + epsilon);
    for (int i = 0; i < n; i += LANES)
        store(out + i,
              (load(in + i) - mean) * scale * load(gain_bias + i) + load(gain_bias + n + i));
}

/* The tail is Abramowitz and Stegun's formula 7.1.26, which is good to 10^-7. */
static void gelu(float *values, int n)
{
    static const float terms[] = {1.061405429f, -1.453152027f, 1.421413741f, -0.284496736f,
                                  0.254829592f};
    for (int i = 0; i < n; i += LANES) {
        Floats x = load(values + i), size = larger(x, -x), series = {0};
        Floats t = 1 / (1 + (float)(0.3275911 / G_SQRT2) * size);
        UNROLLED
        for (int term = 0; term < PF_COUNT(terms); term++)
            series = (series + terms[term]) * t;
        Floats tail = 0.5f * series * exponential(-0.5f * x * x);
        store(values + i, larger(x, splat(0)) - size * tail);
    }
}

static void swiglu(float *out, const float *gate, const float *up, int n)
{
    for (int i = 0; i < n; i += LANES)
        store(out + i, load(gate + i) / (1 + exponential(-load(gate + i))) * load(up + i));
}

static void softmax(float *values, int n)
{
    Floats tops = load(values), sums = {0};
    for (int i = LANES; i < n; i += LANES)
        tops = larger(tops, load(values + i));
    float top = tops[0];
    for (int i = 1; i < LANES; i++)
        top = MAX(top, tops[i]);

    for (int i = 0; i < n; i += LANES) {
        Floats power = exponential(load(values + i) - top);
        store(values + i, power);
        sums += power;
    }
    float scale = 1 / sum_lanes(sums);
    for (int i = 0; i < n; i += LANES)
        store(values + i, load(values + i) * scale);
}

#define KERNELS(name)                                                                          \
    {                                                                                          \
        name, add_rows, quantise_weights, quantise_token, multiply_tile, rms_norm, layer_norm, \
            gelu, swiglu, softmax                                                              \
    }
