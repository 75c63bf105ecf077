/* As much of CUDA as the backend uses, so that its own source compiles and runs on a processor. */
#pragma once

#include "engine/nn/bare.h"

#include <cstdint>
#include <cstring>
#include <functional>

#define __global__
#define __device__
/* Blocks run one after another, so they can all use the same memory. */
#define __shared__ static

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) noexcept : x(nx), y(ny), z(nz)
    {
    }
};

extern dim3 threadIdx, blockIdx;
void __syncthreads();

inline int min(int a, int b)
{
    return a < b ? a : b;
}

inline float __uint_as_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

inline uint32_t __float_as_uint(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

enum cudaError_t {
    cudaSuccess,
    cudaErrorMemoryAllocation,
    cudaErrorLaunchFailure
};

enum cudaMemcpyKind {
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost
};

enum {
    cudaStreamNonBlocking = 1,
    cudaStreamCaptureModeThreadLocal = 1
};

using cudaStream_t = struct EmulatedStream *;
using cudaGraph_t = struct EmulatedGraph *;
using cudaGraphExec_t = struct EmulatedGraph *;

struct cudaDeviceProp {
    char name[256];
    int major, minor;
};

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    cudaStream_t stream;
};

const char *cudaGetErrorString(cudaError_t status);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);

cudaError_t cudaMalloc(void **memory, size_t size);
cudaError_t cudaFree(void *memory);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, int mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph,
                                          unsigned long long flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph);

namespace emulator
{

/* Runs @work when the stream is next waited for, or records it. */
cudaError_t enqueue(cudaStream_t stream, const std::function<void()> &work);

/* Counts a call, and says whether the device has failed by now. */
cudaError_t status();

/* Whether all of the range lies in one live allocation. */
bool on_device(const void *memory, size_t size);

void run_grid(dim3 blocks, dim3 block, const std::function<void()> &kernel);

template <typename Value> bool is_passable(Value)
{
    return true;
}

template <typename Value> bool is_passable(Value *pointer)
{
    return !pointer || on_device(pointer, 1);
}

} // namespace emulator

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               Arguments... arguments)
{
    dim3 blocks = config->gridDim, threads = config->blockDim;
    return emulator::enqueue(config->stream, [=] {
        PF_ASSERT((emulator::is_passable(arguments) && ...));
        emulator::run_grid(blocks, threads, [=] { kernel(arguments...); });
    });
}
