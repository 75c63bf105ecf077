/* Attention on the CPU. Keys are stored transposed, in pages of positions, so that scores and
 * outputs are both sums of scaled rows. */
#include "engine/nn/cpu/internal.h"

#include <math.h>

enum {
    PAGE = PF_WIDTH_STEP
};

typedef struct {
    PfHeads heads;
    int capacity;  /* a multiple of PAGE */
    float *keys;   /* [n_key, capacity / PAGE, size, PAGE] */
    float *values; /* [n_key, capacity, size] */
} LayerCache;

struct PfCache {
    int n_layers;
    LayerCache layers[];
};

PfCache *pf_cpu_cache_new(PfBackend *backend, PfHeads heads, int n_layers, int capacity)
{
    PfCache *cache = g_malloc(sizeof(PfCache) + n_layers * sizeof(LayerCache));
    cache->n_layers = n_layers;
    capacity = pf_ceil_div(capacity, PAGE) * PAGE;
    gsize n_floats = (gsize)heads.n_key * capacity * heads.size;
    for (int i = 0; i < n_layers; i++) {
        float *keys = (float *)backend->buffer_new(backend, 2 * n_floats);
        cache->layers[i] = (LayerCache){heads, capacity, keys, keys + n_floats};
    }
    return cache;
}

void pf_cpu_cache_free(PfBackend *backend, PfCache *cache)
{
    for (int i = 0; i < cache->n_layers; i++)
        backend->buffer_free(backend, (PfBuffer *)cache->layers[i].keys);
    g_free(cache);
}

void pf_cpu_seek(PfBackend *backend, PfCache *cache, int position)
{
    PfCpu *cpu = (PfCpu *)backend;
    cpu->cache = cache;
    cpu->position = position;
}

static gsize offset(const LayerCache *cache, int key_head, int position)
{
    return ((gsize)key_head * cache->capacity + position) * cache->heads.size;
}

void pf_cpu_rotate(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads)
{
    int half = heads.size / 2;
    for (gsize token = 0; token < (gsize)n; token++) {
        const float *cosines = (const float *)turns + token * heads.size, *sines = cosines + half;
        float *head = (float *)qkv + token * pf_heads_qkv_width(heads);
        for (int h = 0; h < heads.n_query + heads.n_key; h++, head += heads.size) {
            for (int i = 0; i < half; i++) {
                float x = head[i], y = head[half + i];
                head[i] = x * cosines[i] - y * sines[i];
                head[half + i] = y * cosines[i] + x * sines[i];
            }
        }
    }
}

typedef struct {
    PfCpu *cpu;
    const LayerCache *cache;
    float *out;
    const float *qkv;
    int n, position;
} Job;

static void store_head(const void *data, int key_head, int thread)
{
    const Job *job = data;
    const LayerCache *cache = job->cache;
    PfHeads heads = cache->heads;
    const float *key = job->qkv + (heads.n_query + key_head) * heads.size;
    for (int position = job->position; position < job->position + job->n; position++) {
        int slot = position % PAGE;
        float *page = cache->keys + offset(cache, key_head, position - slot);
        /* Unused slots are scored too, before they are masked, so they must hold numbers. */
        if (slot == 0)
            memset(page, 0, sizeof(float) * PAGE * heads.size);
        for (int i = 0; i < heads.size; i++)
            page[i * PAGE + slot] = key[i];
        memcpy(cache->values + offset(cache, key_head, position), key + heads.n_key * heads.size,
               heads.size * sizeof(float));
        key += pf_heads_qkv_width(heads);
    }
}

/* A step is one query head of one token. Neighbouring steps read the same keys. */
static void attend_head(const void *data, int step, int thread)
{
    const Job *job = data;
    const LayerCache *cache = job->cache;
    const PfKernels *kernels = job->cpu->kernels;
    PfHeads heads = cache->heads;
    int head = step / job->n, token = step % job->n;
    int key_head = head / (heads.n_query / heads.n_key);
    int length = job->position + token + 1, padded = pf_ceil_div(length, PAGE) * PAGE;

    float *query = pf_scratch_get(&job->cpu->per_thread[thread],
                                  (heads.size + cache->capacity) * sizeof(float));
    const float *raw = job->qkv + (gsize)token * pf_heads_qkv_width(heads) + head * heads.size;
    float scale = 1 / sqrtf(heads.size);
    for (int i = 0; i < heads.size; i++)
        query[i] = raw[i] * scale;

    float *scores = query + heads.size;
    for (int i = 0; i < padded; i++)
        scores[i] = i < length ? 0 : -INFINITY;
    for (int i = 0; i < padded; i += PAGE)
        kernels->add_rows(scores + i, query, heads.size, cache->keys + offset(cache, key_head, i),
                          PAGE);
    kernels->softmax(scores, padded);

    float *out = job->out + ((gsize)token * heads.n_query + head) * heads.size;
    memset(out, 0, heads.size * sizeof(float));
    for (int i = 0; i < heads.size; i += PF_WIDTH_STEP)
        kernels->add_rows(out + i, scores, length, cache->values + offset(cache, key_head, 0) + i,
                          heads.size);
}

void pf_cpu_attend(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfHeads heads,
                   int layer)
{
    PfCpu *cpu = (PfCpu *)backend;
    Job job = {cpu, &cpu->cache->layers[layer], (float *)out, (const float *)qkv, n, cpu->position};
    g_assert(job.position + n <= job.cache->capacity);
    pf_pool_run(cpu->pool, store_head, &job, heads.n_key);
    pf_pool_run(cpu->pool, attend_head, &job, heads.n_query * n);
}
