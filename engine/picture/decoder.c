/* The decoder, a row at a time. Embeddings and hints are summed on the host. */
#include "engine/picture/decoder.h"

#include "engine/nn/layers.h"

enum {
    N_PATCHES = PF_PATCHES_A_SIDE * PF_PATCHES_A_SIDE,
    CELLS = PF_MASK_SIDE / PF_PATCHES_A_SIDE, /* of the mask, along a patch */
    HEAD_SIZE = 64,
    MAX_WIDTH = 1 << 13,
    /* A lane's matrix has its bins, a row to spare, and then the gates of the hints. */
    GATES = PF_BINS + 1,
    LATEST_GATE = GATES,
    USED_GATE,
    MIRRORED_GATE,
    N_SCORES,
    HINT_GAIN = 4,
    ROW_KEY = PF_N_LANES /* for repeat(), where each lane is its own key */
};

G_STATIC_ASSERT(GATES % PF_WIDTH_STEP == 0 && ROW_KEY < (int)PF_REPEAT_KEYS);

#define NORM_EPSILON 1e-5f /* PyTorch's default */

typedef struct {
    PfSublayer self, cross, feed;
} Layer;

struct PfDecoder {
    PfStream stream;
    int n_layers;
    Layer *layers;
    PfMatrix *project, *keys_values, *mask, *command, *values[PF_N_LANES];
    PfBuffer *patch_norm, *command_norm, *value_norm;
    PfSublayer value_feed;
    PfCache *picture, *written;
    PfBuffer *scores; /* [N_PATCHES, CELLS * CELLS], or the logits of one choice */
    PfLane lane;      /* that is being scored */

    /* On the host, and each as wide as the stream. */
    const float *places, *commands, *positions, *inputs, *fields, *lanes;
    float *state; /* the last layer's output for the row that is being written */
    float *sum;   /* [N_PATCHES, width], on its way to the stream */
};

static int read_width(PfLoader *loader, int n_features)
{
    const PfTensor *project = pf_loader_tensor(loader, "project.weight", PF_ANY_SIZE, PF_ANY_SIZE);
    if (!project)
        return 0;
    const char *path = pf_safetensors_path(loader->file);
    if (project->n_columns != n_features)
        g_set_error(
            &loader->error, PF_ERROR, PF_ERROR_FILE,
            "%s was trained on an encoder that is %d wide, but the one that it names is %d wide",
            path, project->n_columns, n_features);
    else if (project->n_rows % HEAD_SIZE || project->n_rows > MAX_WIDTH)
        g_set_error(&loader->error, PF_ERROR, PF_ERROR_FILE,
                    "%s is %d wide, where Planform runs multiples of %d up to %d", path,
                    project->n_rows, HEAD_SIZE, MAX_WIDTH);
    return loader->error ? 0 : project->n_rows;
}

static PfSublayer load_sublayer(PfLoader *loader, const char *norm, const char *in, const char *out,
                                int width, int in_rows, int out_columns)
{
    PfSublayer sublayer = {pf_loader_norm(loader, norm, width)};
    sublayer.in = pf_loader_linear(loader, in, in_rows, width);
    sublayer.out = pf_loader_linear(loader, out, width, out_columns);
    return sublayer;
}

static gboolean has_layer(const PfSafetensors *file, int index)
{
    g_autofree char *prefix = g_strdup_printf("layers.%d.", index);
    return pf_safetensors_has_prefix(file, prefix);
}

static void load_layers(PfDecoder *decoder, PfLoader *loader, const PfSafetensors *file, int width)
{
    decoder->n_layers = 1;
    while (has_layer(file, decoder->n_layers))
        decoder->n_layers++;
    decoder->layers = pf_loader_alloc(loader, decoder->n_layers, sizeof(Layer));
    for (int i = 0; i < decoder->n_layers; i++) {
        Layer *layer = &decoder->layers[i];
        pf_loader_enter(loader, file, "layers.%d.", i);
        layer->self =
            load_sublayer(loader, "self_norm", "qkv", "self_out", width, 3 * width, width);
        layer->cross =
            load_sublayer(loader, "cross_norm", "query", "cross_out", width, width, width);
        layer->feed =
            load_sublayer(loader, "feed.norm", "feed.up", "feed.down", width, 2 * width, 2 * width);
    }
}

static void load_heads(PfDecoder *decoder, PfLoader *loader, int width)
{
    decoder->command_norm = pf_loader_norm(loader, "command_norm", width);
    decoder->command = pf_loader_linear(loader, "command", PF_N_ROW_COMMANDS, width);
    decoder->value_feed = load_sublayer(loader, "value_feed.norm", "value_feed.up",
                                        "value_feed.down", width, 2 * width, 2 * width);
    decoder->value_norm = pf_loader_norm(loader, "value_norm", width);
    gint32 picked[GATES];
    const PfTensor *outputs = pf_loader_tensor(loader, "outputs", PF_N_LANES * PF_BINS, width);
    PfWeights parts[] = {{outputs, .rows = picked, .n_rows = GATES},
                         pf_loader_weights(loader, "gates", N_SCORES - GATES, width)};
    for (int lane = 0; lane < PF_N_LANES; lane++) {
        for (int i = 0; i < GATES; i++)
            picked[i] = lane * PF_BINS + i % PF_BINS;
        decoder->values[lane] = pf_loader_matrix(loader, parts, G_N_ELEMENTS(parts));
    }
}

static void load_inputs(PfDecoder *decoder, PfLoader *loader, int n_features, int width)
{
    decoder->project = pf_loader_linear(loader, "project", width, n_features);
    decoder->places = pf_loader_floats(loader, "places", N_PATCHES, width);
    decoder->patch_norm = pf_loader_norm(loader, "patch_norm", width);
    decoder->keys_values = pf_loader_linear(loader, "keys_values", 2 * width, width);
    decoder->mask = pf_loader_linear(loader, "mask", CELLS * CELLS, 2 * width);
    decoder->commands = pf_loader_floats(loader, "commands", PF_N_ROW_COMMANDS, width);
    decoder->positions = pf_loader_floats(loader, "positions", PF_MAX_ROWS, width);
    decoder->inputs = pf_loader_floats(loader, "inputs", PF_N_LANES * PF_BINS, width);
    decoder->fields = pf_loader_floats(loader, "fields", PF_ROW_VALUES, width);
    decoder->lanes = pf_loader_floats(loader, "lanes", PF_N_LANES, width);
}

PfDecoder *pf_decoder_load(PfLoader *loader, const PfSafetensors *file, int n_features)
{
    pf_loader_enter(loader, file, "%s", "");
    int width = read_width(loader, n_features);
    if (!width)
        return NULL;
    PfDecoder *decoder = pf_loader_alloc(loader, 1, sizeof(PfDecoder));
    load_inputs(decoder, loader, n_features, width);
    load_heads(decoder, loader, width);
    load_layers(decoder, loader, file, width);
    pf_safetensors_evict(file);

    PfHeads heads = {width / HEAD_SIZE, width / HEAD_SIZE, HEAD_SIZE};
    decoder->stream = pf_stream_new(loader, N_PATCHES, heads, 2 * width, NORM_EPSILON);
    decoder->picture = pf_loader_cache(loader, heads, 1, N_PATCHES);
    decoder->written = pf_loader_cache(loader, heads, decoder->n_layers, PF_MAX_ROWS);
    decoder->scores = pf_loader_buffer(loader, N_PATCHES, CELLS * CELLS);
    decoder->state = pf_loader_alloc(loader, width, sizeof(float));
    decoder->sum = pf_loader_alloc(loader, N_PATCHES, width * sizeof(float));
    return decoder;
}

/* Adds @n rows of @table from @first to the sum. */
static void add(PfDecoder *decoder, const float *table, gsize first, gsize n)
{
    gsize width = decoder->stream.width;
    for (gsize i = 0; i < n * width; i++)
        decoder->sum[i] += table[first * width + i];
}

static void read_mask(const PfDecoder *decoder, float *mask)
{
    PfBackend *backend = decoder->stream.backend;
    float logits[N_PATCHES][CELLS][CELLS] = {0};
    backend->read(backend, decoder->scores, (float *)logits, PF_MASK_SIDE * PF_MASK_SIDE);
    for (int y = 0; y < PF_MASK_SIDE; y++) {
        for (int x = 0; x < PF_MASK_SIDE; x++) {
            int patch = y / CELLS * PF_PATCHES_A_SIDE + x / CELLS;
            *mask++ = 1 / (1 + expf(-logits[patch][y % CELLS][x % CELLS]));
        }
    }
}

void pf_decoder_look(PfDecoder *decoder, const PfBuffer *features, float *mask)
{
    const PfStream *stream = &decoder->stream;
    PfBackend *backend = stream->backend;
    gsize n = (gsize)N_PATCHES * stream->width;
    backend->multiply(backend, stream->rows, decoder->project, features, N_PATCHES, false);
    backend->gelu(backend, stream->rows, N_PATCHES, stream->width);
    backend->read(backend, stream->rows, decoder->sum, n);
    add(decoder, decoder->places, 0, N_PATCHES);
    backend->write(backend, stream->rows, decoder->sum, n);
    pf_stream_normalise(stream, decoder->patch_norm, N_PATCHES);
    pf_stream_project(stream, stream->wide, decoder->keys_values, N_PATCHES);
    backend->store(backend, decoder->picture, stream->wide, N_PATCHES, stream->heads);
    backend->multiply(backend, decoder->scores, decoder->mask, stream->wide, N_PATCHES, false);
    read_mask(decoder, mask);
}

/* Adds the embeddings of a row's command and of its first @n_fields values to the sum. */
static void add_embedding(PfDecoder *decoder, const PfRows *rows, int row, int n_fields)
{
    gsize width = decoder->stream.width;
    add(decoder, decoder->commands, rows->rows[row].command, 1);
    for (int field = 0; field < n_fields; field++) {
        int input = pf_rows_lane(rows, row, field) * PF_BINS + rows->rows[row].values[field];
        for (gsize i = 0; i < width; i++)
            decoder->sum[i] +=
                decoder->inputs[input * width + i] * decoder->fields[field * width + i];
    }
}

/* Runs @steps on the sum, and reads the @n scores that they leave. */
static void run(PfDecoder *decoder, int key, void (*steps)(void *data), float *scores, int n)
{
    PfBackend *backend = decoder->stream.backend;
    backend->write(backend, decoder->stream.rows, decoder->sum, decoder->stream.width);
    if (backend->repeat)
        backend->repeat(backend, key, steps, decoder);
    else
        steps(decoder);
    memset(scores, 0, n * sizeof(float)); /* a device that has failed writes nothing */
    backend->read(backend, decoder->scores, scores, n);
}

static void run_layers(void *data)
{
    const PfDecoder *decoder = data;
    const PfStream *stream = &decoder->stream;
    for (int i = 0; i < decoder->n_layers; i++) {
        const Layer *layer = &decoder->layers[i];
        pf_stream_attend(stream, &layer->self, 1, i);
        pf_stream_attend_stored(stream, &layer->cross, 1, NULL, decoder->picture, N_PATCHES);
        pf_stream_feed_forward(stream, &layer->feed, 1);
    }
    pf_stream_normalise(stream, decoder->command_norm, 1);
    pf_stream_project(stream, decoder->scores, decoder->command, 1);
}

void pf_decoder_score_command(PfDecoder *decoder, const PfRows *rows, float *logits)
{
    const PfStream *stream = &decoder->stream;
    PfBackend *backend = stream->backend;
    gsize width = stream->width;
    memcpy(decoder->sum, decoder->positions + rows->n_rows * width, width * sizeof(float));
    if (rows->n_rows > 0)
        add_embedding(decoder, rows, rows->n_rows - 1, PF_ROW_VALUES);
    backend->seek(backend, decoder->written, rows->n_rows);
    run(decoder, ROW_KEY, run_layers, logits, PF_N_ROW_COMMANDS);
    backend->read(backend, stream->rows, decoder->state, width);
}

static void run_value_head(void *data)
{
    const PfDecoder *decoder = data;
    pf_stream_feed_forward(&decoder->stream, &decoder->value_feed, 1);
    pf_stream_normalise(&decoder->stream, decoder->value_norm, 1);
    pf_stream_project(&decoder->stream, decoder->scores, decoder->values[decoder->lane], 1);
}

/* Favours the lane's latest value, its earlier ones and their mirror images, each by its gate. */
static void add_hints(const PfRows *rows, int field, PfLane lane, float *scores)
{
    gboolean used[PF_BINS] = {0};
    int latest = -1;
    for (int i = 0; i < rows->n_rows * PF_ROW_VALUES + field; i++) {
        if (pf_rows_lane(rows, i / PF_ROW_VALUES, i % PF_ROW_VALUES) == lane) {
            latest = rows->rows[i / PF_ROW_VALUES].values[i % PF_ROW_VALUES];
            used[latest] = TRUE;
        }
    }
    for (int bin = 0; bin < PF_BINS; bin++)
        scores[bin] +=
            HINT_GAIN * ((bin == latest) * scores[LATEST_GATE] + used[bin] * scores[USED_GATE] +
                         used[PF_BINS - 1 - bin] * scores[MIRRORED_GATE]);
}

void pf_decoder_score_value(PfDecoder *decoder, const PfRows *rows, int field, float *logits)
{
    float scores[N_SCORES];
    decoder->lane = pf_rows_lane(rows, rows->n_rows, field);
    memcpy(decoder->sum, decoder->state, decoder->stream.width * sizeof(float));
    add_embedding(decoder, rows, rows->n_rows, field);
    add(decoder, decoder->lanes, decoder->lane, 1);
    run(decoder, decoder->lane, run_value_head, scores, N_SCORES);
    add_hints(rows, field, decoder->lane, scores);
    memcpy(logits, scores, PF_BINS * sizeof(float));
}
