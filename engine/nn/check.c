/* Comparing a backend with another that is trusted. */
#include "engine/nn/check.h"

#include "engine/nn/seeded.h"

#include <math.h>

double pf_check_difference(const float *a, const float *b, size_t n)
{
    double largest = 0;
    for (size_t i = 0; i < n; i++) {
        double difference = fabs((double)a[i] - b[i]);
        largest = fmax(largest, isnan(difference) ? INFINITY : difference);
    }
    return largest;
}

/* Writes the states of all @length tokens to @results, and then their logits. */
static bool run(PfBackend *backend, const PfLlamaWeights *weights, const int *passes, int length,
                float *results)
{
    PfLlama *llama = pf_llama_new(backend, weights, false, NULL, NULL);
    if (!llama)
        return false;
    const PfLlamaShape *shape = &weights->shape;
    size_t width = shape->width, n_logits = weights->head.n_rows;
    float *rows = pf_seeded_floats(length * width, 1), *logits = results + length * width;
    PfCache *cache = backend->cache_new(backend, shape->heads, shape->n_layers, length);
    for (int done = 0; *passes; done += *passes++) {
        PfOutputs outputs = {*passes, logits + done * n_logits, results + done * width};
        pf_llama_feed(llama, cache, done, rows + done * width, *passes, outputs);
    }
    backend->cache_free(backend, cache);
    free(rows);
    pf_llama_free(llama);
    return !backend->failure;
}

double pf_check_weights(PfBackend *backend, PfBackend *reference, const PfLlamaWeights *weights,
                        const int *passes)
{
    int length = 0;
    for (const int *pass = passes; *pass; pass++)
        length += *pass;
    size_t n = (size_t)length * (weights->shape.width + weights->head.n_rows);
    float *results = pf_zeroed(2 * n, sizeof(float)), *expected = results + n;
    bool ran = run(backend, weights, passes, length, results) &&
               run(reference, weights, passes, length, expected);
    double difference = ran ? pf_check_difference(results, expected, n) : INFINITY;
    free(results);
    return difference;
}

enum {
    N_QUERIES = 3,
    N_STORED = 70,
    STORED_WIDTH = 128,
    N_ATTENDED = N_QUERIES * STORED_WIDTH
};

/* The operations that no language model uses, each feeding the next. */
static void run_others(PfBackend *backend, float *results)
{
    const PfHeads heads = {2, 2, STORED_WIDTH / 2};
    const size_t n = (size_t)N_STORED * 2 * STORED_WIDTH;
    float *values = pf_seeded_floats(n, 2);
    PfBuffer *in = backend->buffer_new(backend, n), *normed = backend->buffer_new(backend, n);
    PfCache *cache = backend->cache_new(backend, heads, 1, N_STORED);
    backend->write(backend, in, values, n);
    backend->layer_norm(backend, normed, in, N_STORED / 2, in, 4 * STORED_WIDTH, 1e-5f);
    backend->gelu(backend, normed, N_STORED, 2 * STORED_WIDTH);
    backend->store(backend, cache, normed, N_STORED, heads);
    backend->attend_stored(backend, in, normed, N_QUERIES, heads, cache, N_STORED);
    backend->read(backend, in, results, N_ATTENDED);
    backend->cache_free(backend, cache);
    backend->buffer_free(backend, in);
    backend->buffer_free(backend, normed);
    free(values);
}

static double check_others(PfBackend *backend, PfBackend *reference)
{
    float results[N_ATTENDED] = {0}, expected[N_ATTENDED] = {0};
    run_others(backend, results);
    run_others(reference, expected);
    return pf_check_difference(results, expected, N_ATTENDED);
}

double pf_check_backend(PfBackend *backend, PfBackend *reference)
{
    static const PfSeededOptions options = {
        .shape = {2, 64, 128, {4, 2, 64}, 1e-5f, {10000}}, .n_logits = 70, .extras = true};
    /* A size's first pass runs directly, its second is recorded, and its third is replayed. The
     * whole is longer than the stretch of positions that a GPU attends to at once. */
    static const int passes[] = {5, 1, 250, 5, 1, 5, 1, 0};
    PfLlamaWeights *weights = pf_seeded_weights_new(&options);
    double difference = check_others(backend, reference);
    difference = fmax(difference, pf_check_weights(backend, reference, weights, passes));
    pf_seeded_weights_free(weights);
    return difference;
}
