/* The inner loops of the CPU backend, in one version for each instruction set.
 *
 * Weights are 8-bit, with a scale for every 32, because reading them is what a pass costs.
 * Activations are 16-bit, with a scale for each token: SmolLM2 has a few that are hundreds of times
 * the rest, and in 8 bits they would erase their neighbours. */
#pragma once

#include "engine/nn/backend.h"

#include <glib.h>

enum {
    PF_BLOCK_ROWS = 32,
    PF_BLOCK_COLUMNS = 32,
    PF_TILE_TOKENS = 8,
    PF_MAX_SUMS = 3,
};

/* Neighbouring columns lie together, since the processor multiplies and adds them in pairs. */
typedef struct {
    gint8 weights[PF_BLOCK_COLUMNS / 2][PF_BLOCK_ROWS][2];
    guint16 scales[PF_BLOCK_ROWS]; /* bfloat16 */
} PfBlock;

/* The product of one row of blocks with up to PF_TILE_TOKENS tokens. */
typedef struct {
    const PfBlock *blocks;
    int n_blocks;
    const gint16 *tokens; /* [n_tokens, n_blocks * PF_BLOCK_COLUMNS] */
    int n_tokens;
    /* Memory to fetch meanwhile, and by how many bytes to advance for each pair of columns. */
    const char *ahead;
    int ahead_step;
} PfTile;

/* Up to PF_MAX_SUMS sums of the same rows, each with factors of its own. */
typedef struct {
    int n_sums;
    float *out; /* [n_sums, PF_WIDTH_STEP] */
    gsize out_stride;
    const float *factors; /* [n_sums, the number of rows] */
    gsize factor_stride;
} PfSums;

/* Lengths are multiples of PF_WIDTH_STEP. No pointer needs to be aligned. */
typedef struct {
    const char *name;

    /* Adds factors[i] * rows[i * stride] to each sum, for i < n and any n. */
    void (*add_rows)(const PfSums *sums, int n, const float *rows, gsize stride);

    /* Fills row @row of @blocks from @n weights. */
    void (*quantise_weights)(PfBlock *blocks, int row, const float *weights, int n);

    /* Returns the scale that turns @out back into @in. */
    float (*quantise_token)(gint16 *out, const float *in, int n);

    /* Writes out [n_tokens, PF_BLOCK_ROWS], still to be multiplied by each token's scale. */
    void (*multiply_tile)(const PfTile *tile, float *out);

    void (*rms_norm)(float *out, const float *in, const float *gain, int n, float epsilon);
    void (*layer_norm)(float *out, const float *in, const float *gain_bias, int n, float epsilon);
    void (*gelu)(float *values, int n);
    void (*swiglu)(float *out, const float *gate, const float *up, int n);
    void (*softmax)(float *values, int n);
} PfKernels;

/* The versions that this processor can run, fastest first, then NULL. */
const PfKernels *pf_kernels_available(int index);
