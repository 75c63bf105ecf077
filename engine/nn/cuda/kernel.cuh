/* How kernels are launched, and what they share. They use only shared memory and __syncthreads(),
 * which the tests can emulate, and no atomics, so every run adds in the same order. */
#pragma once

#include "engine/nn/cuda/internal.hpp"

#include <math.h>

namespace pf
{

/* In every block. */
constexpr int THREADS = 256;

template <typename... Parameters, typename... Arguments>
void launch(Cuda &cuda, void (*kernel)(Parameters...), dim3 blocks, Arguments... arguments)
{
    cudaLaunchConfig_t config = {};
    config.gridDim = blocks;
    config.blockDim = dim3(THREADS);
    config.stream = cuda.stream;
    if (!cuda.failure)
        cuda.check(cudaLaunchKernelEx(&config, kernel, arguments...), "start a kernel");
}

/* A thread for each of [n_rows, width], and a few to spare in each row. */
inline dim3 grid(int n_rows, int width)
{
    return dim3(pf_ceil_div(width, THREADS), n_rows);
}

__device__ inline size_t grid_row()
{
    return blockIdx.y;
}

__device__ inline int grid_column()
{
    return blockIdx.x * THREADS + threadIdx.x;
}

struct Sum {
    __device__ float operator()(float a, float b) const
    {
        return a + b;
    }
};

struct Largest {
    __device__ float operator()(float a, float b) const
    {
        return fmaxf(a, b);
    }
};

/* Every thread of the block must call this, and each gets the result. */
template <typename Combine> __device__ float reduce(float value, Combine combine)
{
    __shared__ float values[THREADS];
    int thread = threadIdx.x;
    values[thread] = value;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (thread < half)
            values[thread] = combine(values[thread], values[thread + half]);
        __syncthreads();
    }
    float result = values[0];
    __syncthreads();
    return result;
}

} // namespace pf
