/* What a model's config.json says. */
#pragma once

#include "engine/error.h"
#include "engine/nn/llama.h"

typedef struct {
    PfLlamaShape shape;
    int n_tokens;
    int max_length;     /* tokens */
    gboolean tied_head; /* the embedding serves as the vocabulary head */
    gboolean head_norms;
    gboolean qkv_bias, output_bias, mlp_bias;
} PfConfig;

/* Reads config.json in @folder. Fails on any variant of the architecture that is not implemented.
 */
gboolean pf_config_load(PfConfig *config, const char *folder, GError **error);
