/* Each made-up weight is a small whole number of steps, and a step is a power of two. */
#include "engine/nn/seeded.h"

#include <math.h>
#include <string.h>

enum {
    BASE_STEPS = 64,
    /* The merged weight stays below 256 steps, which is as many as bfloat16 can count. */
    FACTOR_STEPS = 4,
    RANK = 3,
    MAX_TENSORS_A_LAYER = 32
};

typedef struct {
    PfLlamaWeights weights;
    PfTensor *tensors;
    int n_tensors;
    int32_t *picked;
    uint32_t state;
    bool extras;
} Seeded;

static uint32_t next(uint32_t *state)
{
    return *state = *state * 1664525U + 1013904223U;
}

float *pf_seeded_floats(size_t n, uint32_t seed)
{
    float *values = pf_zeroed(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        values[i] = (int32_t)next(&seed) * 0x1p-31f;
    return values;
}

/* From @low to just under @high steps. */
static const PfTensor *make_tensor(Seeded *seeded, int n_rows, int n_columns, int low, int high,
                                   float step)
{
    size_t n = (size_t)n_rows * n_columns;
    uint16_t *halves = pf_zeroed(n, sizeof(uint16_t));
    for (size_t i = 0; i < n; i++) {
        float value = (low + (int)((next(&seeded->state) >> 16) * (high - low) >> 16)) * step;
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        halves[i] = bits >> 16;
    }
    PfTensor *tensor = &seeded->tensors[seeded->n_tensors++];
    *tensor = (PfTensor){PF_DTYPE_BF16, n_rows, n_columns, (const uint8_t *)halves};
    return tensor;
}

static const PfTensor *make_gain(Seeded *seeded, int width)
{
    return make_tensor(seeded, 1, width, BASE_STEPS / 2, 3 * BASE_STEPS / 2, 1.0f / BASE_STEPS);
}

/* Scaled so that a product is about as large as its input. */
static PfWeights make_weights(Seeded *seeded, int n_rows, int n_columns)
{
    float step = exp2f(ceilf(-log2f(n_columns) / 2)) / BASE_STEPS;
    PfWeights weights = {make_tensor(seeded, n_rows, n_columns, -BASE_STEPS, BASE_STEPS + 1, step),
                         .n_rows = n_rows};
    if (seeded->extras) {
        weights.lora_a =
            make_tensor(seeded, RANK, n_columns, -FACTOR_STEPS, FACTOR_STEPS + 1, step);
        weights.lora_b = make_tensor(seeded, n_rows, RANK, -FACTOR_STEPS, FACTOR_STEPS + 1, 1);
        weights.bias = make_tensor(seeded, 1, n_rows, -BASE_STEPS, BASE_STEPS + 1, step);
    }
    return weights;
}

static void make_layer(Seeded *seeded, const PfLlamaShape *shape, PfLayerWeights *layer)
{
    PfHeads heads = shape->heads;
    layer->attention_gain = make_gain(seeded, shape->width);
    layer->mlp_gain = make_gain(seeded, shape->width);
    if (seeded->extras) {
        layer->query_gain = make_gain(seeded, heads.size);
        layer->key_gain = make_gain(seeded, heads.size);
    }
    for (int i = 0; i < PF_COUNT(layer->qkv); i++) {
        int n_heads = i == 0 ? heads.n_query : heads.n_key;
        layer->qkv[i] = make_weights(seeded, n_heads * heads.size, shape->width);
    }
    layer->output = make_weights(seeded, shape->width, heads.n_query * heads.size);
    for (int i = 0; i < PF_COUNT(layer->gate_up); i++)
        layer->gate_up[i] = make_weights(seeded, shape->mlp_width, shape->width);
    layer->down = make_weights(seeded, shape->width, shape->mlp_width);
}

PfLlamaWeights *pf_seeded_weights_new(const PfSeededOptions *options)
{
    const PfLlamaShape *shape = &options->shape;
    Seeded *seeded = pf_zeroed(1, sizeof(Seeded));
    seeded->tensors = pf_zeroed((shape->n_layers + 1) * MAX_TENSORS_A_LAYER, sizeof(PfTensor));
    seeded->extras = options->extras;
    PfLlamaWeights *weights = &seeded->weights;
    weights->shape = *shape;
    weights->layers = pf_zeroed(shape->n_layers, sizeof(PfLayerWeights));
    for (int i = 0; i < shape->n_layers; i++)
        make_layer(seeded, shape, &weights->layers[i]);
    weights->final_gain = make_gain(seeded, shape->width);

    int n_logits = options->n_logits;
    weights->head = make_weights(seeded, options->extras ? 2 * n_logits : n_logits, shape->width);
    if (options->extras) {
        weights->head.rows = seeded->picked = pf_zeroed(n_logits, sizeof(int32_t));
        weights->head.n_rows = n_logits;
        for (int i = 0; i < n_logits; i++)
            seeded->picked[i] = 2 * i + i % 2;
    }
    return weights;
}

void pf_seeded_weights_free(PfLlamaWeights *weights)
{
    Seeded *seeded = (Seeded *)weights;
    for (int i = 0; i < seeded->n_tensors; i++)
        free((void *)seeded->tensors[i].data);
    free(seeded->tensors);
    free(seeded->picked);
    free(weights->layers);
    free(seeded);
}
