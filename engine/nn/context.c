/* The Llama forward pass over one growing sequence. */
#include "engine/nn/llama.h"

#include <math.h>

/* Tokens in one pass: enough to hide the reading of the weights, few enough to stay in cache. */
enum {
    BATCH = 96
};

struct PfContext {
    PfNetwork *network;
    int length, capacity;
    PfCache **caches; /* by layer */

    float *staging;     /* [BATCH, width], on the host */
    PfBuffer *turns;    /* [BATCH, head size] */
    PfBuffer *residual; /* [BATCH, width] */
    PfBuffer *narrow;   /* [BATCH, width] */
    PfBuffer *qkv;      /* [BATCH, qkv width] */
    PfBuffer *gate_up;  /* [BATCH, 2 mlp_width] */
    PfBuffer *gated;    /* [BATCH, mlp_width] */
    PfBuffer *logits;   /* [BATCH, n_vocabulary] */
};

PfContext *pf_context_new(PfNetwork *network, int capacity)
{
    g_assert(capacity > 0);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->backend_lock);
    PfBackend *backend = network->backend;
    const PfConfig *config = &network->config;
    PfContext *context = g_new(PfContext, 1);
    *context = (PfContext){
        .network = network,
        .capacity = capacity,
        .caches = g_new(PfCache *, config->n_layers),
        .staging = g_new(float, BATCH *(gsize)config->width),
        .turns = backend->buffer_new(backend, BATCH * config->heads.size),
        .residual = backend->buffer_new(backend, BATCH * config->width),
        .narrow = backend->buffer_new(backend, BATCH * config->width),
        .qkv = backend->buffer_new(backend, BATCH * pf_heads_qkv_width(config->heads)),
        .gate_up = backend->buffer_new(backend, BATCH * 2 * config->mlp_width),
        .gated = backend->buffer_new(backend, BATCH * config->mlp_width),
        .logits = backend->buffer_new(backend, BATCH * network->n_vocabulary),
    };
    for (int i = 0; i < config->n_layers; i++)
        context->caches[i] = backend->cache_new(backend, config->heads, capacity);
    return context;
}

void pf_context_free(PfContext *context)
{
    PfNetwork *network = context->network;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->backend_lock);
    PfBuffer *buffers[] = {context->turns,   context->residual, context->narrow, context->qkv,
                           context->gate_up, context->gated,    context->logits};
    for (guint i = 0; i < G_N_ELEMENTS(buffers); i++)
        network->backend->buffer_free(network->backend, buffers[i]);
    for (int i = 0; i < network->config.n_layers; i++)
        network->backend->cache_free(network->backend, context->caches[i]);
    g_free(context->caches);
    g_free(context->staging);
    g_free(context);
}

/* The rotary position angles of the next @n tokens. */
static void write_turns(PfContext *context, int n)
{
    const PfNetwork *network = context->network;
    int size = network->config.heads.size, half = size / 2;
    for (int pair = 0; pair < half; pair++) {
        double frequency = pow(network->config.rope_theta, -(double)pair / half);
        for (int i = 0; i < n; i++) {
            double angle = (context->length + i) * frequency;
            context->staging[i * size + pair] = cos(angle);
            context->staging[i * size + half + pair] = sin(angle);
        }
    }
    network->backend->write(network->backend, context->turns, context->staging, n * size);
}

static void normalise(PfContext *context, const PfBuffer *gain, int first, int n)
{
    const PfNetwork *network = context->network;
    network->backend->rms_norm(network->backend, context->narrow, context->residual, first, n, gain,
                               network->config.width, network->config.norm_epsilon);
}

static void run_layer(PfContext *context, int index, int n)
{
    PfBackend *backend = context->network->backend;
    const PfConfig *config = &context->network->config;
    const PfLayer *layer = &context->network->layers[index];

    normalise(context, layer->attention_gain, 0, n);
    backend->multiply(backend, context->qkv, layer->qkv, context->narrow, n, FALSE);
    backend->rotate(backend, context->qkv, context->turns, n, config->heads);
    backend->attend(backend, context->narrow, context->qkv, n, context->caches[index],
                    context->length);
    backend->multiply(backend, context->residual, layer->output, context->narrow, n, TRUE);

    normalise(context, layer->mlp_gain, 0, n);
    backend->multiply(backend, context->gate_up, layer->gate_up, context->narrow, n, FALSE);
    backend->swiglu(backend, context->gated, context->gate_up, n, config->mlp_width);
    backend->multiply(backend, context->residual, layer->down, context->gated, n, TRUE);
}

/* For the last @n_outputs of the @n tokens that have just run. */
static void read_outputs(PfContext *context, int n, int n_outputs, float *logits, float *states)
{
    const PfNetwork *network = context->network;
    PfBackend *backend = network->backend;
    normalise(context, network->final_gain, n - n_outputs, n_outputs);
    if (states)
        backend->read(backend, context->narrow, states, n_outputs * network->config.width);
    if (logits) {
        backend->multiply(backend, context->logits, network->head, context->narrow, n_outputs,
                          FALSE);
        backend->read(backend, context->logits, logits, n_outputs * network->n_vocabulary);
    }
}

void pf_context_feed_rows(PfContext *context, const float *rows, int n_rows, int n_outputs,
                          float *logits, float *states)
{
    g_assert(n_outputs >= 0 && n_outputs <= n_rows);
    g_assert(n_rows <= context->capacity - context->length);
    PfNetwork *network = context->network;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->backend_lock);

    gsize width = network->config.width, n_done = 0;
    for (int first = 0; first < n_rows; first += BATCH) {
        int n = MIN(BATCH, n_rows - first);
        network->backend->write(network->backend, context->residual, rows + first * width,
                                n * width);
        write_turns(context, n);
        for (int i = 0; i < network->config.n_layers; i++)
            run_layer(context, i, n);
        context->length += n;

        int n_wanted = MIN(n, first + n - (n_rows - n_outputs));
        if (n_wanted > 0) {
            read_outputs(context, n, n_wanted,
                         logits ? logits + n_done * network->n_vocabulary : NULL,
                         states ? states + n_done * width : NULL);
            n_done += n_wanted;
        }
    }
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
