/* A view of numbers as a model's files hold them. */
#pragma once

#include "engine/nn/bare.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    PF_DTYPE_F32,
    PF_DTYPE_F16,
    PF_DTYPE_BF16,
    PF_DTYPE_I32,
} PfDtype;

/* Row-major. A vector is one row; with more than two axes, all but the last count as rows. */
typedef struct {
    PfDtype dtype;
    int n_rows, n_columns;
    const uint8_t *data; /* little-endian, and not always aligned */
} PfTensor;

static inline size_t pf_dtype_size(PfDtype dtype)
{
    return dtype == PF_DTYPE_F16 || dtype == PF_DTYPE_BF16 ? 2 : 4;
}

/* Converts @n_rows rows of a float tensor, from row @first, into @out. */
void pf_tensor_read(const PfTensor *tensor, int first, int n_rows, float *out);

#ifdef __cplusplus
}
#endif
