/* What the files of the CUDA backend share. Its PfBuffer is the device address of floats.
 *
 * All work goes to one stream, and every copy waits for it, so nothing ever reads the host's
 * memory after a call has returned. */
#pragma once

#include "engine/nn/backend.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <exception>
#include <vector>

namespace pf
{

/* Attention reads this from the device, so that one graph serves every sequence and position. */
struct Place {
    float *cache;
    int capacity, position;
};

struct Scratch {
    void *data;
    size_t size;
};

struct Recording {
    bool has_run;
    cudaGraphExec_t graph;
};

struct Cuda : PfBackend {
    char device_name[256], message[512];
    cudaStream_t stream;
    cublasHandle_t blas;
    std::vector<void *> kept; /* device memory that lasts as long as the backend */
    std::vector<PfMatrix *> matrices;
    Place *place;
    Scratch base, lora_a, lora_b; /* while a matrix is made */
    Scratch halves, products;     /* while one multiplies */
    Recording recordings[PF_REPEAT_KEYS];

    /* These keep the first failure, and return whether there has been none. */
    bool check(cudaError_t status, const char *task);
    bool check(cublasStatus_t status, const char *task);
    template <typename... Values> bool fail(const char *format, Values... values)
    {
        if (!failure)
            snprintf(message, sizeof message, format, values...);
        failure = message;
        return false;
    }

    /* Whatever allocates on the host runs in this, since no exception may reach C. */
    template <typename Work> void guard(Work work)
    {
        try {
            work();
        } catch (const std::exception &) {
            fail("there is not enough memory to drive the %s.", name);
        }
    }

    /* After a failure these do nothing, and return null. */
    void *allocate(size_t size);
    void *keep(size_t size);
    void *reserve(Scratch &scratch, size_t size);
    void copy(void *to, const void *from, size_t size, cudaMemcpyKind kind);

    void release(void *memory);
    void forget_recordings();
};

inline Cuda &cuda_of(PfBackend *backend)
{
    return *static_cast<Cuda *>(backend);
}

inline float *floats(PfBuffer *buffer)
{
    return reinterpret_cast<float *>(buffer);
}

inline const float *floats(const PfBuffer *buffer)
{
    return reinterpret_cast<const float *>(buffer);
}

/* Each fills in its file's part of the table of operations. */
void add_matrix_operations(PfBackend &backend);
void add_row_operations(PfBackend &backend);
void add_attention_operations(PfBackend &backend);

void free_matrices(Cuda &cuda);

} // namespace pf
