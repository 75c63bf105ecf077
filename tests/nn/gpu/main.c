/* Tests and times a CUDA module, with nothing but the C library: check-gpu MODULE [--tiny]
 *
 * The weights are seeded, in SmolLM2-360M's shape. --tiny suits an emulated GPU. */
#include "engine/nn/check.h"
#include "engine/nn/seeded.h"
#include "tests/nn/operations.h"
#include "tests/nn/plain.h"

#include <dlfcn.h>
#include <string.h>
#include <time.h>

/* A three-step part is about this prompt and this many passes, of 1 to MAX_PASS tokens. */
enum {
    PROMPT = 60,
    N_PASSES = 35,
    MAX_PASS = 8,
    CAPACITY = 2048,
    LONG_PROMPT = 1000,
    REPEATS = 21
};

typedef struct {
    PfBackend *backend;
    PfLlama *llama;
    const PfLlamaShape *shape;
    float *rows, *logits, *states;
} Bench;

static PfBackend *(*backend_new)(void);

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

/* Frees @backend. */
static bool judge(PfBackend *backend, const char *name, double share)
{
    bool passed = share < 1 && !backend->failure;
    printf("%-6s %-20s %.3f of the error allowed %s\n", passed ? "ok" : "FAILED", name, share,
           backend->failure ? backend->failure : "");
    backend->free(backend);
    return passed;
}

static bool test(const PfLlamaWeights *weights)
{
    bool passed = true;
    for (int i = 0; pf_operation_name(i); i++) {
        PfBackend *backend = backend_new();
        passed &= judge(backend, pf_operation_name(i), pf_operation_test(i, backend));
    }
    PfBackend *backend = backend_new(), *plain = pf_plain_backend_new();
    double error = pf_check_weights(backend, plain, weights, (const int[]){33, 2, 2, 2, 0});
    plain->free(plain);
    return judge(backend, "whole-network", error / PF_CHECK_TOLERANCE) && passed;
}

static PfCache *new_cache(const Bench *bench)
{
    return bench->backend->cache_new(bench->backend, bench->shape->heads, bench->shape->n_layers,
                                     CAPACITY);
}

static void feed(const Bench *bench, PfCache *cache, int position, int n)
{
    PfOutputs outputs = {n <= MAX_PASS ? n : 1, bench->logits, bench->states};
    pf_llama_feed(bench->llama, cache, position, bench->rows + position * bench->shape->width, n,
                  outputs);
}

/* Leaves the state of the last token first in the bench's states, and returns its length. */
static int time_part(const Bench *bench, const char *name)
{
    double start = milliseconds();
    PfCache *cache = new_cache(bench);
    feed(bench, cache, 0, PROMPT);
    int length = PROMPT;
    for (int i = N_PASSES - 1; i >= 0; i--) {
        feed(bench, cache, length, 1 + i % MAX_PASS);
        length += 1 + i % MAX_PASS;
    }
    bench->backend->cache_free(bench->backend, cache);
    printf("%-28s %8.2f ms\n", name, milliseconds() - start);
    return length;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_feed(const Bench *bench, PfCache *cache, int position, int n, int repeats)
{
    double times[REPEATS];
    for (int i = 0; i < repeats; i++) {
        double start = milliseconds();
        feed(bench, cache, position, n);
        times[i] = milliseconds() - start;
    }
    qsort(times, repeats, sizeof *times, compare_doubles);
    printf("%4d tokens after %4d       %8.2f ms\n", n, position, times[repeats / 2]);
}

/* Returns the largest difference that the part's many passes make to its last state. */
static double time_all(const Bench *bench, bool tiny)
{
    int length = time_part(bench, "the first part"), repeats = tiny ? 1 : REPEATS;
    if (!tiny)
        time_part(bench, "a later part");
    size_t width = bench->shape->width;
    float *in_passes = pf_zeroed(width, sizeof(float));
    memcpy(in_passes, bench->states, width * sizeof(float));
    PfCache *cache = new_cache(bench);
    feed(bench, cache, 0, length);
    double difference = pf_check_difference(in_passes, bench->states, width);
    free(in_passes);

    time_feed(bench, cache, 0, PROMPT, repeats);
    time_feed(bench, cache, length, 1, repeats);
    time_feed(bench, cache, length, MAX_PASS, repeats);
    if (!tiny) {
        time_feed(bench, cache, 0, LONG_PROMPT, repeats);
        time_feed(bench, cache, LONG_PROMPT, MAX_PASS, repeats);
    }
    bench->backend->cache_free(bench->backend, cache);
    return difference;
}

static bool time_network(const PfLlamaWeights *weights, bool tiny)
{
    double start = milliseconds(), difference = 1;
    Bench bench = {backend_new(), .shape = &weights->shape};
    bench.llama = pf_llama_new(bench.backend, weights, true, NULL, NULL);
    printf("%-28s %8.2f ms\n", "loading", milliseconds() - start);
    if (bench.llama) {
        bench.rows = pf_seeded_floats((size_t)CAPACITY * bench.shape->width, 1);
        bench.logits = pf_zeroed(MAX_PASS, weights->head.n_rows * sizeof(float));
        bench.states = pf_zeroed(MAX_PASS, bench.shape->width * sizeof(float));
        difference = time_all(&bench, tiny);
        free(bench.rows);
        free(bench.logits);
        free(bench.states);
        pf_llama_free(bench.llama);
    }
    return judge(bench.backend, "same-to-the-last-bit", difference != 0);
}

static bool find_gpu(const char *path)
{
    void *module = dlopen(path, RTLD_NOW);
    backend_new = module ? dlsym(module, "pf_cuda_backend_new") : NULL;
    if (!backend_new) {
        puts(dlerror());
        return false;
    }
    double start = milliseconds();
    PfBackend *backend = backend_new();
    bool found = !backend->failure;
    if (found)
        printf("%s, started in %.0f ms\n", backend->name, milliseconds() - start);
    else
        puts(backend->failure);
    backend->free(backend);
    return found;
}

int main(int argc, char **argv)
{
    static const PfSeededOptions full = {{32, 960, 2560, {15, 5, 64}, 1e-5f, {100000}}, 49152};
    static const PfSeededOptions small = {{1, 64, 64, {1, 1, 64}, 1e-5f, {100000}}, 10};
    bool tiny = argc == 3 && strcmp(argv[2], "--tiny") == 0;
    if (argc != 2 && !tiny) {
        puts("usage: check-gpu MODULE [--tiny]");
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!find_gpu(argv[1]))
        return 1;
    PfLlamaWeights *weights = pf_seeded_weights_new(tiny ? &small : &full);
    bool passed = test(weights);
    passed &= time_network(weights, tiny);
    pf_seeded_weights_free(weights);
    return passed ? 0 : 1;
}
