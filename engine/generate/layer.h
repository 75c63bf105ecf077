/* The small dense layers of the heads. They run on the host, whatever runs the backbone. */
#pragma once

#include "engine/nn/safetensors.h"

typedef struct {
    const float *weight; /* [n_outputs, n_inputs] */
    const float *bias;
    int n_inputs, n_outputs;
} PfDense;

/* Reads an adapter's tensors as floats, which @arrays keeps. After an error it reads nothing. */
typedef struct {
    const PfSafetensors *file;
    GPtrArray *arrays;
    GError *error;
} PfLayerReader;

const float *pf_layer_floats(PfLayerReader *reader, const char *layer, const char *name, int n_rows,
                             int n_columns);
PfDense pf_layer_dense(PfLayerReader *reader, const char *layer, const char *name, int n_inputs,
                       int n_outputs);

float pf_dot(const float *a, const float *b, int n);
/* @out += @scale * @in */
void pf_add_scaled(float *out, const float *in, float scale, int n);
/* Adds the layer's output to @out. */
void pf_dense_add(const PfDense *dense, const float *in, float *out);
