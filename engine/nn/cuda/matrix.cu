/* Weight matrices in bfloat16, multiplied by cuBLAS with sums in floats.
 *
 * Every product has the same number of tokens, padded with zeros: cuBLAS chooses its order of
 * adding by the shape, and a token's result must not depend on its company. Each token goes in as
 * two rows, its leading 8 bits and its next 8. Reading the weights is what a short pass costs, so
 * both come nearly free. */
#include "engine/nn/cuda/kernel.cuh"

#include <cstring>

struct PfMatrix {
    int n_rows, n_columns;
    int n_padded;      /* rows, with zeros up to a multiple of PF_WIDTH_STEP */
    uint16_t *weights; /* [n_padded, n_columns] */
    float *bias;       /* [n_rows] */
};

namespace pf
{

namespace
{

constexpr int TILE_TOKENS = 32, TILE_ROWS = 2 * TILE_TOKENS;
constexpr int UPLOAD_ROWS = 1024;

__device__ float from_bf16(uint16_t bits)
{
    return __uint_as_float((uint32_t)bits << 16);
}

/* To the nearest, and ties to even. A NaN must not carry over into a zero. */
__device__ uint16_t to_bf16(float value)
{
    uint32_t bits = __float_as_uint(value);
    return value != value ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

/* @base is bfloat16 if @narrow, and otherwise floats. */
__global__ void merge_kernel(uint16_t *out, const void *base, bool narrow, const float *lora_a,
                             const float *lora_b, int rank, int width)
{
    if (grid_column() >= width)
        return;
    size_t at = grid_row() * width + grid_column();
    float change = 0;
    for (int r = 0; r < rank; r++)
        change += lora_b[grid_row() * rank + r] * lora_a[(size_t)r * width + grid_column()];
    float weight = narrow ? from_bf16(static_cast<const uint16_t *>(base)[at])
                          : static_cast<const float *>(base)[at];
    out[at] = to_bf16(weight + change);
}

/* Sends @n rows of @tensor from @first, as @part picks them, as floats unless @narrow. */
const void *upload(Cuda &cuda, Scratch &scratch, const PfTensor *tensor, const PfWeights &part,
                   int first, int n, bool narrow)
{
    size_t row_bytes = tensor->n_columns * (narrow ? sizeof(uint16_t) : sizeof(float));
    std::vector<float> staging(n * row_bytes / sizeof(float) + 1);
    for (int i = 0; i < n; i++) {
        int row = pf_weights_row(&part, first + i);
        void *to = reinterpret_cast<char *>(staging.data()) + i * row_bytes;
        if (narrow)
            memcpy(to, tensor->data + row * row_bytes, row_bytes);
        else
            pf_tensor_read(tensor, row, 1, static_cast<float *>(to));
    }
    void *memory = cuda.reserve(scratch, n * row_bytes);
    cuda.copy(memory, staging.data(), n * row_bytes, cudaMemcpyHostToDevice);
    return memory;
}

void fill_part(Cuda &cuda, uint16_t *out, const PfWeights &part)
{
    int width = part.base->n_columns, rank = part.lora_a ? part.lora_a->n_rows : 0;
    bool narrow = part.base->dtype == PF_DTYPE_BF16;
    const void *lora_a =
        rank ? upload(cuda, cuda.lora_a, part.lora_a, PfWeights{}, 0, rank, false) : nullptr;
    for (int first = 0; first < part.n_rows && !cuda.failure; first += UPLOAD_ROWS) {
        int n = pf_min(UPLOAD_ROWS, part.n_rows - first);
        const void *base = upload(cuda, cuda.base, part.base, part, first, n, narrow);
        const void *lora_b =
            rank ? upload(cuda, cuda.lora_b, part.lora_b, part, first, n, false) : nullptr;
        launch(cuda, merge_kernel, grid(n, width), out + (size_t)first * width, base, narrow,
               static_cast<const float *>(lora_a), static_cast<const float *>(lora_b), rank, width);
    }
}

void fill(Cuda &cuda, PfMatrix &matrix, const PfWeights *parts, int n_parts)
{
    std::vector<float> bias;
    for (const PfWeights *part = parts; part < parts + n_parts; part++) {
        fill_part(cuda, matrix.weights + bias.size() * matrix.n_columns, *part);
        for (int i = 0; i < part->n_rows; i++)
            bias.push_back(pf_weights_bias(part, i));
    }
    cuda.copy(matrix.bias, bias.data(), bias.size() * sizeof(float), cudaMemcpyHostToDevice);
}

void make(Cuda &cuda, PfMatrix &matrix, const PfWeights *parts, int n_parts)
{
    matrix.n_columns = parts->base->n_columns;
    for (int i = 0; i < n_parts; i++)
        matrix.n_rows += parts[i].n_rows;
    matrix.n_padded = pf_ceil_div(matrix.n_rows, PF_WIDTH_STEP) * PF_WIDTH_STEP;
    size_t size = sizeof(uint16_t) * matrix.n_padded * matrix.n_columns;
    matrix.weights = static_cast<uint16_t *>(cuda.keep(size));
    matrix.bias = static_cast<float *>(cuda.keep(sizeof(float) * matrix.n_rows));
    /* Now, because nothing can be allocated while a graph is being recorded. */
    cuda.reserve(cuda.halves, sizeof(uint16_t) * TILE_ROWS * matrix.n_columns);
    cuda.reserve(cuda.products, sizeof(float) * TILE_ROWS * matrix.n_padded);
    if (!cuda.failure &&
        cuda.check(cudaMemsetAsync(matrix.weights, 0, size, cuda.stream), "clear memory"))
        fill(cuda, matrix, parts, n_parts);
}

PfMatrix *matrix_new(PfBackend *backend, const PfWeights *parts, int n_parts, bool /* quantise */)
{
    Cuda &cuda = cuda_of(backend);
    cuda.guard([&] {
        cuda.matrices.push_back(nullptr);
        cuda.matrices.back() = new PfMatrix();
        make(cuda, *cuda.matrices.back(), parts, n_parts);
    });
    return cuda.failure ? nullptr : cuda.matrices.back();
}

/* From in [n, width] to halves [2, TILE_TOKENS, width]. */
__global__ void split_kernel(uint16_t *halves, const float *in, int n, int width)
{
    if (grid_column() >= width)
        return;
    size_t at = grid_row() * width + grid_column();
    float value = (int)grid_row() < n ? in[at] : 0;
    uint16_t leading = to_bf16(value);
    halves[at] = leading;
    halves[(size_t)TILE_TOKENS * width + at] = to_bf16(value - from_bf16(leading));
}

/* From products [2, TILE_TOKENS, n_padded] to out [tokens, n_rows]. */
__global__ void join_kernel(float *out, const float *products, PfMatrix matrix, bool add)
{
    int i = grid_column();
    if (i >= matrix.n_rows)
        return;
    const float *leading = products + grid_row() * matrix.n_padded + i;
    float *result = out + grid_row() * matrix.n_rows + i;
    *result = leading[0] + leading[(size_t)TILE_TOKENS * matrix.n_padded] + matrix.bias[i] +
              (add ? *result : 0);
}

/* cuBLAS is column-major, so it sees each of our arrays transposed, and is asked for
 * productsᵀ = weights · halvesᵀ. */
void multiply_tile(Cuda &cuda, const PfMatrix &matrix)
{
    const float one = 1, zero = 0;
    if (!cuda.failure)
        cuda.check(cublasGemmEx(cuda.blas, CUBLAS_OP_T, CUBLAS_OP_N, matrix.n_padded, TILE_ROWS,
                                matrix.n_columns, &one, matrix.weights, CUDA_R_16BF,
                                matrix.n_columns, cuda.halves.data, CUDA_R_16BF, matrix.n_columns,
                                &zero, cuda.products.data, CUDA_R_32F, matrix.n_padded,
                                CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
                   "multiply");
}

void multiply(PfBackend *backend, PfBuffer *out, const PfMatrix *matrix, const PfBuffer *in, int n,
              bool add)
{
    Cuda &cuda = cuda_of(backend);
    for (int first = 0; first < n && !cuda.failure; first += TILE_TOKENS) {
        int n_tokens = pf_min(TILE_TOKENS, n - first);
        launch(cuda, split_kernel, grid(TILE_TOKENS, matrix->n_columns),
               static_cast<uint16_t *>(cuda.halves.data),
               floats(in) + (size_t)first * matrix->n_columns, n_tokens, matrix->n_columns);
        multiply_tile(cuda, *matrix);
        launch(cuda, join_kernel, grid(n_tokens, matrix->n_rows),
               floats(out) + (size_t)first * matrix->n_rows,
               static_cast<const float *>(cuda.products.data), *matrix, add);
    }
}

} // namespace

void add_matrix_operations(PfBackend &backend)
{
    backend.matrix_new = matrix_new;
    backend.multiply = multiply;
}

void free_matrices(Cuda &cuda)
{
    for (PfMatrix *matrix : cuda.matrices)
        delete matrix;
}

} // namespace pf
