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

static void write_embeddings(PfContext *context, const gint32 *tokens, int n)
{
    const PfNetwork *network = context->network;
    int width = network->config.width;
    for (int i = 0; i < n; i++)
        pf_tensor_read(network->embedding, tokens[i], 1, context->staging + i * width);
    network->backend->write(network->backend, context->residual, context->staging, n * width);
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

/* For the last @n_logits of the @n tokens that have just run. */
static void read_logits(PfContext *context, int n, int n_logits, float *logits)
{
    const PfNetwork *network = context->network;
    PfBackend *backend = network->backend;
    normalise(context, network->final_gain, n - n_logits, n_logits);
    backend->multiply(backend, context->logits, network->head, context->narrow, n_logits, FALSE);
    backend->read(backend, context->logits, logits, n_logits * network->n_vocabulary);
}

void pf_context_feed(PfContext *context, const gint32 *tokens, int n_tokens, int n_logits,
                     float *logits)
{
    g_assert(n_logits >= 0 && n_logits <= n_tokens);
    g_assert(n_tokens <= context->capacity - context->length);
    PfNetwork *network = context->network;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&network->backend_lock);

    for (int first = 0; first < n_tokens; first += BATCH) {
        int n = MIN(BATCH, n_tokens - first);
        write_embeddings(context, tokens + first, n);
        write_turns(context, n);
        for (int i = 0; i < network->config.n_layers; i++)
            run_layer(context, i, n);
        context->length += n;

        int n_wanted = MIN(n, first + n - (n_tokens - n_logits));
        if (n_wanted > 0) {
            read_logits(context, n, n_wanted, logits);
            logits += n_wanted * network->n_vocabulary;
        }
    }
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
