/* The shape of a DINOv2, from its config.json. */
#pragma once

#include "engine/error.h"
#include "engine/nn/backend.h"

enum {
    PF_DINO_PATCH = 14 /* pixels each way */
};

typedef struct {
    int n_layers, width, mlp_width;
    PfHeads heads;
    int trained_side; /* patches each way that have positions of their own */
    float norm_epsilon;
} PfDinoConfig;

/* Fails, naming the setting, if the model in @folder cannot be run. */
gboolean pf_dino_config_load(PfDinoConfig *config, const char *folder, GError **error);
