/* The CUDA backend's life, its buffers and its graphs. */
#include "engine/nn/cuda/internal.hpp"
#include "engine/nn/cuda/module.h"

#include <new>

namespace pf
{

namespace
{

/* Ampere, the first with bfloat16. */
constexpr int OLDEST_MAJOR_VERSION = 8;
/* What NVIDIA advises for Hopper. With its own, cuBLAS need not allocate inside a graph. */
constexpr size_t WORKSPACE_BYTES = 32 << 20;

PfBuffer *buffer_new(PfBackend *backend, size_t n_floats)
{
    return static_cast<PfBuffer *>(cuda_of(backend).allocate(n_floats * sizeof(float)));
}

void buffer_free(PfBackend *backend, PfBuffer *buffer)
{
    cuda_of(backend).release(buffer);
}

void buffer_write(PfBackend *backend, PfBuffer *buffer, const float *values, size_t n_floats)
{
    cuda_of(backend).copy(buffer, values, n_floats * sizeof(float), cudaMemcpyHostToDevice);
}

void buffer_read(PfBackend *backend, const PfBuffer *buffer, float *values, size_t n_floats)
{
    cuda_of(backend).copy(values, buffer, n_floats * sizeof(float), cudaMemcpyDeviceToHost);
}

cudaGraphExec_t record(Cuda &cuda, void (*steps)(void *), void *data)
{
    if (!cuda.check(cudaStreamBeginCapture(cuda.stream, cudaStreamCaptureModeThreadLocal),
                    "record a graph"))
        return nullptr;
    steps(data);
    /* The capture must end even after a failure, or nothing could be freed. */
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    if (cuda.check(cudaStreamEndCapture(cuda.stream, &graph), "record a graph") &&
        !cuda.check(cudaGraphInstantiateWithFlags(&ready, graph, 0), "prepare a graph"))
        ready = nullptr;
    if (graph)
        cuda.check(cudaGraphDestroy(graph), "free a graph");
    return ready;
}

/* The first time is not recorded, so that CUDA loads the kernels outside a capture. */
void repeat(PfBackend *backend, int key, void (*steps)(void *), void *data)
{
    Cuda &cuda = cuda_of(backend);
    Recording &recording = cuda.recordings[key];
    if (cuda.failure)
        return;
    if (!recording.has_run) {
        recording.has_run = true;
        steps(data);
        return;
    }
    if (!recording.graph)
        recording.graph = record(cuda, steps, data);
    if (!cuda.failure)
        cuda.check(cudaGraphLaunch(recording.graph, cuda.stream), "run a graph");
}

void backend_free(PfBackend *backend)
{
    Cuda &cuda = cuda_of(backend);
    cuda.forget_recordings();
    if (cuda.blas)
        cublasDestroy(cuda.blas);
    for (void *memory : cuda.kept)
        cuda.release(memory);
    for (const Scratch &scratch : {cuda.base, cuda.lora_a, cuda.lora_b, cuda.halves, cuda.products})
        cuda.release(scratch.data);
    free_matrices(cuda);
    if (cuda.stream)
        cudaStreamDestroy(cuda.stream);
    delete &cuda;
}

/* Device 0 is every thread's default, so any of them may call in without choosing it. */
bool find_device(Cuda &cuda)
{
    cudaDeviceProp properties;
    if (!cuda.check(cudaGetDeviceProperties(&properties, 0), "find a GPU"))
        return false;
    snprintf(cuda.device_name, sizeof cuda.device_name, "%s", properties.name);
    cuda.name = cuda.device_name;
    return properties.major >= OLDEST_MAJOR_VERSION ||
           cuda.fail("the %s has compute capability %d.%d, and bfloat16 needs %d.0.", cuda.name,
                     properties.major, properties.minor, OLDEST_MAJOR_VERSION);
}

void start(Cuda &cuda)
{
    cudaStream_t stream = nullptr;
    if (!cuda.check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "start"))
        return;
    cuda.stream = stream;
    cublasHandle_t blas = nullptr;
    if (!cuda.check(cublasCreate(&blas), "start"))
        return;
    cuda.blas = blas;
    cuda.place = static_cast<Place *>(cuda.keep(sizeof(Place)));
    void *workspace = cuda.keep(WORKSPACE_BYTES);
    /* In this order, because setting the stream resets the workspace. */
    if (cuda.check(cublasSetStream(blas, stream), "start"))
        cuda.check(cublasSetWorkspace(blas, workspace, WORKSPACE_BYTES), "start");
}

} // namespace

void Cuda::forget_recordings()
{
    for (Recording &recording : recordings) {
        if (recording.graph) {
            check(cudaStreamSynchronize(stream), "finish its work");
            check(cudaGraphExecDestroy(recording.graph), "free a graph");
        }
        recording = {};
    }
}

} // namespace pf

PfBackend *pf_cuda_backend_new(void)
{
    auto *cuda = new (std::nothrow) pf::Cuda();
    if (!cuda)
        return nullptr;
    cuda->name = "GPU";
    cuda->free = pf::backend_free;
    cuda->buffer_new = pf::buffer_new;
    cuda->buffer_free = pf::buffer_free;
    cuda->write = pf::buffer_write;
    cuda->read = pf::buffer_read;
    cuda->repeat = pf::repeat;
    pf::add_matrix_operations(*cuda);
    pf::add_row_operations(*cuda);
    pf::add_attention_operations(*cuda);
    cuda->guard([&] {
        if (pf::find_device(*cuda))
            pf::start(*cuda);
    });
    return cuda;
}
