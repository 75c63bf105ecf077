/* Loading a Llama network: finding its tensors and handing them to a backend. */
#include "engine/nn/adapter.h"
#include "engine/nn/cpu/cpu.h"
#include "engine/nn/llama.h"

typedef struct {
    PfNetwork *network;
    const PfSafetensors *adapter; /* or NULL */
    PfNetworkOptions options;
} Loader;

typedef struct {
    const char *name;
    int n_rows;
} Projection;

enum {
    MAX_STACKED = 3
};

static PfBuffer *load_gain(const Loader *loader, const char *prefix, const char *norm,
                           GError **error)
{
    PfBackend *backend = loader->network->backend;
    int width = loader->network->config.width;
    g_autofree char *name = g_strconcat(prefix, norm, ".weight", NULL);
    const PfTensor *tensor = pf_safetensors_floats(loader->network->file, name, 1, width, error);
    if (!tensor)
        return NULL;

    g_autofree float *values = g_new(float, width);
    pf_tensor_read(tensor, 0, 1, values);
    PfBuffer *gain = backend->buffer_new(backend, width);
    backend->write(backend, gain, values, width);
    return gain;
}

/* Projections that share an input become one matrix, so that they take one product. */
static PfMatrix *load_matrix(const Loader *loader, const char *prefix,
                             const Projection stack[MAX_STACKED], int n_columns, GError **error)
{
    PfNetwork *network = loader->network;
    PfWeights parts[MAX_STACKED] = {0};
    int n = 0;
    for (; n < MAX_STACKED && stack[n].name; n++) {
        g_autofree char *projection = g_strconcat(prefix, stack[n].name, NULL);
        g_autofree char *name = g_strconcat(projection, ".weight", NULL);
        parts[n].n_rows = stack[n].n_rows;
        parts[n].base =
            pf_safetensors_floats(network->file, name, stack[n].n_rows, n_columns, error);
        if (!parts[n].base)
            return NULL;
        if (loader->adapter && !pf_adapter_attach(loader->adapter, projection, &parts[n], error))
            return NULL;
    }
    return network->backend->matrix_new(network->backend, parts, n, !loader->options.unquantised);
}

static gboolean load_layer(const Loader *loader, int index, GError **error)
{
    const PfConfig *config = &loader->network->config;
    int width = config->width, key_width = config->heads.n_key * config->heads.size;
    const Projection qkv[MAX_STACKED] = {{"self_attn.q_proj", width},
                                         {"self_attn.k_proj", key_width},
                                         {"self_attn.v_proj", key_width}};
    const Projection output[MAX_STACKED] = {{"self_attn.o_proj", width}};
    const Projection gate_up[MAX_STACKED] = {{"mlp.gate_proj", config->mlp_width},
                                             {"mlp.up_proj", config->mlp_width}};
    const Projection down[MAX_STACKED] = {{"mlp.down_proj", width}};

    PfLayer *layer = &loader->network->layers[index];
    g_autofree char *prefix = g_strdup_printf("model.layers.%d.", index);
    return (layer->attention_gain = load_gain(loader, prefix, "input_layernorm", error)) &&
           (layer->qkv = load_matrix(loader, prefix, qkv, width, error)) &&
           (layer->output = load_matrix(loader, prefix, output, width, error)) &&
           (layer->mlp_gain = load_gain(loader, prefix, "post_attention_layernorm", error)) &&
           (layer->gate_up = load_matrix(loader, prefix, gate_up, width, error)) &&
           (layer->down = load_matrix(loader, prefix, down, config->mlp_width, error));
}

static gboolean load_vocabulary(const Loader *loader, GError **error)
{
    PfNetwork *network = loader->network;
    int n_tokens = network->config.n_tokens;
    if (loader->adapter) {
        network->vocabulary =
            pf_adapter_vocabulary(loader->adapter, n_tokens, &network->n_vocabulary, error);
        return network->vocabulary != NULL;
    }
    network->n_vocabulary = n_tokens;
    network->vocabulary = g_new(gint32, n_tokens);
    for (int id = 0; id < n_tokens; id++)
        network->vocabulary[id] = id;
    return TRUE;
}

static gboolean load_weights(const Loader *loader, GError **error)
{
    PfNetwork *network = loader->network;
    const PfConfig *config = &network->config;
    network->embedding = pf_safetensors_floats(network->file, "model.embed_tokens.weight",
                                               config->n_tokens, config->width, error);
    if (!network->embedding || !load_vocabulary(loader, error))
        return FALSE;
    PfWeights head = {network->embedding, .rows = network->vocabulary,
                      .n_rows = network->n_vocabulary};
    network->head =
        network->backend->matrix_new(network->backend, &head, 1, !loader->options.unquantised);

    for (int i = 0; i < config->n_layers; i++) {
        if (g_cancellable_set_error_if_cancelled(loader->options.cancellable, error) ||
            !load_layer(loader, i, error))
            return FALSE;
        pf_safetensors_evict(network->file);
    }
    network->final_gain = load_gain(loader, "model.", "norm", error);
    return network->final_gain != NULL;
}

PfNetwork *pf_network_load(const char *model_dir, const char *adapter_path,
                           const PfNetworkOptions *options, GError **error)
{
    g_autofree char *config_path = g_build_filename(model_dir, "config.json", NULL);
    g_autofree char *weights_path = g_build_filename(model_dir, "model.safetensors", NULL);
    PfConfig config;
    if (!pf_config_load(&config, config_path, error))
        return NULL;
    g_autoptr(PfSafetensors) adapter = NULL;
    if (adapter_path && !(adapter = pf_safetensors_open(adapter_path, error)))
        return NULL;
    PfSafetensors *file = pf_safetensors_open(weights_path, error);
    if (!file)
        return NULL;

    g_autoptr(PfNetwork) network = g_new0(PfNetwork, 1);
    Loader loader = {network, adapter, options ? *options : (PfNetworkOptions){0}};
    network->config = config;
    network->file = file;
    network->layers = g_new0(PfLayer, config.n_layers);
    network->backend = pf_cpu_backend_new(pf_kernels_available(0), loader.options.n_threads);
    g_mutex_init(&network->backend_lock);
    return load_weights(&loader, error) ? g_steal_pointer(&network) : NULL;
}

void pf_network_free(PfNetwork *network)
{
    PfBackend *backend = network->backend;
    for (int i = 0; i < network->config.n_layers; i++) {
        backend->buffer_free(backend, network->layers[i].attention_gain);
        backend->buffer_free(backend, network->layers[i].mlp_gain);
    }
    backend->buffer_free(backend, network->final_gain);
    backend->free(backend);
    pf_safetensors_free(network->file);
    g_mutex_clear(&network->backend_lock);
    g_free(network->layers);
    g_free(network->vocabulary);
    g_free(network);
}

const gint32 *pf_network_vocabulary(const PfNetwork *network, int *n_tokens)
{
    *n_tokens = network->n_vocabulary;
    return network->vocabulary;
}

int pf_network_width(const PfNetwork *network)
{
    return network->config.width;
}

void pf_network_embed(const PfNetwork *network, gint32 token, float *row)
{
    pf_tensor_read(network->embedding, token, 1, row);
}
