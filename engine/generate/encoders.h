/* The parameter encoder and the B-rep encoder. engine/train/encoders.py computes the same. */
#pragma once

#include "engine/build/scene.h"
#include "engine/generate/layer.h"

enum {
    PF_KEY_WIDTH = 128, /* that pointers are compared in */
    PF_HIDDEN_WIDTH = 64,
    PF_BREP_ROUNDS = 2,
};

typedef struct {
    PfDense gate, first, second;
    const float *gain, *bias;
} PfGated;

typedef struct {
    const float *scale;
    PfGated plain, waves;
    PfDense lift, rounds[PF_BREP_ROUNDS];
} PfEncoders;

PfEncoders pf_encoders_read(PfLayerReader *reader);

/* Adds to @key the embedding of parameter number @order of a dictionary. @largest is the greatest
 * magnitude among its values. */
void pf_encode_parameter(const PfEncoders *encoders, double value, double largest, int order,
                         float *key);

/* Returns [elements, PF_HIDDEN_WIDTH]. */
float *pf_encode_scene(const PfEncoders *encoders, const PfScene *scene);
