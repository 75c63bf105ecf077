/* The sizes of a Llama network, from its config.json. */
#pragma once

#include "engine/nn/backend.h"

typedef struct {
    int n_layers, n_tokens;
    int width, mlp_width;
    PfHeads heads;
    float norm_epsilon;
    double rope_theta;
} PfConfig;

/* Fails on any variant of the architecture that is not implemented. */
gboolean pf_config_load(PfConfig *config, const char *path, GError **error);
