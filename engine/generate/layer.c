/* The small dense layers of the heads. */
#include "engine/generate/layer.h"

const float *pf_layer_floats(PfLayerReader *reader, const char *layer, const char *name, int n_rows,
                             int n_columns)
{
    g_autofree char *whole = g_strconcat(layer, ".", name, NULL);
    const PfTensor *tensor = reader->error ? NULL
                                           : pf_safetensors_floats(reader->file, whole, n_rows,
                                                                   n_columns, &reader->error);
    if (!tensor)
        return NULL;
    float *values = g_new(float, (gsize)n_rows *n_columns);
    pf_tensor_read(tensor, 0, n_rows, values);
    g_ptr_array_add(reader->arrays, values);
    return values;
}

PfDense pf_layer_dense(PfLayerReader *reader, const char *layer, const char *name, int n_inputs,
                       int n_outputs)
{
    g_autofree char *whole = g_strconcat(layer, ".", name, NULL);
    return (PfDense){pf_layer_floats(reader, whole, "weight", n_outputs, n_inputs),
                     pf_layer_floats(reader, whole, "bias", 1, n_outputs), n_inputs, n_outputs};
}

float pf_dot(const float *a, const float *b, int n)
{
    /* Separate sums, which the compiler may keep in vectors without changing the result. */
    enum {
        LANES = 16
    };
    float sums[LANES] = {0}, total = 0;
    int i = 0;
    for (; i + LANES <= n; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < n; i++)
        total += a[i] * b[i];
    for (int lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

void pf_add_scaled(float *out, const float *in, float scale, int n)
{
    for (int i = 0; i < n; i++)
        out[i] += scale * in[i];
}

void pf_dense_add(const PfDense *dense, const float *in, float *out)
{
    for (int i = 0; i < dense->n_outputs; i++)
        out[i] += dense->bias[i] +
                  pf_dot(dense->weight + (gsize)i * dense->n_inputs, in, dense->n_inputs);
}
