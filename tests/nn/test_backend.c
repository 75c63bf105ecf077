/* Every operation of every backend that this machine can run, against plain loops in doubles. */
#include "engine/nn/cpu/cpu.h"

#include <math.h>

enum {
    WIDTH = 192,
    MAX_TOKENS = 14,
    N_THREADS = 3
};

static const double FLOAT_TOLERANCE = 2e-5; /* for results of about 1 */

typedef struct {
    PfBackend *backend;
    GPtrArray *arrays, *buffers;
} Fixture;

static void set_up(Fixture *f, gconstpointer kernels)
{
    *f = (Fixture){pf_cpu_backend_new(kernels, N_THREADS), g_ptr_array_new_with_free_func(g_free),
                   g_ptr_array_new()};
}

static void tear_down(Fixture *f, gconstpointer kernels)
{
    for (guint i = 0; i < f->buffers->len; i++)
        f->backend->buffer_free(f->backend, f->buffers->pdata[i]);
    f->backend->free(f->backend);
    g_ptr_array_unref(f->buffers);
    g_ptr_array_unref(f->arrays);
}

static float *random_floats(Fixture *f, int n, double limit)
{
    float *values = g_new(float, n);
    for (int i = 0; i < n; i++)
        values[i] = g_test_rand_double_range(-limit, limit);
    g_ptr_array_add(f->arrays, values);
    return values;
}

static PfTensor random_tensor(Fixture *f, int n_rows, int n_columns)
{
    return (PfTensor){PF_DTYPE_F32, n_rows, n_columns,
                      (const guint8 *)random_floats(f, n_rows * n_columns, 0.1)};
}

static PfBuffer *upload(Fixture *f, const float *values, int n)
{
    PfBuffer *buffer = f->backend->buffer_new(f->backend, n);
    f->backend->write(f->backend, buffer, values, n);
    g_ptr_array_add(f->buffers, buffer);
    return buffer;
}

static PfBuffer *random_buffer(Fixture *f, int n)
{
    return upload(f, random_floats(f, n, 1), n);
}

static float *download(Fixture *f, const PfBuffer *buffer, int n)
{
    float *values = random_floats(f, n, 1);
    f->backend->read(f->backend, buffer, values, n);
    return values;
}

static double element(const PfTensor *tensor, int row, int column)
{
    return ((const float *)tensor->data)[row * tensor->n_columns + column];
}

static double plain_product(const PfWeights *part, int index, const float *in)
{
    int row = part->rows ? part->rows[index] : index;
    double sum = 0;
    for (int column = 0; column < WIDTH; column++) {
        double weight = element(part->base, row, column);
        for (int r = 0; part->lora_a && r < part->lora_a->n_rows; r++)
            weight += element(part->lora_b, row, r) * element(part->lora_a, r, column);
        sum += weight * in[column];
    }
    return sum;
}

/* An adapted part on top of a few picked rows, which leave the last panel part empty. */
static void check_multiply(Fixture *f, gboolean quantise, double tolerance)
{
    enum {
        TOP = 128,
        PICKED = 5,
        ROWS = TOP + PICKED,
        RANK = 3
    };
    static const gint32 picked[PICKED] = {1, 2, 40, 77, 127};
    PfTensor base = random_tensor(f, TOP, WIDTH);
    PfTensor lora_a = random_tensor(f, RANK, WIDTH), lora_b = random_tensor(f, TOP, RANK);
    PfWeights parts[] = {{&base, &lora_a, &lora_b, NULL, TOP}, {&base, NULL, NULL, picked, PICKED}};
    PfMatrix *matrix = f->backend->matrix_new(f->backend, parts, 2, quantise);

    for (int n = 1; n <= MAX_TOKENS; n++) {
        gboolean add = n % 2;
        float *in = random_floats(f, n * WIDTH, 1), *before = random_floats(f, n * ROWS, 1);
        PfBuffer *out = upload(f, before, n * ROWS);
        f->backend->multiply(f->backend, out, matrix, upload(f, in, n * WIDTH), n, add);
        float *after = download(f, out, n * ROWS);
        for (int i = 0; i < n * ROWS; i++) {
            double product =
                plain_product(&parts[i % ROWS / TOP], i % ROWS % TOP, in + i / ROWS * WIDTH);
            g_assert_cmpfloat_with_epsilon(after[i], product + (add ? before[i] : 0), tolerance);
        }
    }
}

static void test_multiply(Fixture *f, gconstpointer kernels)
{
    check_multiply(f, FALSE, FLOAT_TOLERANCE);
    /* Rounding to 8 bits gives a standard deviation of 0.002 here. */
    check_multiply(f, TRUE, 0.015);
}

static void test_outlier(Fixture *f, gconstpointer kernels)
{
    enum {
        ROWS = 64
    };
    float *weights = random_floats(f, ROWS * WIDTH, 0.1), *in = random_floats(f, 2 * WIDTH, 1);
    for (int row = 0; row < ROWS; row++)
        weights[row * WIDTH] = 0;
    in[0] = 300;
    memset(in + WIDTH, 0, WIDTH * sizeof(float));
    PfTensor base = {PF_DTYPE_F32, ROWS, WIDTH, (const guint8 *)weights};
    PfWeights part = {&base, .n_rows = ROWS};

    PfBuffer *out = random_buffer(f, 2 * ROWS);
    f->backend->multiply(f->backend, out, f->backend->matrix_new(f->backend, &part, 1, TRUE),
                         upload(f, in, 2 * WIDTH), 2, FALSE);
    float *after = download(f, out, 2 * ROWS);
    for (int row = 0; row < ROWS; row++) {
        g_assert_cmpfloat_with_epsilon(after[row], plain_product(&part, row, in), 0.02);
        g_assert_cmpfloat(after[ROWS + row], ==, 0);
    }
}

static void test_rms_norm(Fixture *f, gconstpointer kernels)
{
    const float epsilon = 0.5f;
    float *in = random_floats(f, 3 * WIDTH, 5), *gain = random_floats(f, WIDTH, 2);
    PfBuffer *out = random_buffer(f, 2 * WIDTH);
    f->backend->rms_norm(f->backend, out, upload(f, in, 3 * WIDTH), 1, 2, upload(f, gain, WIDTH),
                         WIDTH, epsilon);
    float *after = download(f, out, 2 * WIDTH);
    for (const float *row = in + WIDTH; row < in + 3 * WIDTH; row += WIDTH) {
        double mean = 0;
        for (int i = 0; i < WIDTH; i++)
            mean += (double)row[i] * row[i] / WIDTH;
        for (int i = 0; i < WIDTH; i++, after++)
            g_assert_cmpfloat_with_epsilon(*after, row[i] * gain[i] / sqrt(mean + epsilon),
                                           FLOAT_TOLERANCE);
    }
}

static void test_swiglu(Fixture *f, gconstpointer kernels)
{
    float *in = random_floats(f, 4 * WIDTH, 8);
    in[0] = 1000;
    in[1] = -1000;
    PfBuffer *out = random_buffer(f, 2 * WIDTH);
    f->backend->swiglu(f->backend, out, upload(f, in, 4 * WIDTH), 2, WIDTH);
    float *after = download(f, out, 2 * WIDTH);
    for (int i = 0; i < 2 * WIDTH; i++) {
        double gate = in[i + i / WIDTH * WIDTH], up = in[i + i / WIDTH * WIDTH + WIDTH];
        double expected = gate / (1 + exp(-gate)) * up;
        g_assert_cmpfloat_with_epsilon(after[i], expected, FLOAT_TOLERANCE * (1 + fabs(expected)));
    }
}

static void test_rotate(Fixture *f, gconstpointer kernels)
{
    const PfHeads heads = {4, 2, 64};
    int width = pf_heads_qkv_width(heads), half = heads.size / 2;
    float *in = random_floats(f, 2 * width, 1), *turns = random_floats(f, 2 * heads.size, 1);
    PfBuffer *qkv = upload(f, in, 2 * width);
    f->backend->rotate(f->backend, qkv, upload(f, turns, 2 * heads.size), 2, heads);
    float *after = download(f, qkv, 2 * width);
    for (int i = 0; i < 2 * width; i++) {
        const float *turn = turns + i / width * heads.size + i % half;
        double expected = in[i];
        if (i % width / heads.size < heads.n_query + heads.n_key)
            expected = in[i] * turn[0] +
                       (i % heads.size < half ? -in[i + half] : in[i - half]) * turn[half];
        g_assert_cmpfloat_with_epsilon(after[i], expected, FLOAT_TOLERANCE);
    }
}

static void check_head(const float *out, const float *qkv, PfHeads heads, int token, int head)
{
    int width = pf_heads_qkv_width(heads);
    const float *query = qkv + token * width + head * heads.size;
    const float *key = qkv + (heads.n_query + head * heads.n_key / heads.n_query) * heads.size;
    g_autofree double *sums = g_new0(double, heads.size);
    double total = 0;
    for (int past = 0; past <= token; past++, key += width) {
        double score = 0;
        for (int i = 0; i < heads.size; i++)
            score += (double)query[i] * key[i] / sqrt(heads.size);
        total += exp(score);
        for (int i = 0; i < heads.size; i++)
            sums[i] += exp(score) * key[heads.n_key * heads.size + i];
    }
    for (int i = 0; i < heads.size; i++)
        g_assert_cmpfloat_with_epsilon(out[i], sums[i] / total, FLOAT_TOLERANCE);
}

static void test_attend(Fixture *f, gconstpointer kernels)
{
    enum {
        LENGTH = 140,
        STEP = 35
    };
    const PfHeads heads = {4, 2, 128};
    int width = pf_heads_qkv_width(heads), out_width = heads.n_query * heads.size;
    float *qkv = random_floats(f, LENGTH * width, 2);
    PfBuffer *out = random_buffer(f, STEP * out_width);
    PfCache *cache = f->backend->cache_new(f->backend, heads, LENGTH);
    for (int first = 0; first < LENGTH; first += STEP) {
        PfBuffer *in = upload(f, qkv + first * width, STEP * width);
        f->backend->attend(f->backend, out, in, STEP, cache, first);
        float *after = download(f, out, STEP * out_width);
        for (int i = 0; i < STEP * heads.n_query; i++)
            check_head(after + i * heads.size, qkv, heads, first + i / heads.n_query,
                       i % heads.n_query);
    }
    f->backend->cache_free(f->backend, cache);
}

static void test_batching(Fixture *f, gconstpointer kernels)
{
    PfTensor base = random_tensor(f, WIDTH, WIDTH);
    PfMatrix *matrix =
        f->backend->matrix_new(f->backend, &(PfWeights){&base, .n_rows = WIDTH}, 1, TRUE);
    PfBuffer *in = random_buffer(f, MAX_TOKENS * WIDTH),
             *out = random_buffer(f, MAX_TOKENS * WIDTH);
    f->backend->multiply(f->backend, out, matrix, in, MAX_TOKENS, FALSE);
    float *whole = download(f, out, MAX_TOKENS * WIDTH);
    for (int n = 1; n < MAX_TOKENS; n++) {
        f->backend->multiply(f->backend, out, matrix, in, n, FALSE);
        int size = n * WIDTH * sizeof(float);
        g_assert_cmpmem(download(f, out, n * WIDTH), size, whole, size);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *, gconstpointer);
    } tests[] = {
        {"multiply", test_multiply}, {"outlier", test_outlier}, {"batching", test_batching},
        {"rms-norm", test_rms_norm}, {"swiglu", test_swiglu},   {"rotate", test_rotate},
        {"attend", test_attend},
    };
    g_test_init(&argc, &argv, NULL);
    for (int k = 0; pf_kernels_available(k); k++) {
        const PfKernels *kernels = pf_kernels_available(k);
        for (guint i = 0; i < G_N_ELEMENTS(tests); i++) {
            g_autofree char *path = g_strdup_printf("/backend/%s/%s", kernels->name, tests[i].name);
            g_test_add(path, Fixture, kernels, set_up, tests[i].run, tear_down);
        }
    }
    return g_test_run();
}
