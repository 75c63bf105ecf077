/* What the files of the CPU backend share. Its PfBuffer is a plain array of floats. */
#pragma once

#include "engine/nn/cpu/cpu.h"
#include "engine/nn/cpu/pool.h"

typedef struct {
    void *data;
    gsize size;
} PfScratch;

typedef struct {
    PfBackend backend;
    char name[32];
    const PfKernels *kernels;
    PfPool *pool;
    PfScratch shared, per_thread[PF_POOL_MAX_THREADS];
    const PfCache *cache; /* as last sought */
    int position;

    GPtrArray *slabs; /* hold the matrices */
    guint8 *slab_next;
    gsize slab_left;
} PfCpu;

/* Returns at least @size bytes, which last until the next call. */
void *pf_scratch_get(PfScratch *scratch, gsize size);

/* Returns @size bytes, which last as long as @cpu. */
void *pf_cpu_keep(PfCpu *cpu, gsize size);

/* As pf_pool_run(), but a loop of few @products in all stays on this thread. */
void pf_cpu_run(PfCpu *cpu, PfPoolFunc func, const void *job, int n_steps, gsize products);

PfMatrix *pf_cpu_matrix_new(PfBackend *backend, const PfWeights *parts, int n_parts, bool quantise);
void pf_cpu_multiply(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in,
                     int n, bool add);

PfCache *pf_cpu_cache_new(PfBackend *backend, PfHeads heads, int n_layers, int capacity);
void pf_cpu_cache_free(PfBackend *backend, PfCache *cache);
void pf_cpu_rotate(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads);
void pf_cpu_seek(PfBackend *backend, PfCache *cache, int position);
void pf_cpu_attend(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfHeads heads,
                   int layer);
void pf_cpu_store(PfBackend *backend, PfCache *cache, const PfBuffer *keys_values, int n,
                  PfHeads heads);
void pf_cpu_attend_stored(PfBackend *backend, PfBuffer *out, const PfBuffer *queries, int n,
                          PfHeads heads, const PfCache *cache, int length);
