/* One growing sequence, which outlives the failure of a GPU. */
#include "engine/nn/internal.h"

struct PfContext {
    PfNetwork *network;
    int length, capacity;
    PfCache *cache;  /* made by the first pass on each backend */
    GArray *history; /* the rows fed to a GPU, from which the processor can rebuild the cache */
};

PfContext *pf_context_new(PfNetwork *network, int capacity)
{
    g_assert(capacity > 0);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->lock);
    PfContext *context = g_new0(PfContext, 1);
    context->network = network;
    context->capacity = capacity;
    context->history = g_array_new(FALSE, FALSE, pf_network_width(network) * sizeof(float));
    g_ptr_array_add(network->contexts, context);
    return context;
}

static void drop_cache(PfContext *context)
{
    PfBackend *backend = context->network->backend;
    if (context->cache)
        backend->cache_free(backend, g_steal_pointer(&context->cache));
}

void pf_context_free(PfContext *context)
{
    PfNetwork *network = context->network;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->lock);
    g_ptr_array_remove_fast(network->contexts, context);
    drop_cache(context);
    g_array_unref(context->history);
    g_free(context);
}

static void run(PfContext *context, const float *rows, int n_rows, PfOutputs outputs)
{
    PfNetwork *network = context->network;
    if (!context->cache) {
        const PfLlamaShape *shape = &network->checkpoint->config.shape;
        context->cache = network->backend->cache_new(network->backend, shape->heads,
                                                     shape->n_layers, context->capacity);
        pf_llama_feed(network->llama, context->cache, 0, (void *)context->history->data,
                      context->length, (PfOutputs){0});
    }
    pf_llama_feed(network->llama, context->cache, context->length, rows, n_rows, outputs);
}

void pf_context_feed_rows(PfContext *context, const float *rows, int n_rows, int n_outputs,
                          float *logits, float *states)
{
    g_assert(n_outputs >= 0 && n_outputs <= n_rows);
    g_assert(n_rows <= context->capacity - context->length);
    PfNetwork *network = context->network;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->lock);

    /* The outputs may overwrite @rows, so a pass that can fail reads the copy. */
    if (network->on_gpu && n_rows > 0) {
        g_array_set_size(context->history, context->length);
        g_array_append_vals(context->history, rows, n_rows);
        rows = (const float *)context->history->data +
               (gsize)context->length * pf_network_width(network);
    }
    PfOutputs outputs = {n_outputs, logits, states};
    run(context, rows, n_rows, outputs);
    if (network->backend->failure) {
        for (guint i = 0; i < network->contexts->len; i++)
            drop_cache(network->contexts->pdata[i]);
        pf_network_leave_gpu(network);
        run(context, rows, n_rows, outputs);
    }
    context->length += n_rows;
}

void pf_context_feed(PfContext *context, const gint32 *tokens, int n_tokens, int n_logits,
                     float *logits)
{
    gsize width = pf_network_width(context->network);
    g_autofree float *rows = g_malloc_n(n_tokens, width * sizeof(float));
    for (int i = 0; i < n_tokens; i++)
        pf_network_embed(context->network, tokens[i], rows + i * width);
    pf_context_feed_rows(context, rows, n_tokens, n_logits, logits, NULL);
}

int pf_context_length(const PfContext *context)
{
    return context->length;
}

void pf_context_truncate(PfContext *context, int length)
{
    g_assert(length >= 0 && length <= context->length);
    context->length = length;
}
