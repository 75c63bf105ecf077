/* The tensor layer: the operations that networks are written in, whatever device runs them.
 *
 * Buffers hold row-major floats, one row a token. A row of output never depends on how many rows
 * were passed with it. One thread at a time may use a backend. */
#pragma once

#include "engine/nn/safetensors.h"

/* Row widths and head sizes are multiples of this. */
enum {
    PF_WIDTH_STEP = 64
};

typedef struct PfBackend PfBackend;
typedef struct PfBuffer PfBuffer;
typedef struct PfMatrix PfMatrix; /* weights, in the form that the backend multiplies fastest */
typedef struct PfCache PfCache;   /* the keys and values of one attention layer */

/* Rows of a matrix as the files hold them: base + lora_b · lora_a. */
typedef struct {
    const PfTensor *base;   /* [out, in] */
    const PfTensor *lora_a; /* [rank, in], or NULL */
    const PfTensor *lora_b; /* [out, rank] */
    const gint32 *rows;     /* which rows to take, or NULL for the first n_rows */
    int n_rows;
} PfWeights;

/* A token's "qkv" row is its query heads, then its key heads, then its value heads. */
typedef struct {
    int n_query, n_key; /* consecutive query heads share a key head and a value head */
    int size;
} PfHeads;

struct PfBackend {
    const char *name;
    void (*free)(PfBackend *backend);

    PfBuffer *(*buffer_new)(PfBackend *backend, gsize n_floats);
    void (*buffer_free)(PfBackend *backend, PfBuffer *buffer); /* accepts NULL */
    void (*write)(PfBackend *backend, PfBuffer *buffer, const float *values, gsize n_floats);
    void (*read)(PfBackend *backend, const PfBuffer *buffer, float *values, gsize n_floats);

    /* Stacks @parts, of which only the last may have rows that are no multiple of PF_WIDTH_STEP.
     * The matrix is freed with the backend. */
    PfMatrix *(*matrix_new)(PfBackend *backend, const PfWeights *parts, int n_parts,
                            gboolean quantise);

    PfCache *(*cache_new)(PfBackend *backend, PfHeads heads, int capacity);
    void (*cache_free)(PfBackend *backend, PfCache *cache);

    /* out [n, rows] = in [n, columns] · matrixᵀ, or += with @add. */
    void (*multiply)(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in,
                     int n, gboolean add);

    /* out [n, width] = the rows of @in from @first on, at a mean square of 1, times gain [width].
     */
    void (*rms_norm)(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int first, int n,
                     const PfBuffer *gain, int width, float epsilon);

    /* out [n, width] = silu(gate) * up, where each row of in [n, 2 width] is gate, then up. */
    void (*swiglu)(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n, int width);

    /* In each query and key head of @qkv, turns values i and i + size / 2 by an angle. Each row of
     * turns [n, size] holds the angles' cosines, then their sines. */
    void (*rotate)(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads);

    /* Stores @n rows of @qkv in @cache from @position on, and writes the causal attention of each
     * to out [n, n_query * size]. */
    void (*attend)(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfCache *cache,
                   int position);
};

static inline int pf_heads_qkv_width(PfHeads heads)
{
    return (heads.n_query + 2 * heads.n_key) * heads.size;
}
