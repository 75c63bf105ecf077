/* Tensors mapped from a safetensors file. */
#pragma once

#include "engine/error.h"
#include "engine/nn/tensor.h"

/* Immutable, so threads may share it. */
typedef struct PfSafetensors PfSafetensors;

/* Checks every entry against the file's size. Returns NULL with @error set. */
PfSafetensors *pf_safetensors_open(const char *path, GError **error);

/* The same for the files @names in @folder, as if they were one. */
PfSafetensors *pf_safetensors_open_shards(const char *folder, char *const *names, GError **error);
void pf_safetensors_free(PfSafetensors *file);

/* Of the file, or of the shards' folder. */
const char *pf_safetensors_path(const PfSafetensors *file);

/* Whether any tensor's name begins with @prefix. */
gboolean pf_safetensors_has_prefix(const PfSafetensors *file, const char *prefix);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSafetensors, pf_safetensors_free)
