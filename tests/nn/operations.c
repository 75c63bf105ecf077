/* Each test runs the same steps on a backend and on plain loops, and compares what they read. */
#include "tests/nn/operations.h"

#include "engine/nn/check.h"
#include "engine/nn/seeded.h"
#include "tests/nn/plain.h"

#include <math.h>
#include <string.h>

#define FLOAT_TOLERANCE 1e-4 /* for results of about 1 */

enum {
    WIDTH = 320,
    MAX_TOKENS = 40,
    MAX_OBJECTS = 256,
    MAX_RESULTS = 1 << 20
};

typedef struct {
    PfBackend *backend;
    float *arrays[MAX_OBJECTS];
    PfBuffer *buffers[MAX_OBJECTS];
    int n_arrays, n_buffers;
    float results[MAX_RESULTS];
    int n_results;
} Trial;

static float *random_floats(Trial *t, int n, float limit)
{
    PF_ASSERT(t->n_arrays < MAX_OBJECTS);
    float *values = pf_seeded_floats(n, 7919 * t->n_arrays + n);
    for (int i = 0; i < n; i++)
        values[i] *= limit;
    return t->arrays[t->n_arrays++] = values;
}

/* In whole multiples of @step, unless that is 0. */
static PfTensor random_tensor(Trial *t, int n_rows, int n_columns, float limit, float step)
{
    float *values = random_floats(t, n_rows * n_columns, limit);
    for (int i = 0; step > 0 && i < n_rows * n_columns; i++)
        values[i] = roundf(values[i] / step) * step;
    return (PfTensor){PF_DTYPE_F32, n_rows, n_columns, (const uint8_t *)values};
}

static PfBuffer *upload(Trial *t, const float *values, int n)
{
    PF_ASSERT(t->n_buffers < MAX_OBJECTS);
    PfBuffer *buffer = t->backend->buffer_new(t->backend, n);
    t->backend->write(t->backend, buffer, values, n);
    return t->buffers[t->n_buffers++] = buffer;
}

static PfBuffer *random_buffer(Trial *t, int n, float limit)
{
    return upload(t, random_floats(t, n, limit), n);
}

static float *report(Trial *t, const PfBuffer *buffer, int n)
{
    PF_ASSERT(t->n_results + n <= MAX_RESULTS);
    float *values = t->results + t->n_results;
    t->backend->read(t->backend, buffer, values, n);
    t->n_results += n;
    return values;
}

/* An adapted part on top of a few picked rows, which leave the last panel part empty. Unless they
 * are to be rounded anyway, the weights are exact in bfloat16. */
static void multiply(Trial *t, int top, bool quantise, const int *counts)
{
    enum {
        PICKED = 5,
        RANK = 3
    };
    static const int32_t picked[PICKED] = {1, 2, 40, 77, 127};
    float step = quantise ? 0 : 1.0f / 1024;
    PfTensor base = random_tensor(t, top, WIDTH, 0.1f, step), bias = random_tensor(t, 1, top, 1, 0);
    PfTensor lora_a = random_tensor(t, RANK, WIDTH, 0.01f, step);
    PfTensor lora_b = random_tensor(t, top, RANK, 2, 1);
    PfWeights parts[] = {{&base, &lora_a, &lora_b, NULL, top},
                         {&base, NULL, NULL, picked, PICKED, &bias}};
    PfMatrix *matrix = t->backend->matrix_new(t->backend, parts, 2, quantise);
    for (const int *n = counts; *n; n++) {
        PfBuffer *out = random_buffer(t, *n * (top + PICKED), 1);
        t->backend->multiply(t->backend, out, matrix, random_buffer(t, *n * WIDTH, 1), *n, *n % 2);
        report(t, out, *n * (top + PICKED));
    }
}

static const int token_counts[] = {1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 14, 32, 33, MAX_TOKENS, 0};

static void multiply_exact(Trial *t)
{
    multiply(t, 128, false, token_counts);
}

static void multiply_rounded(Trial *t)
{
    multiply(t, 128, true, token_counts);
}

static void multiply_tall(Trial *t)
{
    multiply(t, 1088, false, (const int[]){3, 0});
}

/* One token with a huge value that the weights ignore, and one of all zeros. */
static void outlier(Trial *t)
{
    enum {
        ROWS = 64
    };
    float *weights = random_floats(t, ROWS * WIDTH, 0.1f), *in = random_floats(t, 2 * WIDTH, 1);
    for (int row = 0; row < ROWS; row++)
        weights[row * WIDTH] = 0;
    in[0] = 300;
    memset(in + WIDTH, 0, WIDTH * sizeof(float));
    PfTensor base = {PF_DTYPE_F32, ROWS, WIDTH, (const uint8_t *)weights};
    PfMatrix *matrix =
        t->backend->matrix_new(t->backend, &(PfWeights){&base, .n_rows = ROWS}, 1, true);
    PfBuffer *out = random_buffer(t, 2 * ROWS, 1);
    t->backend->multiply(t->backend, out, matrix, upload(t, in, 2 * WIDTH), 2, false);
    report(t, out, 2 * ROWS);
}

/* Reports how much the last tokens' results change when they come without the first. */
static void batching(Trial *t)
{
    PfTensor base = random_tensor(t, WIDTH, WIDTH, 0.1f, 0);
    PfMatrix *matrix =
        t->backend->matrix_new(t->backend, &(PfWeights){&base, .n_rows = WIDTH}, 1, true);
    float *in = random_floats(t, MAX_TOKENS * WIDTH, 1);
    float *whole = random_floats(t, MAX_TOKENS * WIDTH, 1);
    PfBuffer *out = random_buffer(t, MAX_TOKENS * WIDTH, 1);
    t->backend->multiply(t->backend, out, matrix, upload(t, in, MAX_TOKENS * WIDTH), MAX_TOKENS,
                         false);
    t->backend->read(t->backend, out, whole, MAX_TOKENS * WIDTH);
    for (const int *n = token_counts; *n; n++) {
        int start = (MAX_TOKENS - *n) * WIDTH;
        t->backend->multiply(t->backend, out, matrix, upload(t, in + start, *n * WIDTH), *n, false);
        float *part = report(t, out, *n * WIDTH);
        for (int i = 0; i < *n * WIDTH; i++)
            part[i] -= whole[start + i];
    }
}

static void rms_norm(Trial *t)
{
    PfBuffer *out = random_buffer(t, 2 * WIDTH, 1), *in = random_buffer(t, 3 * WIDTH, 5);
    t->backend->rms_norm(t->backend, out, in, 1, 2, random_buffer(t, WIDTH, 2), WIDTH, 0.5f);
    report(t, out, 2 * WIDTH);
}

/* The second row lies far from 0, and the third is level. */
static void layer_norm(Trial *t)
{
    float *in = random_floats(t, 3 * WIDTH, 5);
    for (int i = 0; i < WIDTH; i++) {
        in[WIDTH + i] += 100;
        in[2 * WIDTH + i] = 3;
    }
    PfBuffer *out = random_buffer(t, 3 * WIDTH, 1), *gain_bias = random_buffer(t, 2 * WIDTH, 2);
    t->backend->layer_norm(t->backend, out, upload(t, in, 3 * WIDTH), 3, gain_bias, WIDTH, 0.5f);
    report(t, out, 3 * WIDTH);
}

static void gelu(Trial *t)
{
    float *in = random_floats(t, 3 * WIDTH, 6);
    in[0] = 1000;
    in[1] = -1000;
    in[2] = 0;
    PfBuffer *values = upload(t, in, 3 * WIDTH);
    t->backend->gelu(t->backend, values, 2, WIDTH);
    report(t, values, 3 * WIDTH);
}

static void swiglu(Trial *t)
{
    float *in = random_floats(t, 4 * WIDTH, 8);
    in[0] = 1000;
    in[1] = -1000;
    in[WIDTH] = 0.01f;
    PfBuffer *out = random_buffer(t, 2 * WIDTH, 1);
    t->backend->swiglu(t->backend, out, upload(t, in, 4 * WIDTH), 2, WIDTH);
    report(t, out, 2 * WIDTH);
}

static void norm_heads(Trial *t)
{
    const PfHeads heads = {4, 2, 128};
    PfBuffer *qkv = random_buffer(t, 2 * pf_heads_qkv_width(heads), 3);
    t->backend->norm_heads(t->backend, qkv, random_buffer(t, 2 * heads.size, 2), 2, heads, 0.5f);
    report(t, qkv, 2 * pf_heads_qkv_width(heads));
}

static void rotate(Trial *t)
{
    const PfHeads heads = {4, 2, 128};
    PfBuffer *qkv = random_buffer(t, 2 * pf_heads_qkv_width(heads), 1);
    t->backend->rotate(t->backend, qkv, random_buffer(t, 2 * heads.size, 1), 2, heads);
    report(t, qkv, 2 * pf_heads_qkv_width(heads));
}

/* The steps overlap, as when drafted tokens are taken back. */
static void attend(Trial *t, PfHeads heads, int n_layers, int step, int n_steps)
{
    int n = step + 3, out_size = n * heads.n_query * heads.size;
    PfBuffer *out = random_buffer(t, out_size, 1);
    PfCache *cache = t->backend->cache_new(t->backend, heads, n_layers, (n_steps - 1) * step + n);
    for (int i = 0; i < n_steps; i++) {
        t->backend->seek(t->backend, cache, i * step);
        for (int layer = 0; layer < n_layers; layer++) {
            PfBuffer *qkv = random_buffer(t, n * pf_heads_qkv_width(heads), 2);
            t->backend->attend(t->backend, out, qkv, n, heads, layer);
            report(t, out, out_size);
        }
    }
    t->backend->cache_free(t->backend, cache);
}

static void attend_long(Trial *t)
{
    attend(t, (PfHeads){2, 1, 64}, 1, 90, 6);
}

static void attend_every_size(Trial *t)
{
    for (int size = PF_WIDTH_STEP; size <= PF_MAX_HEAD_SIZE; size += PF_WIDTH_STEP)
        attend(t, (PfHeads){6, 2, size}, 2, 4, 3);
    attend(t, (PfHeads){7, 1, 64}, 1, 1, 3);
    attend(t, (PfHeads){2, 2, 128}, 1, 35, 2);
}

/* The cache is filled twice, the second time with less. */
static void attend_stored(Trial *t, PfHeads heads, int n, int capacity)
{
    int size = n * heads.n_query * heads.size, width = 2 * heads.n_key * heads.size;
    PfBuffer *out = random_buffer(t, size, 1);
    PfCache *cache = t->backend->cache_new(t->backend, heads, 1, capacity);
    for (int i = 1; i <= 2; i++) {
        int length = capacity / i;
        t->backend->store(t->backend, cache, random_buffer(t, length * width, 2), length, heads);
        t->backend->attend_stored(t->backend, out, random_buffer(t, size, 2), n, heads, cache,
                                  length);
        report(t, out, size);
    }
    t->backend->cache_free(t->backend, cache);
}

static void attend_every_store(Trial *t)
{
    attend_stored(t, (PfHeads){3, 3, 64}, 5, 145);
    attend_stored(t, (PfHeads){4, 1, 128}, 1, 300);
    attend_stored(t, (PfHeads){2, 2, 64}, 4, 2);
}

static const struct {
    const char *name;
    void (*run)(Trial *); /* or NULL, for the check that the program makes when it loads */
    double tolerance;
} tests[] = {
    {"multiply", multiply_exact, FLOAT_TOLERANCE},
    {"multiply-tall", multiply_tall, FLOAT_TOLERANCE},
    /* Rounding to 8 bits gives a standard deviation of 0.003 here. */
    {"multiply-rounded", multiply_rounded, 0.02},
    {"outlier", outlier, 0.02},
    {"batching", batching, 1e-30},
    {"rms-norm", rms_norm, FLOAT_TOLERANCE},
    {"layer-norm", layer_norm, FLOAT_TOLERANCE},
    {"gelu", gelu, FLOAT_TOLERANCE / 10},
    {"swiglu", swiglu, FLOAT_TOLERANCE},
    {"norm-heads", norm_heads, FLOAT_TOLERANCE},
    {"rotate", rotate, FLOAT_TOLERANCE},
    {"attend-long", attend_long, FLOAT_TOLERANCE},
    {"attend-every-size", attend_every_size, FLOAT_TOLERANCE},
    {"attend-stored", attend_every_store, FLOAT_TOLERANCE},
    {"network", NULL, PF_CHECK_TOLERANCE / 5},
};

const char *pf_operation_name(int index)
{
    return index < PF_COUNT(tests) ? tests[index].name : NULL;
}

static Trial *try_on(PfBackend *backend, void (*run)(Trial *))
{
    Trial *t = pf_zeroed(1, sizeof(Trial));
    t->backend = backend;
    run(t);
    for (int i = 0; i < t->n_buffers; i++)
        backend->buffer_free(backend, t->buffers[i]);
    for (int i = 0; i < t->n_arrays; i++)
        free(t->arrays[i]);
    return t;
}

static double compare(PfBackend *backend, PfBackend *plain, void (*run)(Trial *))
{
    Trial *tried = try_on(backend, run), *expected = try_on(plain, run);
    double error = pf_check_difference(tried->results, expected->results, expected->n_results);
    free(tried);
    free(expected);
    return backend->failure ? INFINITY : error;
}

double pf_operation_test(int index, PfBackend *backend)
{
    PfBackend *plain = pf_plain_backend_new();
    double error = tests[index].run ? compare(backend, plain, tests[index].run)
                                    : pf_check_backend(backend, plain);
    plain->free(plain);
    return error / tests[index].tolerance;
}
