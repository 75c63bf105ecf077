/* Putting named tensors on a backend. */
#include "engine/nn/loader.h"

#include <math.h>

PfLoader *pf_loader_new(PfBackend *backend, gboolean quantise, GCancellable *cancellable)
{
    PfLoader *loader = g_new(PfLoader, 1);
    *loader = (PfLoader){backend,
                         quantise,
                         cancellable,
                         .buffers = g_ptr_array_new(),
                         .caches = g_ptr_array_new(),
                         .arrays = g_ptr_array_new_with_free_func(g_free)};
    return loader;
}

void pf_loader_free(PfLoader *loader)
{
    PfBackend *backend = loader->backend;
    for (guint i = 0; i < loader->buffers->len; i++)
        backend->buffer_free(backend, loader->buffers->pdata[i]);
    for (guint i = 0; i < loader->caches->len; i++)
        backend->cache_free(backend, loader->caches->pdata[i]);
    backend->free(backend);
    g_ptr_array_unref(loader->buffers);
    g_ptr_array_unref(loader->caches);
    g_ptr_array_unref(loader->arrays);
    g_clear_error(&loader->error);
    g_free(loader);
}

void pf_loader_enter(PfLoader *loader, const PfSafetensors *file, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_vsnprintf(loader->prefix, sizeof loader->prefix, format, values);
    va_end(values);
    loader->file = file;
}

static gboolean is_finite(const PfTensor *tensor)
{
    g_autofree float *row = g_new(float, tensor->n_columns);
    int n_bad = 0;
    for (int i = 0; i < tensor->n_rows; i++) {
        pf_tensor_read(tensor, i, 1, row);
        for (int column = 0; column < tensor->n_columns; column++)
            n_bad |= !isfinite(row[column]);
    }
    return !n_bad;
}

static const PfTensor *find(PfLoader *loader, const char *name, const char *suffix, int n_rows,
                            int n_columns)
{
    if (loader->error || g_cancellable_set_error_if_cancelled(loader->cancellable, &loader->error))
        return NULL;
    g_autofree char *whole = g_strconcat(loader->prefix, name, suffix, NULL);
    const PfTensor *tensor =
        pf_safetensors_floats(loader->file, whole, n_rows, n_columns, &loader->error);
    if (!tensor || is_finite(tensor))
        return tensor;
    g_set_error(&loader->error, PF_ERROR, PF_ERROR_FILE,
                "%s: tensor %s has values that are infinite or not numbers",
                pf_safetensors_path(loader->file), whole);
    return NULL;
}

const PfTensor *pf_loader_tensor(PfLoader *loader, const char *name, int n_rows, int n_columns)
{
    return find(loader, name, "", n_rows, n_columns);
}

float *pf_loader_floats(PfLoader *loader, const char *name, int n_rows, int n_columns)
{
    const PfTensor *tensor = pf_loader_tensor(loader, name, n_rows, n_columns);
    if (!tensor)
        return NULL;
    float *values = pf_loader_alloc(loader, tensor->n_rows, tensor->n_columns * sizeof(float));
    pf_tensor_read(tensor, 0, tensor->n_rows, values);
    return values;
}

PfWeights pf_loader_weights(PfLoader *loader, const char *name, int n_rows, int n_columns)
{
    const PfTensor *base = find(loader, name, ".weight", n_rows, n_columns);
    return (PfWeights){base, .n_rows = n_rows, .bias = find(loader, name, ".bias", 1, n_rows)};
}

PfMatrix *pf_loader_linear(PfLoader *loader, const char *name, int n_rows, int n_columns)
{
    PfWeights weights = pf_loader_weights(loader, name, n_rows, n_columns);
    return pf_loader_matrix(loader, &weights, 1);
}

PfBuffer *pf_loader_norm(PfLoader *loader, const char *name, int width)
{
    const PfTensor *gain = find(loader, name, ".weight", 1, width);
    const PfTensor *bias = find(loader, name, ".bias", 1, width);
    if (loader->error)
        return NULL;
    g_autofree float *values = g_new(float, 2 * width);
    pf_tensor_read(gain, 0, 1, values);
    pf_tensor_read(bias, 0, 1, values + width);
    PfBuffer *buffer = pf_loader_buffer(loader, 2, width);
    loader->backend->write(loader->backend, buffer, values, 2 * width);
    return buffer;
}

PfMatrix *pf_loader_matrix(PfLoader *loader, const PfWeights *parts, int n_parts)
{
    PfBackend *backend = loader->backend;
    return loader->error ? NULL : backend->matrix_new(backend, parts, n_parts, loader->quantise);
}

static void *keep(GPtrArray *list, void *object)
{
    g_ptr_array_add(list, object);
    return object;
}

PfBuffer *pf_loader_buffer(PfLoader *loader, int n_rows, int width)
{
    PfBackend *backend = loader->backend;
    return loader->error
               ? NULL
               : keep(loader->buffers, backend->buffer_new(backend, (gsize)n_rows * width));
}

PfCache *pf_loader_cache(PfLoader *loader, PfHeads heads, int n_layers, int capacity)
{
    PfBackend *backend = loader->backend;
    return loader->error
               ? NULL
               : keep(loader->caches, backend->cache_new(backend, heads, n_layers, capacity));
}

void *pf_loader_alloc(PfLoader *loader, gsize n, gsize size)
{
    return keep(loader->arrays, g_malloc0_n(MAX(n, 1), size));
}
