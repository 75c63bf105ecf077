/* Whatever goes wrong with an emulated GPU, the processor takes over and the results are right. */
#include "engine/nn/check.h"
#include "engine/nn/cuda/module.h"
#include "engine/nn/network.h"
#include "engine/nn/seeded.h"
#include "tests/nn/emulator/emulator.h"
#include "tests/nn/support.h"

enum {
    N_LOGITS = 24,
    PASS = 3,
    N_PASSES = 4,
    LENGTH = PASS * N_PASSES
};

static const gint32 tokens[LENGTH] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
static char *folder;
static float cpu_logits[LENGTH][N_LOGITS];

static PfNetwork *load(PfNetworkOptions options)
{
    g_autoptr(GError) error = NULL;
    PfNetwork *network = pf_network_load(folder, NULL, &options, &error);
    g_assert_no_error(error);
    return network;
}

static PfNetwork *load_emulated(PfEmulator settings)
{
    pf_emulator = settings;
    return load((PfNetworkOptions){.gpu_module = PF_EMULATED_CUDA});
}

static void expect_nothing_left(void)
{
    g_assert_cmpuint(pf_emulator.memory_used, ==, 0);
    g_assert_cmpint(pf_emulator.n_objects, ==, 0);
}

/* The processor's results are matched to the last bit, and the GPU's as near as 8 bits allow. */
static void feed_pass(PfNetwork *network, PfContext *context)
{
    int first = pf_context_length(context);
    float logits[PASS * N_LOGITS];
    pf_context_feed(context, tokens + first, PASS, PASS, logits);
    double difference = pf_check_difference(logits, cpu_logits[first], G_N_ELEMENTS(logits));
    g_assert_cmpfloat(difference, <=,
                      g_str_has_prefix(pf_network_device(network), "CPU") ? 0 : 0.06);
}

/* Frees @network. @words is NULL where there should be no notice. */
static void expect_cpu(PfNetwork *network, const char *words)
{
    g_assert_true(g_str_has_prefix(pf_network_device(network), "CPU ("));
    const char *notice = pf_network_notice(network);
    if (words ? !notice || !strstr(notice, words) : notice != NULL)
        g_error("The notice is \"%s\"", notice ? notice : "missing");
    g_test_message("%s", notice ? notice : "no notice");
    expect_nothing_left();
    PfContext *context = pf_context_new(network, LENGTH);
    feed_pass(network, context);
    pf_context_free(context);
    pf_network_free(network);
}

static void test_forced(void)
{
    pf_emulator = (PfEmulator){0};
    expect_cpu(load((PfNetworkOptions){.cpu_only = TRUE, .gpu_module = PF_EMULATED_CUDA}), NULL);
    g_setenv("PLANFORM_DEVICE", "cpu", TRUE);
    expect_cpu(load((PfNetworkOptions){.gpu_module = PF_EMULATED_CUDA}), NULL);
    g_unsetenv("PLANFORM_DEVICE");
    g_assert_cmpint(pf_emulator.n_calls, ==, 0);
}

static void test_at_load(void)
{
    expect_cpu(load((PfNetworkOptions){.gpu_module = "/missing/module.so"}), "/missing/module.so");
    expect_cpu(load((PfNetworkOptions){.gpu_module = "libm.so.6"}), "pf_cuda_backend_new");
    expect_cpu(load_emulated((PfEmulator){.is_old = true}), "compute capability 7.0");
    expect_cpu(load_emulated((PfEmulator){.failing_call = 1}), "failed to find a GPU");
    expect_cpu(load_emulated((PfEmulator){.multiplies_wrongly = true}), "wrong results");
}

static void test_too_large(void)
{
    PfNetwork *network = load_emulated((PfEmulator){0});
    size_t needed = pf_emulator.memory_used;
    pf_network_free(network);
    network = load_emulated((PfEmulator){.memory_limit = needed - 1});
    g_assert_cmpint(pf_emulator.n_graphs_run, >, 0); /* so the check passed */
    expect_cpu(network, "emulated GPU does not have enough free memory");

    network = load_emulated((PfEmulator){.memory_limit = needed});
    g_assert_null(pf_network_notice(network));
    PfContext *context = pf_context_new(network, LENGTH);
    feed_pass(network, context);
    pf_context_free(context);
    expect_cpu(network, "enough free memory");
}

static void test_while_running(void)
{
    PfNetwork *network = load_emulated((PfEmulator){0});
    pf_emulator.n_graphs_made = pf_emulator.n_graphs_run = 0;
    PfContext *contexts[] = {pf_context_new(network, LENGTH), pf_context_new(network, 100)};
    for (int i = 0; i < 2 * (N_PASSES - 1); i++)
        feed_pass(network, contexts[i % 2]);
    g_assert_cmpstr(pf_network_device(network), ==, "emulated GPU");
    g_assert_cmpint(pf_emulator.n_graphs_made, ==, 1);
    g_assert_cmpint(pf_emulator.n_graphs_run, ==, 2 * (N_PASSES - 1) - 1);

    /* A wrong draft is taken back, and then the GPU fails in the middle of a pass. */
    pf_context_feed(contexts[0], tokens, 2, 0, NULL);
    pf_context_truncate(contexts[0], LENGTH - PASS);
    pf_emulator.failing_call = pf_emulator.n_calls + 8;
    for (int i = 0; i < 2; i++) {
        feed_pass(network, contexts[i]);
        pf_context_free(contexts[i]);
    }
    expect_cpu(network, "unspecified launch failure");
}

/* Returns whether the backend says that it failed. */
static gboolean run_failing(const PfLlamaWeights *weights, const float *rows, long call, float *out)
{
    pf_emulator = (PfEmulator){.failing_call = call};
    PfBackend *backend = pf_cuda_backend_new();
    PfLlama *llama = pf_llama_new(backend, weights, true, NULL, NULL);
    if (llama) {
        PfCache *cache = backend->cache_new(backend, weights->shape.heads, 1, 2);
        for (int i = 0; i < 2; i++)
            pf_llama_feed(llama, cache, i, rows + i * weights->shape.width, 1, (PfOutputs){1, out});
        backend->cache_free(backend, cache);
    }
    gboolean failed = backend->failure != NULL;
    g_clear_pointer(&llama, pf_llama_free);
    backend->free(backend);
    expect_nothing_left();
    return failed;
}

static void test_every_call(void)
{
    static const PfSeededOptions options = {{1, 64, 64, {1, 1, 64}, 1e-5f, {1000}}, 1};
    PfLlamaWeights *weights = pf_seeded_weights_new(&options);
    g_autofree float *rows = pf_seeded_floats(2 * options.shape.width, 1);
    float expected = 0;
    g_assert_false(run_failing(weights, rows, 0, &expected));
    for (long call = pf_emulator.n_calls; call > 0; call--) {
        float logit = 0;
        if (!run_failing(weights, rows, call, &logit))
            g_assert_cmpfloat(logit, ==, expected);
    }
    pf_seeded_weights_free(weights);
}

/* It must link and load, and then either work or say why not. */
static void test_real_module(void)
{
#ifdef PF_REAL_CUDA
    g_autoptr(PfNetwork) network = load((PfNetworkOptions){.gpu_module = PF_REAL_CUDA});
    const char *notice = pf_network_notice(network);
    g_test_message("%s", notice ? notice : pf_network_device(network));
    g_assert_true(!notice || strstr(notice, "find a GPU") || strstr(notice, "compute capability"));
    g_autoptr(PfContext) context = pf_context_new(network, LENGTH);
    feed_pass(network, context);
#else
    g_test_skip("built without nvcc");
#endif
}

static void write_model(void)
{
    g_autoptr(cJSON) layout = pf_test_layout("qwen3-sharded");
    folder = pf_test_write_tiny(layout, "model");
    g_autoptr(PfNetwork) network = load((PfNetworkOptions){.cpu_only = TRUE});
    g_autoptr(PfContext) context = pf_context_new(network, LENGTH);
    pf_context_feed(context, tokens, LENGTH, LENGTH, (float *)cpu_logits);
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    g_unsetenv("PLANFORM_DEVICE");
    write_model();
    g_test_add_func("/fallback/forced", test_forced);
    g_test_add_func("/fallback/at-load", test_at_load);
    g_test_add_func("/fallback/too-large", test_too_large);
    g_test_add_func("/fallback/while-running", test_while_running);
    g_test_add_func("/fallback/every-call", test_every_call);
    g_test_add_func("/fallback/real-module", test_real_module);
    return pf_test_run();
}
