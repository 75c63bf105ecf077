/* The CPU backend's table, its memory, and the operations that work row by row. */
#include "engine/nn/cpu/internal.h"

#include <sys/mman.h>

enum {
    ALIGNMENT_BYTES = 64,
    HUGE_PAGE_BYTES = 2 << 20,
    SLAB_BYTES = 64 << 20,
    /* By here the memory bus is full, and more threads only wait for each other. */
    MAX_DEFAULT_THREADS = 8,
    /* Fewer take a few microseconds, which is what sharing them out costs. */
    MIN_SHARED_PRODUCTS = 1 << 18,
};

void *pf_scratch_get(PfScratch *scratch, gsize size)
{
    if (size > scratch->size) {
        g_aligned_free(scratch->data);
        *scratch = (PfScratch){g_aligned_alloc(1, size, ALIGNMENT_BYTES), size};
    }
    return scratch->data;
}

/* Matrices share slabs so that they can lie in huge pages, which fill and stream faster. */
void *pf_cpu_keep(PfCpu *cpu, gsize size)
{
    size = (size + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    if (size > cpu->slab_left) {
        cpu->slab_left = MAX(size, SLAB_BYTES);
        cpu->slab_next = g_aligned_alloc(1, cpu->slab_left, HUGE_PAGE_BYTES);
        g_ptr_array_add(cpu->slabs, cpu->slab_next);
#ifdef MADV_HUGEPAGE
        madvise(cpu->slab_next, cpu->slab_left, MADV_HUGEPAGE);
#endif
    }
    cpu->slab_left -= size;
    cpu->slab_next += size;
    return cpu->slab_next - size;
}

void pf_cpu_run(PfCpu *cpu, PfPoolFunc func, const void *job, int n_steps, gsize products)
{
    if (products >= MIN_SHARED_PRODUCTS) {
        pf_pool_run(cpu->pool, func, job, n_steps);
        return;
    }
    for (int step = 0; step < n_steps; step++)
        func(job, step, 0);
}

static PfBuffer *buffer_new(PfBackend *backend, gsize n_floats)
{
    return g_aligned_alloc(n_floats, sizeof(float), ALIGNMENT_BYTES);
}

static void buffer_free(PfBackend *backend, PfBuffer *buffer)
{
    g_aligned_free(buffer);
}

static void buffer_write(PfBackend *backend, PfBuffer *buffer, const float *values, gsize n_floats)
{
    memcpy(buffer, values, n_floats * sizeof(float));
}

static void buffer_read(PfBackend *backend, const PfBuffer *buffer, float *values, gsize n_floats)
{
    memcpy(values, buffer, n_floats * sizeof(float));
}

typedef struct {
    const PfKernels *kernels;
    float *out;
    const float *in;
    gsize width;
    const float *gain;
    float epsilon;
} RowJob;

static void rms_norm_row(const void *data, int row, int thread)
{
    const RowJob *job = data;
    job->kernels->rms_norm(job->out + row * job->width, job->in + row * job->width, job->gain,
                           job->width, job->epsilon);
}

static void rms_norm(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int first, int n,
                     const PfBuffer *gain, int width, float epsilon)
{
    PfCpu *cpu = (PfCpu *)backend;
    const float *rows = (const float *)in + (gsize)first * width;
    RowJob job = {cpu->kernels, (float *)out, rows, width, (const float *)gain, epsilon};
    pf_pool_run(cpu->pool, rms_norm_row, &job, n);
}

static void layer_norm_row(const void *data, int row, int thread)
{
    const RowJob *job = data;
    job->kernels->layer_norm(job->out + row * job->width, job->in + row * job->width, job->gain,
                             job->width, job->epsilon);
}

static void layer_norm(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n,
                       const PfBuffer *gain_bias, int width, float epsilon)
{
    PfCpu *cpu = (PfCpu *)backend;
    RowJob job = {cpu->kernels, (float *)out, (const float *)in, width, (const float *)gain_bias,
                  epsilon};
    pf_pool_run(cpu->pool, layer_norm_row, &job, n);
}

static void gelu_row(const void *data, int row, int thread)
{
    const RowJob *job = data;
    job->kernels->gelu(job->out + row * job->width, job->width);
}

static void gelu(PfBackend *backend, PfBuffer *values, int n, int width)
{
    PfCpu *cpu = (PfCpu *)backend;
    RowJob job = {cpu->kernels, (float *)values, .width = width};
    pf_pool_run(cpu->pool, gelu_row, &job, n);
}

static void norm_heads(PfBackend *backend, PfBuffer *qkv, const PfBuffer *gains, int n,
                       PfHeads heads, float epsilon)
{
    const PfKernels *kernels = ((PfCpu *)backend)->kernels;
    for (gsize token = 0; token < (gsize)n; token++) {
        float *head = (float *)qkv + token * pf_heads_qkv_width(heads);
        for (int h = 0; h < heads.n_query + heads.n_key; h++, head += heads.size) {
            const float *gain = (const float *)gains + (h < heads.n_query ? 0 : heads.size);
            kernels->rms_norm(head, head, gain, heads.size, epsilon);
        }
    }
}

static void swiglu_row(const void *data, int row, int thread)
{
    const RowJob *job = data;
    const float *gate = job->in + row * job->width * 2;
    job->kernels->swiglu(job->out + row * job->width, gate, gate + job->width, job->width);
}

static void swiglu(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n, int width)
{
    PfCpu *cpu = (PfCpu *)backend;
    RowJob job = {cpu->kernels, (float *)out, (const float *)in, width};
    pf_pool_run(cpu->pool, swiglu_row, &job, n);
}

static void backend_free(PfBackend *backend)
{
    PfCpu *cpu = (PfCpu *)backend;
    pf_pool_free(cpu->pool);
    g_ptr_array_unref(cpu->slabs);
    g_aligned_free(cpu->shared.data);
    for (int i = 0; i < PF_POOL_MAX_THREADS; i++)
        g_aligned_free(cpu->per_thread[i].data);
    g_free(cpu);
}

PfBackend *pf_cpu_backend_new(const PfKernels *kernels, int n_threads)
{
    if (n_threads <= 0)
        n_threads = MIN(g_get_num_processors(), MAX_DEFAULT_THREADS);
    PfCpu *cpu = g_new0(PfCpu, 1);
    cpu->backend = (PfBackend){
        .name = cpu->name,
        .free = backend_free,
        .buffer_new = buffer_new,
        .buffer_free = buffer_free,
        .write = buffer_write,
        .read = buffer_read,
        .matrix_new = pf_cpu_matrix_new,
        .cache_new = pf_cpu_cache_new,
        .cache_free = pf_cpu_cache_free,
        .multiply = pf_cpu_multiply,
        .rms_norm = rms_norm,
        .layer_norm = layer_norm,
        .gelu = gelu,
        .swiglu = swiglu,
        .norm_heads = norm_heads,
        .rotate = pf_cpu_rotate,
        .seek = pf_cpu_seek,
        .attend = pf_cpu_attend,
        .store = pf_cpu_store,
        .attend_stored = pf_cpu_attend_stored,
    };
    g_snprintf(cpu->name, sizeof cpu->name, "CPU (%s)", kernels->name);
    cpu->kernels = kernels;
    cpu->pool = pf_pool_new(MIN(n_threads, PF_POOL_MAX_THREADS));
    cpu->slabs = g_ptr_array_new_with_free_func(g_aligned_free);
    return &cpu->backend;
}
