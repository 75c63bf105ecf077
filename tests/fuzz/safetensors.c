/* A safetensors file. A tensor that is given out must be readable to its end. */
#include "engine/nn/safetensors.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfSafetensors) file = pf_safetensors_open(fuzz_file(data, size), &error);
    fuzz_check(file, error);
    for (char name[] = "a"; file && *name <= 'd'; ++*name) {
        const PfTensor *tensor = pf_safetensors_floats(file, name, PF_ANY_SIZE, PF_ANY_SIZE, NULL);
        if (!tensor)
            continue;
        gsize n_values = (gsize)tensor->n_rows * tensor->n_columns;
        g_assert_cmpuint(n_values, <, size / pf_dtype_size(tensor->dtype));
        g_autofree float *values = g_new(float, n_values);
        pf_tensor_read(tensor, 0, tensor->n_rows, values);
    }
    return 0;
}
