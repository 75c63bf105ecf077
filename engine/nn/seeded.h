/* Made-up weights, for checking and timing backends without a model's files. */
#pragma once

#include "engine/nn/llama.h"

typedef struct {
    PfLlamaShape shape;
    int n_logits;
    bool extras; /* biases, head norms, an adapter, and a head of picked rows */
} PfSeededOptions;

/* Every weight is exact in bfloat16, with the adapter merged too, so that backends which keep them
 * so can be held to the accuracy of floats. */
PfLlamaWeights *pf_seeded_weights_new(const PfSeededOptions *options);
void pf_seeded_weights_free(PfLlamaWeights *weights);

/* Returns @n numbers from -1 to 1, to be freed with free(). */
float *pf_seeded_floats(size_t n, uint32_t seed);
