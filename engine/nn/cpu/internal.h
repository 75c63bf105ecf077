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
    const PfKernels *kernels;
    PfPool *pool;
    PfScratch shared, per_thread[PF_POOL_MAX_THREADS];

    GPtrArray *slabs; /* hold the matrices */
    guint8 *slab_next;
    gsize slab_left;
} PfCpu;

/* Returns at least @size bytes, which last until the next call. */
void *pf_scratch_get(PfScratch *scratch, gsize size);

/* Returns @size bytes, which last as long as @cpu. */
void *pf_cpu_keep(PfCpu *cpu, gsize size);

static inline int pf_ceil_div(int count, int step)
{
    return (count + step - 1) / step;
}

PfMatrix *pf_cpu_matrix_new(PfBackend *backend, const PfWeights *parts, int n_parts,
                            gboolean quantise);
void pf_cpu_multiply(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in,
                     int n, gboolean add);

PfCache *pf_cpu_cache_new(PfBackend *backend, PfHeads heads, int capacity);
void pf_cpu_cache_free(PfBackend *backend, PfCache *cache);
void pf_cpu_rotate(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads);
void pf_cpu_attend(PfBackend *backend, PfBuffer *out, const PfBuffer *qkv, int n, PfCache *cache,
                   int position);
