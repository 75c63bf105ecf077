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
    const float *queries, *keys; /* of the first token, whose values follow its keys */
    gsize stride;                /* from one token's to the next's */
    int n, position;
    int length; /* of what every token attends to, or 0 for the positions up to its own */
} Job;

static void store_head(const void *data, int key_head, int thread)
{
    const Job *job = data;
    const LayerCache *cache = job->cache;
    PfHeads heads = cache->heads;
    const float *key = job->keys + key_head * heads.size;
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
        key += job->stride;
    }
}

/* Query heads that share a key head go in teams, which read its keys and values once. */
static int count_teams(PfHeads heads)
{
    return pf_ceil_div(heads.n_query / heads.n_key, PF_MAX_SUMS);
}

/* Writes the attention weights of @n_heads @queries to scores [n_heads, padded]. */
static void weigh(const Job *job, int key_head, const float *queries, int n_heads, int length,
                  float *scores)
{
    const PfKernels *kernels = job->cpu->kernels;
    int size = job->cache->heads.size, padded = pf_ceil_div(length, PAGE) * PAGE;
    float scaled[PF_MAX_SUMS * PF_MAX_HEAD_SIZE], scale = 1 / sqrtf(size);
    for (int i = 0; i < n_heads * size; i++)
        scaled[i] = queries[i] * scale;
    for (int head = 0; head < n_heads; head++) {
        for (int i = 0; i < padded; i++)
            scores[head * padded + i] = i < length ? 0 : -INFINITY;
    }
    for (int i = 0; i < padded; i += PAGE)
        kernels->add_rows(&(PfSums){n_heads, scores + i, padded, scaled, size}, size,
                          job->cache->keys + offset(job->cache, key_head, i), PAGE);
    for (int head = 0; head < n_heads; head++)
        kernels->softmax(scores + head * padded, padded);
}

/* A step is one team for one token. Neighbouring steps read the same keys. */
static void attend_team(const void *data, int step, int thread)
{
    const Job *job = data;
    const LayerCache *cache = job->cache;
    PfHeads heads = cache->heads;
    int team = step / job->n, token = step % job->n, n_sharing = heads.n_query / heads.n_key;
    int key_head = team / count_teams(heads), first = team % count_teams(heads) * PF_MAX_SUMS;
    int head = key_head * n_sharing + first, n_heads = MIN(PF_MAX_SUMS, n_sharing - first);
    int length = job->length ? job->length : job->position + token + 1;
    int padded = pf_ceil_div(length, PAGE) * PAGE;

    float *scores = pf_scratch_get(&job->cpu->per_thread[thread],
                                   sizeof(float) * PF_MAX_SUMS * cache->capacity);
    weigh(job, key_head, job->queries + token * job->stride + head * heads.size, n_heads, length,
          scores);

    float *out = job->out + ((gsize)token * heads.n_query + head) * heads.size;
    memset(out, 0, sizeof(float) * n_heads * heads.size);
    for (int i = 0; i < heads.size; i += PF_WIDTH_STEP)
        job->cpu->kernels->add_rows(&(PfSums){n_heads, out + i, heads.size, scores, padded}, length,
                                    cache->values + offset(cache, key_head, 0) + i, heads.size);
}

static gsize count_products(PfHeads heads, gsize n, int length)
{
    return 2 * n * length * heads.n_query * heads.size;
}

void pf_cpu_attend(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfHeads heads,
                   int layer)
{
    PfCpu *cpu = (PfCpu *)backend;
    const float *queries = (const float *)qkv, *keys = queries + heads.n_query * heads.size;
    Job job = {cpu,
               &cpu->cache->layers[layer],
               (float *)out,
               queries,
               keys,
               pf_heads_qkv_width(heads),
               n,
               cpu->position};
    g_assert(job.position + n <= job.cache->capacity);
    gsize products = count_products(heads, n, job.position + n);
    pf_cpu_run(cpu, store_head, &job, heads.n_key, products);
    pf_cpu_run(cpu, attend_team, &job, heads.n_key * count_teams(heads) * n, products);
}

void pf_cpu_store(PfBackend *backend, PfCache *cache, const PfBuffer *keys_values, int n,
                  PfHeads heads)
{
    PfCpu *cpu = (PfCpu *)backend;
    Job job = {cpu, cache->layers, .keys = (const float *)keys_values,
               .stride = 2 * heads.n_key * heads.size, .n = n};
    g_assert(n <= job.cache->capacity);
    pf_pool_run(cpu->pool, store_head, &job, heads.n_key);
}

void pf_cpu_attend_stored(PfBackend *backend, PfBuffer *out, const PfBuffer *queries, int n,
                          PfHeads heads, const PfCache *cache, int length)
{
    PfCpu *cpu = (PfCpu *)backend;
    Job job = {cpu,
               cache->layers,
               (float *)out,
               (const float *)queries,
               .stride = heads.n_query * heads.size,
               .n = n,
               .length = length};
    g_assert(length > 0 && length <= job.cache->capacity);
    pf_cpu_run(cpu, attend_team, &job, heads.n_key * count_teams(heads) * n,
               count_products(heads, n, length));
}
