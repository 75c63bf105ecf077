/* Tensors mapped from a safetensors file. */
#pragma once

#include "engine/error.h"

typedef enum {
    PF_DTYPE_F32,
    PF_DTYPE_F16,
    PF_DTYPE_BF16,
    PF_DTYPE_I32,
} PfDtype;

/* Row-major. A vector is one row; with more than two axes, all but the last count as rows. */
typedef struct {
    PfDtype dtype;
    int n_rows, n_columns;
    const guint8 *data; /* little-endian, and not always aligned */
} PfTensor;

/* Immutable, so threads may share it. */
typedef struct PfSafetensors PfSafetensors;

/* Checks every entry against the file's size. Returns NULL with @error set. */
PfSafetensors *pf_safetensors_open(const char *path, GError **error);
void pf_safetensors_free(PfSafetensors *file);

enum {
    PF_ANY_SIZE = -1
};

/* Return the tensor, owned by @file, or NULL with @error set if it is missing or empty or has
 * another type or shape. */
const PfTensor *pf_safetensors_floats(const PfSafetensors *file, const char *name, int n_rows,
                                      int n_columns, GError **error);
const PfTensor *pf_safetensors_integers(const PfSafetensors *file, const char *name,
                                        GError **error);

/* Gives back the memory of what has been read so far. Tensors stay valid. */
void pf_safetensors_evict(const PfSafetensors *file);

/* Converts @n_rows rows of a float tensor, from row @first, into @out. */
void pf_tensor_read(const PfTensor *tensor, int first, int n_rows, float *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSafetensors, pf_safetensors_free)
