/* The one function that the CUDA module exports. */
#pragma once

#include "engine/nn/backend.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A backend on the first GPU that CUDA_VISIBLE_DEVICES allows, which may already have failed.
 * Returns NULL only if the host is out of memory. */
__attribute__((visibility("default"))) PfBackend *pf_cuda_backend_new(void);

#ifdef __cplusplus
}
#endif
