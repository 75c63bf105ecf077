/* The operations that work row by row. */
#include "engine/nn/cuda/kernel.cuh"

namespace pf
{

namespace
{

/* By a whole block. @out may be @in, since each thread writes only what it has read. */
__device__ void normalise(float *out, const float *in, const float *gain, int width, float epsilon)
{
    float squares = 0;
    for (int i = threadIdx.x; i < width; i += THREADS)
        squares += in[i] * in[i];
    float scale = 1 / sqrtf(reduce(squares, Sum()) / width + epsilon);
    for (int i = threadIdx.x; i < width; i += THREADS)
        out[i] = in[i] * scale * gain[i];
}

/* A block for each row. */
__global__ void rms_norm_kernel(float *out, const float *in, const float *gain, int width,
                                float epsilon)
{
    size_t start = (size_t)blockIdx.x * width;
    normalise(out + start, in + start, gain, width, epsilon);
}

void rms_norm(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int first, int n,
              const PfBuffer *gain, int width, float epsilon)
{
    if (!backend->failure)
        launch(cuda_of(backend), rms_norm_kernel, dim3(n), floats(out),
               floats(in) + (size_t)first * width, floats(gain), width, epsilon);
}

/* A block for each row. */
__global__ void layer_norm_kernel(float *out, const float *in, const float *gain_bias, int width,
                                  float epsilon)
{
    size_t start = (size_t)blockIdx.x * width;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < width; i += THREADS)
        sum += in[start + i];
    float mean = reduce(sum, Sum()) / width;
    for (int i = threadIdx.x; i < width; i += THREADS)
        squares += (in[start + i] - mean) * (in[start + i] - mean);
    float scale = 1 / sqrtf(reduce(squares, Sum()) / width + epsilon);
    for (int i = threadIdx.x; i < width; i += THREADS)
        out[start + i] = (in[start + i] - mean) * scale * gain_bias[i] + gain_bias[width + i];
}

void layer_norm(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n,
                const PfBuffer *gain_bias, int width, float epsilon)
{
    launch(cuda_of(backend), layer_norm_kernel, dim3(n), floats(out), floats(in), floats(gain_bias),
           width, epsilon);
}

__global__ void gelu_kernel(float *values, int width)
{
    if (grid_column() >= width)
        return;
    float *x = values + grid_row() * width + grid_column();
    *x *= 0.5f * erfcf(-*x * (float)M_SQRT1_2);
}

void gelu(PfBackend *backend, PfBuffer *values, int n, int width)
{
    launch(cuda_of(backend), gelu_kernel, grid(n, width), floats(values), width);
}

/* A block for each query or key head (x) of each token (y). */
__global__ void norm_heads_kernel(float *qkv, int width, const float *gains, PfHeads heads,
                                  float epsilon)
{
    int head = blockIdx.x;
    float *values = qkv + grid_row() * width + head * heads.size;
    normalise(values, values, gains + (head < heads.n_query ? 0 : heads.size), heads.size, epsilon);
}

void norm_heads(PfBackend *backend, PfBuffer *qkv, const PfBuffer *gains, int n, PfHeads heads,
                float epsilon)
{
    launch(cuda_of(backend), norm_heads_kernel, dim3(heads.n_query + heads.n_key, n), floats(qkv),
           pf_heads_qkv_width(heads), floats(gains), heads, epsilon);
}

__global__ void swiglu_kernel(float *out, const float *in, int width)
{
    int i = grid_column();
    if (i >= width)
        return;
    const float *row = in + grid_row() * 2 * width;
    out[grid_row() * width + i] = row[i] / (1 + expf(-row[i])) * row[width + i];
}

void swiglu(PfBackend *backend, PfBuffer *out, const PfBuffer *in, int n, int width)
{
    launch(cuda_of(backend), swiglu_kernel, grid(n, width), floats(out), floats(in), width);
}

/* A thread for each pair. */
__global__ void rotate_kernel(float *qkv, int width, const float *turns, int n_pairs, int size)
{
    if (grid_column() >= n_pairs)
        return;
    int half = size / 2, head = grid_column() / half, i = grid_column() % half;
    float *pair = qkv + grid_row() * width + head * size + i;
    float cosine = turns[grid_row() * size + i], sine = turns[grid_row() * size + half + i];
    float x = pair[0], y = pair[half];
    pair[0] = x * cosine - y * sine;
    pair[half] = y * cosine + x * sine;
}

void rotate(PfBackend *backend, PfBuffer *qkv, const PfBuffer *turns, int n, PfHeads heads)
{
    int n_pairs = (heads.n_query + heads.n_key) * heads.size / 2;
    launch(cuda_of(backend), rotate_kernel, grid(n, n_pairs), floats(qkv),
           pf_heads_qkv_width(heads), floats(turns), n_pairs, heads.size);
}

} // namespace

void add_row_operations(PfBackend &backend)
{
    backend.rms_norm = rms_norm;
    backend.layer_norm = layer_norm;
    backend.gelu = gelu;
    backend.norm_heads = norm_heads;
    backend.swiglu = swiglu;
    backend.rotate = rotate;
}

} // namespace pf
