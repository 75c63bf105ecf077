/* The product as BLAS defines it: column-major, C = alpha op(A) op(B) + beta C. */
#include "tests/nn/emulator/emulator.h"

#include <cublas_v2.h>

struct EmulatedBlas {
    cudaStream_t stream;
    void *workspace;
};

namespace
{

cublasStatus_t convert(cudaError_t status)
{
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

/* op() of a column-major array of bfloat16. */
struct Operand {
    const uint16_t *values;
    size_t row_step, column_step;

    Operand(const void *data, cublasOperation_t operation, int n_rows, int n_columns, int leading)
        : values(static_cast<const uint16_t *>(data)),
          row_step(operation == CUBLAS_OP_N ? 1 : leading),
          column_step(operation == CUBLAS_OP_N ? leading : 1)
    {
        PF_ASSERT(leading >= (operation == CUBLAS_OP_N ? n_rows : n_columns));
        size_t last = (n_rows - 1) * row_step + (n_columns - 1) * column_step;
        PF_ASSERT(emulator::on_device(data, (last + 1) * sizeof(uint16_t)));
    }

    float operator()(int row, int column) const
    {
        return __uint_as_float((uint32_t)values[row * row_step + column * column_step] << 16);
    }
};

} // namespace

const char *cublasGetStatusString(cublasStatus_t status)
{
    return "the function failed to launch on the GPU";
}

cublasStatus_t cublasCreate(cublasHandle_t *blas)
{
    cudaError_t status = emulator::status();
    if (status == cudaSuccess) {
        *blas = new EmulatedBlas();
        pf_emulator.n_objects++;
    }
    return convert(status);
}

cublasStatus_t cublasDestroy(cublasHandle_t blas)
{
    delete blas;
    pf_emulator.n_objects--;
    return convert(emulator::status());
}

cublasStatus_t cublasSetStream(cublasHandle_t blas, cudaStream_t stream)
{
    *blas = {stream, nullptr};
    return convert(emulator::status());
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t blas, void *workspace, size_t size)
{
    PF_ASSERT(emulator::on_device(workspace, size));
    blas->workspace = workspace;
    return convert(emulator::status());
}

cublasStatus_t cublasGemmEx(cublasHandle_t blas, cublasOperation_t a_operation,
                            cublasOperation_t b_operation, int m, int n, int k, const void *alpha,
                            const void *a, cudaDataType a_type, int lda, const void *b,
                            cudaDataType b_type, int ldb, const void *beta, void *c,
                            cudaDataType c_type, int ldc, int compute_type, int algorithm)
{
    PF_ASSERT(a_type == CUDA_R_16BF && b_type == CUDA_R_16BF && c_type == CUDA_R_32F);
    PF_ASSERT(compute_type == CUBLAS_COMPUTE_32F && blas->workspace && ldc >= m);
    PF_ASSERT(emulator::on_device(c, ((size_t)(n - 1) * ldc + m) * sizeof(float)));
    Operand left(a, a_operation, m, k, lda), right(b, b_operation, k, n, ldb);
    float scale = *static_cast<const float *>(alpha) * (pf_emulator.multiplies_wrongly ? 1.01f : 1);
    float kept = *static_cast<const float *>(beta);
    return convert(emulator::enqueue(blas->stream, [=] {
        for (int column = 0; column < n; column++) {
            float *out = static_cast<float *>(c) + (size_t)column * ldc;
            for (int row = 0; row < m; row++) {
                float sum = 0;
                for (int i = 0; i < k; i++)
                    sum += left(row, i) * right(i, column);
                out[row] = scale * sum + (kept == 0 ? 0 : kept * out[row]);
            }
        }
    }));
}
