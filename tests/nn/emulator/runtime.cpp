/* Memory, streams and graphs, as unforgiving as CUDA allows them to be. Nothing runs until it is
 * waited for, new memory holds NaNs and ends at a page that faults, and misuse aborts. */
#include "tests/nn/emulator/emulator.h"

#include <cuda_runtime.h>
#include <map>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

PfEmulator pf_emulator;

struct EmulatedGraph {
    std::vector<std::function<void()>> work;
};

struct EmulatedStream {
    EmulatedGraph waiting;
    EmulatedGraph *capture;
};

namespace
{

struct Allocation {
    size_t size;
    char *pages;
    size_t mapped;
};

std::map<const char *, Allocation> allocations;
int n_captures;

/* For the calls that CUDA forbids while a graph is being recorded. */
cudaError_t status_outside_capture()
{
    PF_ASSERT(n_captures == 0);
    return emulator::status();
}

template <typename Object> cudaError_t create(Object **out, const Object &value)
{
    cudaError_t status = status_outside_capture();
    if (status == cudaSuccess) {
        *out = new Object(value);
        pf_emulator.n_objects++;
    }
    return status;
}

template <typename Object> cudaError_t destroy(Object *object)
{
    PF_ASSERT(object);
    delete object;
    pf_emulator.n_objects--;
    return status_outside_capture();
}

} // namespace

cudaError_t emulator::status()
{
    pf_emulator.n_calls++;
    bool failed = pf_emulator.failing_call && pf_emulator.n_calls >= pf_emulator.failing_call;
    return failed ? cudaErrorLaunchFailure : cudaSuccess;
}

bool emulator::on_device(const void *memory, size_t size)
{
    const char *start = static_cast<const char *>(memory);
    auto found = allocations.upper_bound(start);
    if (found == allocations.begin())
        return false;
    --found;
    return start + size <= found->first + found->second.size;
}

cudaError_t emulator::enqueue(cudaStream_t stream, const std::function<void()> &work)
{
    cudaError_t result = status();
    if (result == cudaSuccess)
        (stream->capture ? *stream->capture : stream->waiting).work.push_back(work);
    return result;
}

const char *cudaGetErrorString(cudaError_t status)
{
    return "unspecified launch failure";
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    *properties = {"emulated GPU", pf_emulator.is_old ? 7 : 9, 0};
    return emulator::status();
}

cudaError_t cudaMalloc(void **memory, size_t size)
{
    if (cudaError_t status = status_outside_capture())
        return status;
    if (pf_emulator.memory_limit && pf_emulator.memory_used + size > pf_emulator.memory_limit)
        return cudaErrorMemoryAllocation;
    size_t page = sysconf(_SC_PAGESIZE), usable = (size + page - 1) / page * page;
    void *pages = mmap(nullptr, usable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    PF_ASSERT(size > 0 && pages != MAP_FAILED);
    mprotect(pages, usable, PROT_READ | PROT_WRITE);
    /* The rest of what is as large as the workspace of cuBLAS is not worth the time. */
    memset(pages, 0xff, std::min<size_t>(usable, 4 << 20));
    char *start = static_cast<char *>(pages) + usable - size;
    allocations[start] = {size, static_cast<char *>(pages), usable + page};
    pf_emulator.memory_used += size;
    *memory = start;
    return cudaSuccess;
}

cudaError_t cudaFree(void *memory)
{
    auto found = allocations.find(static_cast<char *>(memory));
    PF_ASSERT(found != allocations.end());
    munmap(found->second.pages, found->second.mapped);
    pf_emulator.memory_used -= found->second.size;
    allocations.erase(found);
    return status_outside_capture();
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    PF_ASSERT(!stream->capture);
    PF_ASSERT(emulator::on_device(kind == cudaMemcpyHostToDevice ? to : from, size));
    PF_ASSERT(!emulator::on_device(kind == cudaMemcpyHostToDevice ? from : to, 1));
    return emulator::enqueue(stream, [=] { memcpy(to, from, size); });
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream)
{
    PF_ASSERT(emulator::on_device(to, size));
    return emulator::enqueue(stream, [=] { memset(to, value, size); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return create(stream, {});
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return destroy(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    cudaError_t status = status_outside_capture();
    for (const auto &work : stream->waiting.work) {
        if (status == cudaSuccess)
            work();
    }
    stream->waiting.work.clear();
    return status;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, int mode)
{
    cudaError_t status = create(&stream->capture, {});
    n_captures += status == cudaSuccess;
    return status;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    PF_ASSERT(stream->capture);
    n_captures--;
    cudaError_t status = create(graph, *stream->capture);
    destroy(stream->capture);
    stream->capture = nullptr;
    return status;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *ready, cudaGraph_t graph,
                                          unsigned long long flags)
{
    pf_emulator.n_graphs_made++;
    return create(ready, *graph);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream)
{
    pf_emulator.n_graphs_run++;
    return emulator::enqueue(stream, [=] {
        for (const auto &work : graph->work)
            work();
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    return destroy(graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph)
{
    return destroy(graph);
}
