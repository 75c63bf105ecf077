/* Putting tensors on a backend by the names that PyTorch gives them, and owning what that makes.
 *
 * The first fault is kept in `error`. From then on nothing is made and each function returns NULL,
 * so a network is loaded without a check at every step. */
#pragma once

#include "engine/nn/backend.h"
#include "engine/nn/safetensors.h"

typedef struct {
    PfBackend *backend;
    gboolean quantise;
    GCancellable *cancellable; /* or NULL */
    GError *error;

    const PfSafetensors *file;
    char prefix[64]; /* of every name */
    GPtrArray *buffers, *caches, *arrays;
} PfLoader;

/* Takes @backend. */
PfLoader *pf_loader_new(PfBackend *backend, gboolean quantise, GCancellable *cancellable);
/* Frees the backend, and all that the functions below have returned. */
void pf_loader_free(PfLoader *loader);

/* The names that follow are in @file, and begin with the formatted prefix. */
void pf_loader_enter(PfLoader *loader, const PfSafetensors *file, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Either size may be PF_ANY_SIZE. A value that is not finite is a fault. */
const PfTensor *pf_loader_tensor(PfLoader *loader, const char *name, int n_rows, int n_columns);
/* The same, as floats on the host. */
float *pf_loader_floats(PfLoader *loader, const char *name, int n_rows, int n_columns);

/* From @name.weight and @name.bias: the first as a part of a matrix, the next as a whole one, and
 * the last as layer_norm() takes them. */
PfWeights pf_loader_weights(PfLoader *loader, const char *name, int n_rows, int n_columns);
PfMatrix *pf_loader_linear(PfLoader *loader, const char *name, int n_rows, int n_columns);
PfBuffer *pf_loader_norm(PfLoader *loader, const char *name, int width);

PfMatrix *pf_loader_matrix(PfLoader *loader, const PfWeights *parts, int n_parts);
PfBuffer *pf_loader_buffer(PfLoader *loader, int n_rows, int width);
PfCache *pf_loader_cache(PfLoader *loader, PfHeads heads, int n_layers, int capacity);

/* Zeroed memory on the host. This alone works after a fault. */
void *pf_loader_alloc(PfLoader *loader, gsize n, gsize size);
