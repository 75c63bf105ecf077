/* The tensor layer: the operations that networks are written in, whatever device runs them.
 *
 * Buffers hold row-major floats, one row a token. A row of output never depends on how many rows
 * were passed with it. One thread at a time may use a backend. Nothing here needs GLib. */
#pragma once

#include "engine/nn/tensor.h"

enum {
    PF_WIDTH_STEP = 64, /* row widths and head sizes are multiples of this */
    PF_MAX_HEAD_SIZE = 256,
    PF_REPEAT_KEYS = 33
};

typedef struct PfBackend PfBackend;
typedef struct PfBuffer PfBuffer;
typedef struct PfMatrix PfMatrix; /* weights, in the form that the backend multiplies fastest */
typedef struct PfCache PfCache;   /* the keys and values of one sequence, in every layer */

/* Rows of a matrix as the files hold them: base + lora_b · lora_a. */
typedef struct {
    const PfTensor *base;   /* [out, in] */
    const PfTensor *lora_a; /* [rank, in], or NULL */
    const PfTensor *lora_b; /* [out, rank] */
    const int32_t *rows;    /* which rows to take, or NULL for the first n_rows */
    int n_rows;
    const PfTensor *bias; /* [out], or NULL */
} PfWeights;

/* A token's "qkv" row is its query heads, then its key heads, then its value heads. */
typedef struct {
    int n_query, n_key; /* consecutive query heads share a key head and a value head */
    int size;
} PfHeads;

struct PfBackend {
    const char *name; /* of the device, for users */

    /* NULL until the device fails, which a processor never does. From then on what was read or made
     * since the last look at this is worthless, and the operations only free. */
    const char *failure;

    void (*free)(PfBackend *backend);

    PfBuffer *(*buffer_new)(PfBackend *backend, size_t n_floats);
    void (*buffer_free)(PfBackend *backend, PfBuffer *buffer); /* accepts NULL */
    void (*write)(PfBackend *backend, PfBuffer *buffer, const float *values, size_t n_floats);
    void (*read)(PfBackend *backend, const PfBuffer *buffer, float *values, size_t n_floats);

    /* Stacks @parts, of which only the last may have rows that are no multiple of PF_WIDTH_STEP.
     * The matrix is freed with the backend. */
    PfMatrix *(*matrix_new)(PfBackend *backend, const PfWeights *parts, int n_parts, bool quantise);

    PfCache *(*cache_new)(PfBackend *backend, PfHeads heads, int n_layers, int capacity);
    void (*cache_free)(PfBackend *backend, PfCache *cache);

    /* out [n, rows] = in [n, columns] · matrixᵀ + bias, or += with @add. */
    void (*multiply)(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in,
                     int n, bool add);

    /* out [n, width] = the rows of @in from @first on, at a mean square of 1, times gain [width].
     */
    void (*rms_norm)(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int first, int n,
                     const PfBuffer *gain, int width, float epsilon);

    /* out [n, width] = the rows of @in at mean 0 and variance 1, times a gain and plus a bias.
     * @gain_bias is [2, width]. */
    void (*layer_norm)(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n,
                       const PfBuffer *gain_bias, int width, float epsilon);

    /* Multiplies each of values [n, width] by the normal distribution's integral up to it. */
    void (*gelu)(PfBackend *backend, PfBuffer *values, int n, int width);

    /* out [n, width] = silu(gate) * up, where each row of in [n, 2 width] is gate, then up. */
    void (*swiglu)(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n, int width);

    /* The same norm on each query and key head of @qkv. @gains [2, size] is the queries', then the
     * keys'. */
    void (*norm_heads)(PfBackend *backend, PfBuffer *qkv, const PfBuffer *gains, int n,
                       PfHeads heads, float epsilon);

    /* In each query and key head of @qkv, turns values i and i + size / 2 by an angle. Each row of
     * turns [n, size] holds the angles' cosines, then their sines. */
    void (*rotate)(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads);

    /* Chooses the cache, and the position in it, for the calls of attend() that follow. */
    void (*seek)(PfBackend *backend, PfCache *cache, int position);

    /* Stores @n rows of @qkv in the cache, and writes the causal attention of each to
     * out [n, n_query * size]. */
    void (*attend)(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfHeads heads,
                   int layer);

    /* Fills the first @n positions of a @cache of one layer. Each row of @keys_values is a "qkv"
     * row without its queries. */
    void (*store)(PfBackend *backend, PfCache *cache, const PfBuffer *keys_values, int n,
                  PfHeads heads);

    /* Writes to @out the attention of each of @queries to all @length positions that store() put in
     * @cache. Both are [n, n_query * size]. Neither operation disturbs what seek() chose. */
    void (*attend_stored)(PfBackend *backend, PfBuffer *out, const PfBuffer *queries, int n,
                          PfHeads heads, const PfCache *cache, int length);

    /* Calls @steps, or replays what they did before under the same @key, which is less than
     * PF_REPEAT_KEYS. They must not make, free, write, read or seek. NULL where it saves nothing.
     */
    void (*repeat)(PfBackend *backend, int key, void (*steps)(void *data), void *data);
};

static inline int pf_heads_qkv_width(PfHeads heads)
{
    return (heads.n_query + 2 * heads.n_key) * heads.size;
}

/* Which row of the tensors is the matrix's row @index. */
static inline int pf_weights_row(const PfWeights *weights, int index)
{
    return weights->rows ? weights->rows[index] : index;
}

static inline float pf_weights_bias(const PfWeights *weights, int index)
{
    float bias = 0;
    if (weights->bias) {
        PfTensor column = {weights->bias->dtype, weights->bias->n_columns, 1, weights->bias->data};
        pf_tensor_read(&column, pf_weights_row(weights, index), 1, &bias);
    }
    return bias;
}
