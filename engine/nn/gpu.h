/* Finding a GPU that can be trusted with a network. */
#pragma once

#include "engine/error.h"
#include "engine/nn/backend.h"

/* Returns a backend that has agreed with the processor on a small network. Returns NULL if there is
 * no GPU, and NULL with @error set if there is one that cannot be used. A @module_path stands in
 * for both the GPU and the module that lies beside the program. */
PfBackend *pf_gpu_backend_new(const char *module_path, GError **error);
