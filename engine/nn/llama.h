/* A loaded network's weights: network.c fills them in, and context.c runs them. */
#pragma once

#include "engine/nn/config.h"
#include "engine/nn/network.h"

typedef struct {
    PfBuffer *attention_gain; /* [width] */
    PfMatrix *qkv;            /* [qkv width, width] */
    PfMatrix *output;         /* [width, width] */
    PfBuffer *mlp_gain;       /* [width] */
    PfMatrix *gate_up;        /* [2 mlp_width, width] */
    PfMatrix *down;           /* [width, mlp_width] */
} PfLayer;

struct PfNetwork {
    PfConfig config;
    PfBackend *backend;
    GMutex backend_lock;

    /* Stays mapped for the embedding, of which a sequence touches only a few rows. */
    PfSafetensors *file;
    const PfTensor *embedding; /* [n_tokens, width] */

    PfLayer *layers;
    PfBuffer *final_gain; /* [width] */
    PfMatrix *head;       /* [n_vocabulary, width] */
    gint32 *vocabulary;
    int n_vocabulary;
};
