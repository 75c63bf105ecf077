/* Comparing a backend with another that is trusted. */
#pragma once

#include "engine/nn/llama.h"

/* For outputs of about 1. Rounding stays below a tenth of it, and a fault goes far above. */
#define PF_CHECK_TOLERANCE 2e-3

/* Infinite if any value is not a number. */
double pf_check_difference(const float *a, const float *b, size_t n);

/* Feeds the same rows to two new backends, in @passes of so many tokens, which end with 0. Returns
 * the largest difference in their states and logits, which is infinite if either fails. */
double pf_check_weights(PfBackend *backend, PfBackend *reference, const PfLlamaWeights *weights,
                        const int *passes);

/* The same on a small network, and on the operations that it does not use. */
double pf_check_backend(PfBackend *backend, PfBackend *reference);
