/* The first layers of a DINOv2, on any backend. */
#pragma once

#include "engine/nn/dino-config.h"
#include "engine/nn/loader.h"

typedef struct PfDino PfDino;

/* Loads config->n_layers layers of @file, for pictures of @side patches each way. @loader owns the
 * result, which is of no use if it has an error. */
PfDino *pf_dino_load(PfLoader *loader, const PfSafetensors *file, const PfDinoConfig *config,
                     int side);

/* @pixels is [height][width][red, green, blue]. Returns [side * side, width], row by row, with each
 * patch at mean 0 and variance 1. That lasts until the next call. */
const PfBuffer *pf_dino_encode(PfDino *dino, const guint8 *pixels);
