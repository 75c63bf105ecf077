/* Attention over a cache of floats. For each layer and key head it holds the keys
 * [size, capacity] and then the values [capacity, size], so that neighbouring threads read
 * neighbouring floats of both. */
#include "engine/nn/cuda/kernel.cuh"

struct PfCache {
    float *memory;
    int capacity;
};

namespace pf
{

namespace
{

static_assert(PF_MAX_HEAD_SIZE <= THREADS, "attend_head() gives each float of a head a thread");

/* Floats in a line of the GPU's own cache. */
constexpr int CAPACITY_STEP = 32;

PfCache *cache_new(PfBackend *backend, PfHeads heads, int n_layers, int capacity)
{
    Cuda &cuda = cuda_of(backend);
    capacity = pf_ceil_div(capacity, CAPACITY_STEP) * CAPACITY_STEP;
    size_t size = sizeof(float) * n_layers * heads.n_key * 2 * heads.size * capacity;
    PfCache *cache = nullptr;
    cuda.guard([&] {
        cache = new PfCache{nullptr, capacity};
        cache->memory = static_cast<float *>(cuda.allocate(size));
    });
    return cache;
}

void cache_free(PfBackend *backend, PfCache *cache)
{
    if (cache)
        cuda_of(backend).release(cache->memory);
    delete cache;
}

void seek(PfBackend *backend, PfCache *cache, int position)
{
    Cuda &cuda = cuda_of(backend);
    if (cuda.failure)
        return;
    Place place = {cache->memory, cache->capacity, position};
    cuda.copy(cuda.place, &place, sizeof place, cudaMemcpyHostToDevice);
}

struct Head {
    float *keys, *values;
};

__device__ Head find_head(const Place &place, PfHeads heads, int layer, int key_head)
{
    size_t n_floats = (size_t)heads.size * place.capacity;
    float *keys = place.cache + ((size_t)layer * heads.n_key + key_head) * 2 * n_floats;
    return {keys, keys + n_floats};
}

/* A thread for each float of each token's keys, which its values follow. */
__device__ void store_keys(const float *keys, int width, Place place, PfHeads heads, int layer)
{
    int key_width = heads.n_key * heads.size;
    if (grid_column() >= key_width)
        return;
    Head head = find_head(place, heads, layer, grid_column() / heads.size);
    size_t i = grid_column() % heads.size, position = place.position + grid_row();
    const float *key = keys + grid_row() * width + grid_column();
    head.keys[i * place.capacity + position] = key[0];
    head.values[position * heads.size + i] = key[key_width];
}

__device__ float dot(const float *query, const float *key, int size, size_t stride)
{
    float sum = 0;
#pragma unroll 16
    for (int i = 0; i < size; i++)
        sum += query[i] * key[i * stride];
    return sum;
}

/* A block for each query head (x) of each token (y). It takes THREADS positions at a time: each
 * thread scores one, and then the threads form groups as wide as a head, which share out the
 * values. Sums are kept relative to the largest score so far. */
__device__ void attend_head(float *out, const float *queries, int width, Place place, PfHeads heads,
                            int layer, int length)
{
    __shared__ float query[PF_MAX_HEAD_SIZE], weights[THREADS], sums[THREADS], totals[THREADS];
    int thread = threadIdx.x, query_head = blockIdx.x, size = heads.size;
    int group = thread / size, n_groups = THREADS / size;
    Head head = find_head(place, heads, layer, query_head / (heads.n_query / heads.n_key));
    if (thread < size)
        query[thread] =
            queries[grid_row() * width + query_head * size + thread] / sqrtf((float)size);
    __syncthreads();

    float top = -INFINITY, sum = 0, total = 0;
    for (int first = 0; first < length; first += THREADS) {
        int n = min(THREADS, length - first);
        float score =
            thread < n ? dot(query, head.keys + first + thread, size, place.capacity) : -INFINITY;
        /* Its barriers also keep the weights until everyone has finished with the last ones. */
        float new_top = fmaxf(top, reduce(score, Largest()));
        weights[thread] = expf(score - new_top);
        __syncthreads();

        float fade = expf(top - new_top);
        sum *= fade;
        total *= fade;
        top = new_top;
        const float *values = head.values + (size_t)first * size + thread % size;
#pragma unroll 8
        for (int i = group < n_groups ? group : n; i < n; i += n_groups) {
            sum += weights[i] * values[i * size];
            total += weights[i];
        }
    }

    sums[thread] = sum;
    totals[thread] = total;
    __syncthreads();
    if (thread >= size)
        return;
    for (int other = 1; other < n_groups; other++) {
        sum += sums[other * size + thread];
        total += totals[other * size + thread];
    }
    out[(grid_row() * heads.n_query + query_head) * size + thread] = sum / total;
}

__global__ void append_kernel(const float *qkv, int width, const Place *where, PfHeads heads,
                              int layer)
{
    store_keys(qkv + heads.n_query * heads.size, width, *where, heads, layer);
}

__global__ void attend_kernel(float *out, const float *qkv, int width, const Place *where,
                              PfHeads heads, int layer)
{
    attend_head(out, qkv, width, *where, heads, layer, where->position + (int)grid_row() + 1);
}

void attend(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfHeads heads, int layer)
{
    Cuda &cuda = cuda_of(backend);
    int width = pf_heads_qkv_width(heads);
    launch(cuda, append_kernel, grid(n, heads.n_key * heads.size), floats(qkv), width, cuda.place,
           heads, layer);
    launch(cuda, attend_kernel, dim3(heads.n_query, n), floats(out), floats(qkv), width, cuda.place,
           heads, layer);
}

__global__ void store_kernel(const float *keys_values, Place place, PfHeads heads)
{
    store_keys(keys_values, 2 * heads.n_key * heads.size, place, heads, 0);
}

void store(PfBackend *backend, PfCache *cache, const PfBuffer *keys_values, int n, PfHeads heads)
{
    if (!backend->failure)
        launch(cuda_of(backend), store_kernel, grid(n, heads.n_key * heads.size),
               floats(keys_values), Place{cache->memory, cache->capacity, 0}, heads);
}

__global__ void attend_stored_kernel(float *out, const float *queries, Place place, PfHeads heads,
                                     int length)
{
    attend_head(out, queries, heads.n_query * heads.size, place, heads, 0, length);
}

void attend_stored(PfBackend *backend, PfBuffer *out, const PfBuffer *queries, int n, PfHeads heads,
                   const PfCache *cache, int length)
{
    if (!backend->failure)
        launch(cuda_of(backend), attend_stored_kernel, dim3(heads.n_query, n), floats(out),
               floats(queries), Place{cache->memory, cache->capacity, 0}, heads, length);
}

} // namespace

void add_attention_operations(PfBackend &backend)
{
    backend.cache_new = cache_new;
    backend.cache_free = cache_free;
    backend.seek = seek;
    backend.attend = attend;
    backend.store = store;
    backend.attend_stored = attend_stored;
}

} // namespace pf
