/* Times loading, prefill and decoding on the backbone: bench-nn [RANK [THREADS]] */
#include "engine/nn/network.h"
#include "engine/nn/tokenizer.h"
#include "tests/nn/support.h"

#include <sys/resource.h>

enum {
    CAPACITY = 1024,
    PROMPT = 200,
    TOKEN_STEP = 13,
    REPEATS = 9
};

static int rank = 16;
static PfNetworkOptions options;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_feed(PfContext *context, int n_tokens, int n_logits, float *logits)
{
    gint32 tokens[CAPACITY];
    for (int i = 0; i < n_tokens; i++)
        tokens[i] = 100 + 37 * i;
    int position = pf_context_length(context);
    double times[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        pf_context_truncate(context, position);
        gint64 start = g_get_monotonic_time();
        pf_context_feed(context, tokens, n_tokens, n_logits, logits);
        times[i] = seconds_since(start);
    }
    qsort(times, REPEATS, sizeof *times, compare_doubles);
    g_print("%3d tokens after %3d: median %6.1f ms, best %6.1f ms, %4.0f tokens/s\n", n_tokens,
            position, times[REPEATS / 2] * 1000, times[0] * 1000, n_tokens / times[REPEATS / 2]);
}

static void bench(void)
{
    g_autofree char *folder = pf_test_backbone();
    g_autofree char *adapter = pf_test_write_adapter(rank, TOKEN_STEP);
    g_autofree char *path = g_build_filename(folder, "tokenizer.json", NULL);
    gint64 start = g_get_monotonic_time();
    g_autoptr(PfTokenizer) tokenizer = pf_tokenizer_load(path, NULL);
    g_autoptr(PfNetwork) network = pf_network_load(folder, adapter, &options, NULL);
    g_assert_true(tokenizer && network);
    g_print("%s, rank %d: loaded in %.3f s\n", pf_network_device(network), rank,
            seconds_since(start));

    static const int batches[] = {1, 2, 4, 6, 8, 12};
    int n_vocabulary = 0;
    pf_network_vocabulary(network, &n_vocabulary);
    g_autofree float *logits = g_new(float, batches[G_N_ELEMENTS(batches) - 1] * n_vocabulary);
    g_autoptr(PfContext) context = pf_context_new(network, CAPACITY);
    time_feed(context, PROMPT, 1, logits);
    for (guint i = 0; i < G_N_ELEMENTS(batches); i++) {
        pf_context_truncate(context, PROMPT);
        time_feed(context, batches[i], batches[i], logits);
    }

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    g_print("peak memory %ld MiB\n", usage.ru_maxrss / 1024);
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    if (argc > 1)
        rank = MAX(1, g_ascii_strtoll(argv[1], NULL, 10));
    if (argc > 2)
        options.n_threads = g_ascii_strtoll(argv[2], NULL, 10);
    g_test_add_func("/bench", bench);
    return pf_test_run();
}
