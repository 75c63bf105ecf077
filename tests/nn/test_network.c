/* The backbone against the logits that transformers gives, and against itself however it is fed. */
#include "engine/nn/network.h"
#include "tests/nn/support.h"

#include <math.h>

/* As in make_fixtures.py. */
enum {
    ADAPTER_RANK = 4,
    ADAPTER_TOKEN_STEP = 13
};

typedef struct {
    const char *fixture;
    gboolean adapted, unquantised;
    double max_error, rms_error; /* in logits */
} Agreement;

static PfNetwork *load(gboolean adapted, PfNetworkOptions options)
{
    g_autofree char *folder = pf_test_backbone();
    g_autofree char *adapter =
        adapted ? pf_test_write_adapter(ADAPTER_RANK, ADAPTER_TOKEN_STEP) : NULL;
    g_autoptr(GError) error = NULL;
    PfNetwork *network = pf_network_load(folder, adapter, &options, &error);
    g_assert_no_error(error);
    return network;
}

static gint32 *read_passage(int *n_tokens)
{
    g_autoptr(cJSON) fixture = pf_test_fixture("logits.json");
    const cJSON *passage = pf_json_member(fixture, "passages")->child;
    *n_tokens = cJSON_GetArraySize(passage);
    gint32 *tokens = g_new(gint32, *n_tokens);
    for (int i = 0; i < *n_tokens; i++)
        tokens[i] = cJSON_GetArrayItem(passage, i)->valueint;
    return tokens;
}

static int count_logits(const PfNetwork *network)
{
    int n_vocabulary = 0;
    pf_network_vocabulary(network, &n_vocabulary);
    return n_vocabulary;
}

static float *run_whole(PfNetwork *network, const gint32 *tokens, int n)
{
    g_autoptr(PfContext) context = pf_context_new(network, n);
    float *logits = g_new(float, n *(gsize)count_logits(network));
    pf_context_feed(context, tokens, n, n, logits);
    return logits;
}

static void test_agreement(gconstpointer data)
{
    const Agreement *test = data;
    g_autoptr(PfNetwork) network =
        load(test->adapted, (PfNetworkOptions){.unquantised = test->unquantised});
    int n_tokens = 0, n_vocabulary = 0, n_compared = 0;
    const gint32 *vocabulary = pf_network_vocabulary(network, &n_vocabulary);
    g_assert_cmpint(vocabulary[7], ==, test->adapted ? 7 * ADAPTER_TOKEN_STEP : 7);
    g_autofree gint32 *tokens = read_passage(&n_tokens);
    g_autofree float *logits = run_whole(network, tokens, n_tokens);

    g_autoptr(cJSON) fixture = pf_test_fixture("logits.json");
    double largest = 0, squares = 0;
    const float *row = logits;
    for (const cJSON *top = pf_json_member(fixture, test->fixture)->child; top; top = top->next) {
        const cJSON *index = top->child->child, *value = top->child->next->child;
        for (; index; index = index->next, value = value->next) {
            double error = fabs(row[index->valueint] - value->valuedouble);
            /* The first token carries huge activations, which magnify any rounding of weights. */
            if (row == logits && !test->unquantised)
                continue;
            largest = MAX(largest, error);
            n_compared++;
            squares += error * error;
        }
        row += n_vocabulary;
    }
    g_test_message("largest error %.5f, rms %.5f", largest, sqrt(squares / n_compared));
    g_assert_cmpfloat(largest, <, test->max_error);
    g_assert_cmpfloat(sqrt(squares / n_compared), <, test->rms_error);
}

/* As speculative decoding does it: batches of every size, with wrong drafts taken back. */
static void check_drafts(PfNetwork *network, const gint32 *tokens, int n, const float *expected)
{
    enum {
        MAX_BATCH = 12,
        N_WRONG = 5
    };
    gsize width = count_logits(network);
    g_autofree float *logits = g_malloc_n(MAX_BATCH, width * sizeof(float));
    g_autoptr(PfContext) context = pf_context_new(network, n + N_WRONG);
    for (int done = 0, round = 0; done < n; round++) {
        int batch = MIN(round % MAX_BATCH + 1, n - done);
        pf_context_feed(context, tokens + done, batch, batch, logits);
        int size = batch * width * sizeof(float);
        g_assert_cmpmem(logits, size, expected + done * width, size);
        done += batch;

        pf_context_feed(context, tokens, N_WRONG, 0, NULL);
        g_assert_cmpint(pf_context_length(context), ==, done + N_WRONG);
        pf_context_truncate(context, done);
    }
}

static void test_batching(void)
{
    g_autoptr(PfNetwork) network = load(TRUE, (PfNetworkOptions){.n_threads = 3});
    int n = 0;
    g_autofree gint32 *tokens = read_passage(&n);
    g_autofree float *whole = run_whole(network, tokens, n);
    check_drafts(network, tokens, n, whole);

    gsize width = count_logits(network);
    g_autofree float *logits = g_malloc_n(n, width * sizeof(float));
    g_autoptr(PfContext) context = pf_context_new(network, n);
    for (int n_logits = 1; n_logits < n; n_logits += n / 2) {
        pf_context_truncate(context, 0);
        pf_context_feed(context, tokens, n, n_logits, logits);
        int size = n_logits * width * sizeof(float);
        g_assert_cmpmem(logits, size, whole + (n - n_logits) * width, size);
    }
}

static void test_cancel(void)
{
    g_autofree char *folder = pf_test_backbone();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    PfNetworkOptions options = {.cancellable = cancellable};
    g_assert_null(pf_network_load(folder, NULL, &options, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    static const Agreement plain = {"plain", FALSE, TRUE, 0.002, 0.0005};
    static const Agreement adapted = {"adapted", TRUE, TRUE, 0.002, 0.0005};
    static const Agreement plain_8_bit = {"plain", FALSE, FALSE, 0.6, 0.12};
    static const Agreement adapted_8_bit = {"adapted", TRUE, FALSE, 0.6, 0.12};
    pf_test_init(&argc, &argv);
    g_test_add_data_func("/network/floats/plain", &plain, test_agreement);
    g_test_add_data_func("/network/floats/adapted", &adapted, test_agreement);
    g_test_add_data_func("/network/8-bit/plain", &plain_8_bit, test_agreement);
    g_test_add_data_func("/network/8-bit/adapted", &adapted_8_bit, test_agreement);
    g_test_add_func("/network/batching", test_batching);
    g_test_add_func("/network/cancel", test_cancel);
    return pf_test_run();
}
