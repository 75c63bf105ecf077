/* The steps of a Transformer with layer norms and GELU, each of which adds to a stream of rows. */
#pragma once

#include "engine/nn/loader.h"

/* The rows, and the buffers that the steps work in. */
typedef struct {
    PfBackend *backend;
    PfHeads heads;
    int width, mlp_width;
    float norm_epsilon;
    PfBuffer *rows, *normed, *attended; /* [capacity, width] */
    PfBuffer *wide;                     /* [capacity, the larger of mlp_width and 3 width] */
} PfStream;

/* A norm, a matrix into the step and a matrix out of it. */
typedef struct {
    PfBuffer *norm;
    PfMatrix *in, *out;
} PfSublayer;

/* @loader owns the buffers. The stream is as wide as its query heads. */
PfStream pf_stream_new(PfLoader *loader, int capacity, PfHeads heads, int mlp_width,
                       float norm_epsilon);

/* Each works on the first @n rows. This one writes them to `normed`. */
void pf_stream_normalise(const PfStream *stream, const PfBuffer *norm, int n);

/* out = the normed rows · matrixᵀ + bias. */
void pf_stream_project(const PfStream *stream, PfBuffer *out, const PfMatrix *matrix, int n);

void pf_stream_feed_forward(const PfStream *stream, const PfSublayer *sublayer, int n);

/* Causal attention, in @layer of the cache that was last sought. `in` gives "qkv" rows. */
void pf_stream_attend(const PfStream *stream, const PfSublayer *sublayer, int n, int layer);

/* Attention to the @length positions of @cache. `in` gives queries. With @keys_values, the cache is
 * first filled from the rows themselves. */
void pf_stream_attend_stored(const PfStream *stream, const PfSublayer *sublayer, int n,
                             const PfMatrix *keys_values, PfCache *cache, int length);
