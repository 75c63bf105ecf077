/* DINOv2's forward pass. Attention knows nothing of order, so the class token goes last, and the
 * patches are the first rows of every buffer. */
#include "engine/nn/dino.h"

#include "engine/nn/layers.h"

#include <math.h>

enum {
    PATCH = PF_DINO_PATCH,
    CHANNELS = 3,
    PATCH_VALUES = CHANNELS * PATCH * PATCH,
    PATCH_WIDTH = (PATCH_VALUES + PF_WIDTH_STEP - 1) / PF_WIDTH_STEP * PF_WIDTH_STEP,
    CUBIC_TAPS = 4
};

#define FEATURE_EPSILON 1e-5f /* PyTorch's default */

/* Of ImageNet's pixels. */
static const float MEANS[CHANNELS] = {0.485f, 0.456f, 0.406f};
static const float DEVIATIONS[CHANNELS] = {0.229f, 0.224f, 0.225f};

typedef struct {
    PfSublayer attention, feed;
    PfMatrix *keys_values;
} Layer;

struct PfDino {
    int side, n_patches, n_layers;
    PfStream stream;
    Layer *layers;
    PfCache *cache;
    PfMatrix *embedding;  /* [width, PATCH_WIDTH] */
    PfBuffer *plain_norm; /* a gain of 1 and no bias */
    PfBuffer *patches;    /* [n_patches, PATCH_WIDTH] */
    float *host_patches;  /* the same */
    float *start;         /* [n_patches + 1, width]: the positions, and the class token */
};

static PfMatrix *make_matrix(PfLoader *loader, const float *values, int n_rows, int n_columns,
                             const PfTensor *bias)
{
    PfTensor base = {PF_DTYPE_F32, n_rows, n_columns, (const guint8 *)values};
    return pf_loader_matrix(loader, &(PfWeights){&base, .n_rows = n_rows, .bias = bias}, 1);
}

/* A linear layer, with the LayerScale that follows it multiplied in. */
static PfMatrix *load_scaled(PfLoader *loader, const char *name, const char *scale_name, int n_rows,
                             gsize n_columns)
{
    PfWeights weights = pf_loader_weights(loader, name, n_rows, n_columns);
    const float *scales = pf_loader_floats(loader, scale_name, 1, n_rows);
    if (loader->error)
        return NULL;
    g_autofree float *values = g_new(float, (n_columns + 1) * n_rows);
    float *bias = values + n_columns * n_rows;
    pf_tensor_read(weights.base, 0, n_rows, values);
    for (int row = 0; row < n_rows; row++) {
        for (gsize i = 0; i < n_columns; i++)
            values[row * n_columns + i] *= scales[row];
        bias[row] = pf_weights_bias(&weights, row) * scales[row];
    }
    return make_matrix(loader, values, n_rows, n_columns,
                       &(PfTensor){PF_DTYPE_F32, 1, n_rows, (const guint8 *)bias});
}

static void load_layer(PfLoader *loader, const PfDinoConfig *config, Layer *layer)
{
    int width = config->width, mlp_width = config->mlp_width;
    PfWeights keys_values[2];
    layer->attention.norm = pf_loader_norm(loader, "norm1", width);
    layer->attention.in = pf_loader_linear(loader, "attention.attention.query", width, width);
    keys_values[0] = pf_loader_weights(loader, "attention.attention.key", width, width);
    keys_values[1] = pf_loader_weights(loader, "attention.attention.value", width, width);
    layer->keys_values = pf_loader_matrix(loader, keys_values, 2);
    layer->attention.out =
        load_scaled(loader, "attention.output.dense", "layer_scale1.lambda1", width, width);
    layer->feed.norm = pf_loader_norm(loader, "norm2", width);
    layer->feed.in = pf_loader_linear(loader, "mlp.fc1", mlp_width, width);
    layer->feed.out = load_scaled(loader, "mlp.fc2", "layer_scale2.lambda1", width, mlp_width);
}

/* The convolution, as a matrix with its rows padded. */
static PfMatrix *load_embedding(PfLoader *loader, int width)
{
    const int n_lines = CHANNELS * PATCH;
    const PfTensor *kernels =
        pf_loader_tensor(loader, "patch_embeddings.projection.weight", width * n_lines, PATCH);
    const PfTensor *bias = pf_loader_tensor(loader, "patch_embeddings.projection.bias", 1, width);
    if (loader->error)
        return NULL;
    g_autofree float *values = g_new0(float, (gsize)width *PATCH_WIDTH);
    for (int row = 0; row < width; row++)
        pf_tensor_read(kernels, row * n_lines, n_lines, values + row * PATCH_WIDTH);
    return make_matrix(loader, values, width, PATCH_WIDTH, bias);
}

/* One of the samples among @from that make up place @index among @to, and its weight, as PyTorch's
 * bicubic interpolation has them. */
static double cubic_tap(int index, int tap, int from, int to, int *sample)
{
    const double a = -0.75;
    double centre = (index + 0.5) * from / to - 0.5;
    int place = (int)floor(centre) - 1 + tap;
    double d = fabs(centre - place);
    *sample = CLAMP(place, 0, from - 1);
    return d <= 1 ? ((a + 2) * d - (a + 3)) * d * d + 1 : (((d - 5) * d + 8) * d - 4) * a;
}

static void add_row(float *sum, const PfTensor *tensor, int row, float weight)
{
    g_autofree float *values = g_new(float, tensor->n_columns);
    pf_tensor_read(tensor, row, 1, values);
    for (int i = 0; i < tensor->n_columns; i++)
        sum[i] += weight * values[i];
}

static float *load_start(PfLoader *loader, const PfDinoConfig *config, int side)
{
    int from = config->trained_side, width = config->width;
    const PfTensor *token = pf_loader_tensor(loader, "cls_token", 1, width);
    const PfTensor *positions =
        pf_loader_tensor(loader, "position_embeddings", 1 + from * from, width);
    if (loader->error)
        return NULL;
    float *start = pf_loader_alloc(loader, side * side + 1, width * sizeof(float)), *row = start;
    for (int patch = 0; patch < side * side; patch++, row += width) {
        for (int tap = 0; tap < CUBIC_TAPS * CUBIC_TAPS; tap++) {
            int x, y;
            double weight = cubic_tap(patch % side, tap % CUBIC_TAPS, from, side, &x) *
                            cubic_tap(patch / side, tap / CUBIC_TAPS, from, side, &y);
            add_row(row, positions, 1 + y * from + x, weight);
        }
    }
    add_row(row, token, 0, 1);
    add_row(row, positions, 0, 1);
    return start;
}

static PfBuffer *make_plain_norm(PfLoader *loader, int width)
{
    g_autofree float *values = g_new0(float, 2 * width);
    for (int i = 0; i < width; i++)
        values[i] = 1;
    PfBuffer *norm = pf_loader_buffer(loader, 2, width);
    if (norm)
        loader->backend->write(loader->backend, norm, values, 2 * width);
    return norm;
}

PfDino *pf_dino_load(PfLoader *loader, const PfSafetensors *file, const PfDinoConfig *config,
                     int side)
{
    PfDino *dino = pf_loader_alloc(loader, 1, sizeof(PfDino));
    int n = side * side;
    *dino = (PfDino){side, n, config->n_layers};
    pf_loader_enter(loader, file, "embeddings.");
    dino->embedding = load_embedding(loader, config->width);
    dino->start = load_start(loader, config, side);
    dino->layers = pf_loader_alloc(loader, config->n_layers, sizeof(Layer));
    for (int i = 0; i < config->n_layers; i++) {
        pf_loader_enter(loader, file, "encoder.layer.%d.", i);
        load_layer(loader, config, &dino->layers[i]);
        pf_safetensors_evict(file);
    }
    dino->stream =
        pf_stream_new(loader, n + 1, config->heads, config->mlp_width, config->norm_epsilon);
    dino->cache = pf_loader_cache(loader, config->heads, 1, n + 1);
    dino->plain_norm = make_plain_norm(loader, config->width);
    dino->patches = pf_loader_buffer(loader, n, PATCH_WIDTH);
    dino->host_patches = pf_loader_alloc(loader, n, PATCH_WIDTH * sizeof(float));
    return dino;
}

/* Each patch becomes a row of [CHANNELS, PATCH, PATCH]. */
static void cut_patches(PfDino *dino, const guint8 *pixels)
{
    for (int y = 0; y < dino->side * PATCH; y++) {
        for (int x = 0; x < dino->side * PATCH; x++) {
            float *patch = dino->host_patches + (y / PATCH * dino->side + x / PATCH) * PATCH_WIDTH;
            for (int c = 0; c < CHANNELS; c++)
                patch[(c * PATCH + y % PATCH) * PATCH + x % PATCH] =
                    (*pixels++ / 255.0f - MEANS[c]) / DEVIATIONS[c];
        }
    }
}

const PfBuffer *pf_dino_encode(PfDino *dino, const guint8 *pixels)
{
    const PfStream *stream = &dino->stream;
    PfBackend *backend = stream->backend;
    int n = dino->n_patches;
    cut_patches(dino, pixels);
    backend->write(backend, dino->patches, dino->host_patches, (gsize)n * PATCH_WIDTH);
    backend->write(backend, stream->rows, dino->start, (gsize)(n + 1) * stream->width);
    backend->multiply(backend, stream->rows, dino->embedding, dino->patches, n, true);
    for (const Layer *layer = dino->layers; layer < dino->layers + dino->n_layers; layer++) {
        pf_stream_attend_stored(stream, &layer->attention, n + 1, layer->keys_values, dino->cache,
                                n + 1);
        pf_stream_feed_forward(stream, &layer->feed, n + 1);
    }
    backend->layer_norm(backend, stream->normed, stream->rows, n, dino->plain_norm, stream->width,
                        FEATURE_EPSILON);
    return stream->normed;
}
