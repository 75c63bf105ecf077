/* The Llama forward pass. */
#include "engine/nn/llama.h"

#include <math.h>

/* Tokens in one pass: enough to hide the reading of the weights, few enough to stay in cache. */
enum {
    BATCH = 96
};

typedef struct {
    PfBuffer *attention_gain, *mlp_gain; /* [width] */
    PfBuffer *head_gains;                /* [2, head size], or NULL */
    PfMatrix *qkv;                       /* [qkv width, width] */
    PfMatrix *output;                    /* [width, n_query * head size] */
    PfMatrix *gate_up;                   /* [2 mlp_width, width] */
    PfMatrix *down;                      /* [width, mlp_width] */
} Layer;

struct PfLlama {
    PfBackend *backend;
    PfLlamaShape shape;
    Layer *layers;
    PfBuffer *final_gain; /* [width] */
    PfMatrix *head;       /* [n_logits, width] */
    int n_logits;

    int n;              /* tokens in the pass */
    PfBuffer *turns;    /* [BATCH, head size] */
    PfBuffer *residual; /* [BATCH, width] */
    PfBuffer *normed;   /* [BATCH, width] */
    PfBuffer *qkv;      /* [BATCH, qkv width] */
    PfBuffer *attended; /* [BATCH, n_query * head size] */
    PfBuffer *gate_up;  /* [BATCH, 2 mlp_width] */
    PfBuffer *gated;    /* [BATCH, mlp_width] */
    PfBuffer *logits;   /* [BATCH, n_logits] */

    double frequencies[PF_MAX_HEAD_SIZE / 2]; /* radians a position */
    float host_turns[BATCH * PF_MAX_HEAD_SIZE];
};

static double pair_frequency(const PfRope *rope, int pair, int n_pairs)
{
    double frequency = pow(rope->theta, -(double)pair / n_pairs);
    if (rope->slowdown == 0)
        return frequency;
    double turns = rope->trained_length * frequency / (2 * M_PI);
    double spared = (turns - rope->low_turns) / (rope->high_turns - rope->low_turns);
    spared = fmin(fmax(spared, 0), 1);
    return frequency * (spared + (1 - spared) / rope->slowdown);
}

/* @second may be NULL. */
static PfBuffer *load_gains(PfBackend *backend, const PfTensor *first, const PfTensor *second)
{
    size_t n = (size_t)first->n_columns * (second ? 2 : 1);
    float *values = pf_zeroed(n, sizeof(float));
    pf_tensor_read(first, 0, 1, values);
    if (second)
        pf_tensor_read(second, 0, 1, values + first->n_columns);
    PfBuffer *gains = backend->buffer_new(backend, n);
    backend->write(backend, gains, values, n);
    free(values);
    return gains;
}

static Layer load_layer(PfBackend *backend, const PfLayerWeights *weights, bool quantise)
{
    return (Layer){
        .attention_gain = load_gains(backend, weights->attention_gain, NULL),
        .mlp_gain = load_gains(backend, weights->mlp_gain, NULL),
        .head_gains = weights->query_gain
                          ? load_gains(backend, weights->query_gain, weights->key_gain)
                          : NULL,
        .qkv = backend->matrix_new(backend, weights->qkv, PF_COUNT(weights->qkv), quantise),
        .output = backend->matrix_new(backend, &weights->output, 1, quantise),
        .gate_up =
            backend->matrix_new(backend, weights->gate_up, PF_COUNT(weights->gate_up), quantise),
        .down = backend->matrix_new(backend, &weights->down, 1, quantise),
    };
}

static void make_buffers(PfLlama *llama)
{
    PfBackend *backend = llama->backend;
    const PfLlamaShape *shape = &llama->shape;
    size_t n = BATCH;
    llama->turns = backend->buffer_new(backend, n * shape->heads.size);
    llama->residual = backend->buffer_new(backend, n * shape->width);
    llama->normed = backend->buffer_new(backend, n * shape->width);
    llama->qkv = backend->buffer_new(backend, n * pf_heads_qkv_width(shape->heads));
    llama->attended = backend->buffer_new(backend, n * shape->heads.n_query * shape->heads.size);
    llama->gate_up = backend->buffer_new(backend, n * 2 * shape->mlp_width);
    llama->gated = backend->buffer_new(backend, n * shape->mlp_width);
    llama->logits = backend->buffer_new(backend, n * llama->n_logits);
}

PfLlama *pf_llama_new(PfBackend *backend, const PfLlamaWeights *weights, bool quantise,
                      bool (*proceed)(void *data), void *data)
{
    const PfLlamaShape *shape = &weights->shape;
    PfLlama *llama = pf_zeroed(1, sizeof(PfLlama));
    llama->backend = backend;
    llama->shape = *shape;
    llama->layers = pf_zeroed(shape->n_layers, sizeof(Layer));
    llama->n_logits = weights->head.n_rows;
    for (int pair = 0; pair < shape->heads.size / 2; pair++)
        llama->frequencies[pair] = pair_frequency(&shape->rope, pair, shape->heads.size / 2);
    make_buffers(llama);
    llama->final_gain = load_gains(backend, weights->final_gain, NULL);
    llama->head = backend->matrix_new(backend, &weights->head, 1, quantise);

    int n = 0;
    for (; n < shape->n_layers && !backend->failure && (!proceed || proceed(data)); n++)
        llama->layers[n] = load_layer(backend, &weights->layers[n], quantise);
    if (n == shape->n_layers && !backend->failure)
        return llama;
    pf_llama_free(llama);
    return NULL;
}

void pf_llama_free(PfLlama *llama)
{
    PfBackend *backend = llama->backend;
    for (int i = 0; i < llama->shape.n_layers; i++) {
        backend->buffer_free(backend, llama->layers[i].attention_gain);
        backend->buffer_free(backend, llama->layers[i].mlp_gain);
        backend->buffer_free(backend, llama->layers[i].head_gains);
    }
    PfBuffer *buffers[] = {llama->final_gain, llama->turns, llama->residual,
                           llama->normed,     llama->qkv,   llama->attended,
                           llama->gate_up,    llama->gated, llama->logits};
    for (int i = 0; i < PF_COUNT(buffers); i++)
        backend->buffer_free(backend, buffers[i]);
    free(llama->layers);
    free(llama);
}

/* The rotary angles of the pass's tokens. */
static void write_turns(PfLlama *llama, int position)
{
    int size = llama->shape.heads.size, half = size / 2;
    for (int i = 0; i < llama->n; i++) {
        for (int pair = 0; pair < half; pair++) {
            double angle = (position + i) * llama->frequencies[pair];
            llama->host_turns[i * size + pair] = cos(angle);
            llama->host_turns[i * size + half + pair] = sin(angle);
        }
    }
    llama->backend->write(llama->backend, llama->turns, llama->host_turns, llama->n * size);
}

static void normalise(const PfLlama *llama, const PfBuffer *gain, int first)
{
    llama->backend->rms_norm(llama->backend, llama->normed, llama->residual, first,
                             llama->n - first, gain, llama->shape.width, llama->shape.norm_epsilon);
}

static void run_layers(void *data)
{
    const PfLlama *llama = data;
    PfBackend *backend = llama->backend;
    const PfLlamaShape *shape = &llama->shape;
    int n = llama->n;
    for (int i = 0; i < shape->n_layers; i++) {
        const Layer *layer = &llama->layers[i];
        normalise(llama, layer->attention_gain, 0);
        backend->multiply(backend, llama->qkv, layer->qkv, llama->normed, n, false);
        if (layer->head_gains)
            backend->norm_heads(backend, llama->qkv, layer->head_gains, n, shape->heads,
                                shape->norm_epsilon);
        backend->rotate(backend, llama->qkv, llama->turns, n, shape->heads);
        backend->attend(backend, llama->attended, llama->qkv, n, shape->heads, i);
        backend->multiply(backend, llama->residual, layer->output, llama->attended, n, true);

        normalise(llama, layer->mlp_gain, 0);
        backend->multiply(backend, llama->gate_up, layer->gate_up, llama->normed, n, false);
        backend->swiglu(backend, llama->gated, llama->gate_up, n, shape->mlp_width);
        backend->multiply(backend, llama->residual, layer->down, llama->gated, n, true);
    }
}

/* Writes the outputs of the last @n tokens of the pass, and moves @outputs past them. */
static void read_outputs(const PfLlama *llama, size_t n, PfOutputs *outputs)
{
    PfBackend *backend = llama->backend;
    normalise(llama, llama->final_gain, llama->n - n);
    if (outputs->states) {
        backend->read(backend, llama->normed, outputs->states, n * llama->shape.width);
        outputs->states += n * llama->shape.width;
    }
    if (outputs->logits) {
        backend->multiply(backend, llama->logits, llama->head, llama->normed, n, false);
        backend->read(backend, llama->logits, outputs->logits, n * llama->n_logits);
        outputs->logits += n * llama->n_logits;
    }
}

void pf_llama_feed(PfLlama *llama, PfCache *cache, int position, const float *rows, int n_rows,
                   PfOutputs outputs)
{
    PfBackend *backend = llama->backend;
    size_t width = llama->shape.width;
    for (int first = 0; first < n_rows; first += BATCH) {
        int n = llama->n = pf_min(BATCH, n_rows - first);
        backend->write(backend, llama->residual, rows + first * width, n * width);
        write_turns(llama, position + first);
        backend->seek(backend, cache, position + first);
        if (backend->repeat && n < PF_REPEAT_KEYS)
            backend->repeat(backend, n, run_layers, llama);
        else
            run_layers(llama);

        int n_wanted = pf_min(n, first + n - (n_rows - outputs.n));
        if (n_wanted > 0)
            read_outputs(llama, n_wanted, &outputs);
    }
}
