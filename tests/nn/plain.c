/* The backend that the others are tested against: plain loops that add in doubles. */
#include "tests/nn/plain.h"

#include <math.h>
#include <string.h>

struct PfMatrix {
    PfMatrix *older;
    size_t n_rows, n_columns;
    float values[]; /* [n_rows, n_columns + 1], the last of each being its bias */
};

struct PfCache {
    size_t capacity;
    float rows[]; /* [n_layers, capacity, qkv width] */
};

typedef struct {
    PfBackend backend;
    PfMatrix *newest;
    PfCache *cache;
    int position;
} Plain;

static PfBuffer *buffer_new(PfBackend *backend, size_t n_floats)
{
    return pf_zeroed(n_floats, sizeof(float));
}

static void buffer_free(PfBackend *backend, PfBuffer *buffer)
{
    free(buffer);
}

static void buffer_write(PfBackend *backend, PfBuffer *buffer, const float *values, size_t n_floats)
{
    memcpy(buffer, values, n_floats * sizeof(float));
}

static void buffer_read(PfBackend *backend, const PfBuffer *buffer, float *values, size_t n_floats)
{
    memcpy(values, buffer, n_floats * sizeof(float));
}

static float element(const PfTensor *tensor, size_t row, size_t column)
{
    size_t offset = (row * tensor->n_columns + column) * pf_dtype_size(tensor->dtype);
    float value;
    pf_tensor_read(&(PfTensor){tensor->dtype, 1, 1, tensor->data + offset}, 0, 1, &value);
    return value;
}

static PfMatrix *matrix_new(PfBackend *backend, const PfWeights *parts, int n_parts, bool quantise)
{
    Plain *plain = (Plain *)backend;
    size_t n_rows = 0, width = parts->base->n_columns;
    for (int i = 0; i < n_parts; i++)
        n_rows += parts[i].n_rows;
    PfMatrix *matrix = pf_zeroed(1, sizeof(PfMatrix) + n_rows * (width + 1) * sizeof(float));
    *matrix = (PfMatrix){plain->newest, n_rows, width};

    float *out = matrix->values;
    for (const PfWeights *part = parts; part < parts + n_parts; part++) {
        for (int i = 0; i < part->n_rows; i++, out += width + 1) {
            int row = part->rows ? part->rows[i] : i;
            pf_tensor_read(part->base, row, 1, out);
            for (int r = 0; part->lora_a && r < part->lora_a->n_rows; r++) {
                for (size_t column = 0; column < width; column++)
                    out[column] += element(part->lora_b, row, r) * element(part->lora_a, r, column);
            }
            out[width] = part->bias ? element(part->bias, 0, row) : 0;
        }
    }
    return plain->newest = matrix;
}

static double dot(const float *a, const float *b, size_t n)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

static void multiply(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in,
                     int n, bool add)
{
    size_t width = matrix->n_columns;
    for (size_t row = 0; row < matrix->n_rows; row++) {
        const float *weights = matrix->values + row * (width + 1);
        for (int token = 0; token < n; token++) {
            float *result = (float *)out + token * matrix->n_rows + row;
            *result = dot(weights, (const float *)in + token * width, width) + weights[width] +
                      (add ? *result : 0);
        }
    }
}

static void normalise(float *out, const float *in, const float *gain, int width, float epsilon)
{
    double root = sqrt(dot(in, in, width) / width + epsilon);
    for (int i = 0; i < width; i++)
        out[i] = in[i] * gain[i] / root;
}

static void rms_norm(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int first, int n,
                     const PfBuffer *gain, int width, float epsilon)
{
    for (int i = 0; i < n; i++)
        normalise((float *)out + i * width, (const float *)in + (first + i) * width,
                  (const float *)gain, width, epsilon);
}

static void layer_norm(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n,
                       const PfBuffer *gain_bias, int width, float epsilon)
{
    const float *gain = (const float *)gain_bias, *bias = gain + width;
    for (int token = 0; token < n; token++) {
        const float *row = (const float *)in + token * width;
        double mean = 0;
        for (int i = 0; i < width; i++)
            mean += (double)row[i] / width;
        double root = sqrt(dot(row, row, width) / width - mean * mean + epsilon);
        for (int i = 0; i < width; i++)
            ((float *)out)[token * width + i] = (row[i] - mean) / root * gain[i] + bias[i];
    }
}

static void gelu(PfBackend *backend, PfBuffer *values, int n, int width)
{
    for (float *x = (float *)values; x < (float *)values + n * width; x++)
        *x *= (1 + erf(*x / sqrt(2))) / 2;
}

static void norm_heads(PfBackend *backend, PfBuffer *qkv, const PfBuffer *gains, int n,
                       PfHeads heads, float epsilon)
{
    int n_heads = heads.n_query + 2 * heads.n_key;
    for (int i = 0; i < n * n_heads; i++) {
        float *head = (float *)qkv + i * heads.size;
        const float *gain = (const float *)gains + (i % n_heads >= heads.n_query) * heads.size;
        if (i % n_heads < heads.n_query + heads.n_key)
            normalise(head, head, gain, heads.size, epsilon);
    }
}

static void swiglu(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n, int width)
{
    for (int i = 0; i < n * width; i++) {
        const float *gate = (const float *)in + i + i / width * width;
        ((float *)out)[i] = *gate / (1 + exp(-(double)*gate)) * gate[width];
    }
}

static void rotate(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads)
{
    int width = pf_heads_qkv_width(heads), half = heads.size / 2;
    float *values = (float *)qkv;
    for (int i = 0; i < n * width; i++) {
        if (i % width / heads.size >= heads.n_query + heads.n_key || i % heads.size >= half)
            continue;
        const float *turn = (const float *)turns + i / width * heads.size + i % half;
        double x = values[i], y = values[i + half];
        values[i] = x * turn[0] - y * turn[half];
        values[i + half] = y * turn[0] + x * turn[half];
    }
}

static PfCache *cache_new(PfBackend *backend, PfHeads heads, int n_layers, int capacity)
{
    size_t n_floats = (size_t)n_layers * capacity * pf_heads_qkv_width(heads);
    PfCache *cache = pf_zeroed(1, sizeof(PfCache) + n_floats * sizeof(float));
    cache->capacity = capacity;
    return cache;
}

static void cache_free(PfBackend *backend, PfCache *cache)
{
    free(cache);
}

static void seek(PfBackend *backend, PfCache *cache, int position)
{
    ((Plain *)backend)->cache = cache;
    ((Plain *)backend)->position = position;
}

static void attend_head(float *out, const float *query, const float *rows, int length,
                        PfHeads heads, int head)
{
    int width = pf_heads_qkv_width(heads);
    const float *key = rows + (heads.n_query + head * heads.n_key / heads.n_query) * heads.size;
    double sums[PF_MAX_HEAD_SIZE] = {0}, total = 0;
    for (int past = 0; past < length; past++, key += width) {
        double weight = exp(dot(query, key, heads.size) / sqrt(heads.size));
        total += weight;
        for (int i = 0; i < heads.size; i++)
            sums[i] += weight * key[heads.n_key * heads.size + i];
    }
    for (int i = 0; i < heads.size; i++)
        out[i] = sums[i] / total;
}

static void attend(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfHeads heads,
                   int layer)
{
    Plain *plain = (Plain *)backend;
    size_t width = pf_heads_qkv_width(heads);
    float *rows = plain->cache->rows + layer * plain->cache->capacity * width;
    memcpy(rows + plain->position * width, qkv, n * width * sizeof(float));
    for (int i = 0; i < n * heads.n_query; i++) {
        int token = plain->position + i / heads.n_query, head = i % heads.n_query;
        attend_head((float *)out + i * heads.size, rows + token * width + head * heads.size, rows,
                    token + 1, heads, head);
    }
}

static void store(PfBackend *backend, PfCache *cache, const PfBuffer *keys_values, int n,
                  PfHeads heads)
{
    size_t width = 2 * heads.n_key * heads.size;
    for (int i = 0; i < n; i++)
        memcpy(cache->rows + (i + 1) * pf_heads_qkv_width(heads) - width,
               (const float *)keys_values + i * width, width * sizeof(float));
}

static void attend_stored(PfBackend *backend, PfBuffer *out, const PfBuffer *queries, int n,
                          PfHeads heads, const PfCache *cache, int length)
{
    for (int i = 0; i < n * heads.n_query; i++)
        attend_head((float *)out + i * heads.size, (const float *)queries + i * heads.size,
                    cache->rows, length, heads, i % heads.n_query);
}

static void backend_free(PfBackend *backend)
{
    for (PfMatrix *matrix = ((Plain *)backend)->newest, *older; matrix; matrix = older) {
        older = matrix->older;
        free(matrix);
    }
    free(backend);
}

PfBackend *pf_plain_backend_new(void)
{
    Plain *plain = pf_zeroed(1, sizeof(Plain));
    plain->backend = (PfBackend){
        .name = "plain loops",
        .free = backend_free,
        .buffer_new = buffer_new,
        .buffer_free = buffer_free,
        .write = buffer_write,
        .read = buffer_read,
        .matrix_new = matrix_new,
        .cache_new = cache_new,
        .cache_free = cache_free,
        .multiply = multiply,
        .rms_norm = rms_norm,
        .layer_norm = layer_norm,
        .gelu = gelu,
        .swiglu = swiglu,
        .norm_heads = norm_heads,
        .rotate = rotate,
        .seek = seek,
        .attend = attend,
        .store = store,
        .attend_stored = attend_stored,
    };
    return &plain->backend;
}
