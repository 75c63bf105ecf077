/* The Llama architecture, with Qwen's additions, on any backend. It needs no GLib. */
#pragma once

#include "engine/nn/backend.h"

/* Llama 3 slows the pairs that turn fewer than low_turns times over the length that it was first
 * trained on, and spares those that turn more than high_turns times. */
typedef struct {
    double theta;
    double slowdown; /* or 0, for none */
    double trained_length, low_turns, high_turns;
} PfRope;

typedef struct {
    int n_layers, width, mlp_width;
    PfHeads heads;
    float norm_epsilon;
    PfRope rope;
} PfLlamaShape;

/* Projections that share an input lie together, so that they take one product. */
typedef struct {
    const PfTensor *attention_gain, *mlp_gain; /* [width] */
    const PfTensor *query_gain, *key_gain;     /* [head size], or both NULL */
    PfWeights qkv[3], output, gate_up[2], down;
} PfLayerWeights;

typedef struct {
    PfLlamaShape shape;
    PfLayerWeights *layers;
    const PfTensor *final_gain; /* [width] */
    PfWeights head;
} PfLlamaWeights;

/* What to write for the last @n rows that are fed. Either array may be NULL. */
typedef struct {
    int n;
    float *logits; /* [n, the head's rows] */
    float *states; /* [n, width] */
} PfOutputs;

/* The weights on a backend, and the buffers of one pass. */
typedef struct PfLlama PfLlama;

/* A backend takes one network in its life. Returns NULL if the backend fails, or if @proceed, which
 * is called before each layer and may be NULL, returns false. */
PfLlama *pf_llama_new(PfBackend *backend, const PfLlamaWeights *weights, bool quantise,
                      bool (*proceed)(void *data), void *data);
void pf_llama_free(PfLlama *llama);

/* Runs the input embeddings @rows [n_rows, width], which follow the first @position in @cache. */
void pf_llama_feed(PfLlama *llama, PfCache *cache, int position, const float *rows, int n_rows,
                   PfOutputs outputs);
