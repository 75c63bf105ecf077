/* Converting the number formats of tensors to floats. */
#include "engine/nn/tensor.h"

#include <string.h>

typedef union {
    uint32_t bits;
    float value;
} FloatBits;

static uint32_t read_half(const uint8_t *data, size_t i)
{
    uint16_t half;
    memcpy(&half, data + i * sizeof half, sizeof half);
    return half;
}

static float from_f16(uint32_t half)
{
    /* Scaling by the difference of the two exponent biases handles subnormals too. */
    FloatBits out = {.bits = (half & 0x7fff) << 13};
    out.value *= 0x1p112f;
    out.bits |= (half & 0x8000) << 16 | ((half & 0x7c00) == 0x7c00 ? 0x7f800000 : 0);
    return out.value;
}

void pf_tensor_read(const PfTensor *tensor, int first, int n_rows, float *out)
{
    PF_ASSERT(tensor->dtype != PF_DTYPE_I32 && first >= 0 && first + n_rows <= tensor->n_rows);
    const uint8_t *data =
        tensor->data + (size_t)first * tensor->n_columns * pf_dtype_size(tensor->dtype);
    size_t n = (size_t)n_rows * tensor->n_columns;
    if (tensor->dtype == PF_DTYPE_BF16) {
        for (size_t i = 0; i < n; i++)
            out[i] = (FloatBits){.bits = read_half(data, i) << 16}.value;
    } else if (tensor->dtype == PF_DTYPE_F16) {
        for (size_t i = 0; i < n; i++)
            out[i] = from_f16(read_half(data, i));
    } else {
        memcpy(out, data, n * sizeof(float));
    }
}
