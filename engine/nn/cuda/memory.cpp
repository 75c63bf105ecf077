/* The device's memory, and turning CUDA's errors into the backend's failure. */
#include "engine/nn/cuda/internal.hpp"

namespace pf
{

bool Cuda::check(cudaError_t status, const char *task)
{
    if (status == cudaErrorMemoryAllocation)
        return fail("the %s does not have enough free memory.", name);
    if (status != cudaSuccess)
        return fail("CUDA failed to %s (%s).", task, cudaGetErrorString(status));
    return !failure;
}

bool Cuda::check(cublasStatus_t status, const char *task)
{
    if (status == CUBLAS_STATUS_ALLOC_FAILED)
        return check(cudaErrorMemoryAllocation, task);
    if (status != CUBLAS_STATUS_SUCCESS)
        return fail("cuBLAS failed to %s (%s).", task, cublasGetStatusString(status));
    return !failure;
}

void *Cuda::allocate(size_t size)
{
    void *memory = nullptr;
    return !failure && check(cudaMalloc(&memory, size), "allocate memory") ? memory : nullptr;
}

void *Cuda::keep(size_t size)
{
    /* The list grows first, so that the memory is not lost if that throws. */
    kept.push_back(nullptr);
    return kept.back() = allocate(size);
}

void Cuda::release(void *memory)
{
    if (!memory)
        return;
    check(cudaStreamSynchronize(stream), "finish its work");
    check(cudaFree(memory), "free memory");
}

void *Cuda::reserve(Scratch &scratch, size_t size)
{
    if (size > scratch.size) {
        /* A graph holds the addresses that it was recorded with. */
        forget_recordings();
        release(scratch.data);
        scratch = {allocate(size), size};
    }
    return failure ? nullptr : scratch.data;
}

void Cuda::copy(void *to, const void *from, size_t size, cudaMemcpyKind kind)
{
    if (!failure && check(cudaMemcpyAsync(to, from, size, kind, stream), "copy memory"))
        check(cudaStreamSynchronize(stream), "finish its work");
}

} // namespace pf
