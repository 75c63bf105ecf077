/* As much of cuBLAS as the backend uses. */
#pragma once

#include <cuda_runtime.h>

enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_ALLOC_FAILED,
    CUBLAS_STATUS_EXECUTION_FAILED
};

enum cublasOperation_t {
    CUBLAS_OP_N,
    CUBLAS_OP_T
};

enum cudaDataType {
    CUDA_R_32F,
    CUDA_R_16BF
};

enum {
    CUBLAS_COMPUTE_32F,
    CUBLAS_GEMM_DEFAULT
};

using cublasHandle_t = struct EmulatedBlas *;

const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate(cublasHandle_t *blas);
cublasStatus_t cublasDestroy(cublasHandle_t blas);
cublasStatus_t cublasSetStream(cublasHandle_t blas, cudaStream_t stream);
cublasStatus_t cublasSetWorkspace(cublasHandle_t blas, void *workspace, size_t size);
cublasStatus_t cublasGemmEx(cublasHandle_t blas, cublasOperation_t a_operation,
                            cublasOperation_t b_operation, int m, int n, int k, const void *alpha,
                            const void *a, cudaDataType a_type, int lda, const void *b,
                            cudaDataType b_type, int ldb, const void *beta, void *c,
                            cudaDataType c_type, int ldc, int compute_type, int algorithm);
