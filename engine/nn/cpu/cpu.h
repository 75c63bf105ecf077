/* The backend that runs on the processor. */
#pragma once

#include "engine/nn/cpu/kernels.h"

/* @n_threads may be 0, to pick by the number of processors. */
PfBackend *pf_cpu_backend_new(const PfKernels *kernels, int n_threads);
