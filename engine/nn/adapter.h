/* Reading our LoRA adapter, whose format network.h describes. */
#pragma once

#include "engine/nn/backend.h"
#include "engine/nn/safetensors.h"

/* Adds the factors of @projection to @weights, whose base is already set. */
gboolean pf_adapter_attach(const PfSafetensors *adapter, const char *projection, PfWeights *weights,
                           GError **error);

/* Returns a new array of *@n_ids ids, each below @n_tokens, or NULL with @error set. */
gint32 *pf_adapter_vocabulary(const PfSafetensors *adapter, int n_tokens, int *n_ids,
                              GError **error);
