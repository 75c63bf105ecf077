/* Loading a network on the best device that can run it. */
#include "engine/nn/cpu/kernels.h"
#include "engine/nn/device.h"
#include "engine/nn/internal.h"

#include <unistd.h>

static bool proceed(void *data)
{
    PfNetwork *network = data;
    pf_safetensors_evict(network->checkpoint->model);
    return !g_cancellable_is_cancelled(network->options.cancellable);
}

static void load_on(PfNetwork *network, PfBackend *backend)
{
    network->backend = backend;
    network->llama = pf_llama_new(backend, &network->checkpoint->weights,
                                  !network->options.unquantised, proceed, network);
    pf_safetensors_evict(network->checkpoint->model);
    if (network->checkpoint->adapter)
        pf_safetensors_evict(network->checkpoint->adapter);
    g_atomic_pointer_set(&network->device, g_intern_string(backend->name));
}

static void unload(PfNetwork *network)
{
    g_clear_pointer(&network->llama, pf_llama_free);
    if (network->backend)
        network->backend->free(network->backend);
    network->backend = NULL;
}

void pf_network_leave_gpu(PfNetwork *network)
{
    g_atomic_pointer_set(&network->notice, pf_device_notice(network->backend->failure));
    unload(network);
    network->on_gpu = FALSE;
    load_on(network, pf_device_open_cpu(&network->options));
}

static void load(PfNetwork *network)
{
    PfBackend *gpu = pf_device_open_gpu(&network->options, &network->notice);
    network->on_gpu = gpu != NULL;
    load_on(network, gpu ? gpu : pf_device_open_cpu(&network->options));
    if (network->backend->failure)
        pf_network_leave_gpu(network);
}

/* This holds with a GPU too, so that the processor can always take over. */
static gboolean check_memory(const PfNetwork *network, const char *folder, GError **error)
{
    double weight_bytes = network->options.unquantised
                              ? sizeof(float)
                              : (double)sizeof(PfBlock) / (PF_BLOCK_ROWS * PF_BLOCK_COLUMNS);
    double needed = network->checkpoint->n_weights * weight_bytes;
    double present = (double)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return present <= 0 || needed < present ||
           pf_fail(error, PF_ERROR_MODEL,
                   "The model in %s needs %.0f GB of memory, and this computer has %.0f GB. Choose "
                   "a smaller model.",
                   folder, needed / 1e9, present / 1e9);
}

static gboolean check_tokenizer(const PfNetwork *network, const char *folder, GError **error)
{
    int n_tokens = network->checkpoint->config.n_tokens;
    return network->options.tokenizer_size <= n_tokens ||
           pf_fail(error, PF_ERROR_FILE,
                   "The model in %s knows %d tokens, but its tokenizer has %d", folder, n_tokens,
                   network->options.tokenizer_size);
}

PfNetwork *pf_network_load(const char *model_dir, const char *adapter_path,
                           const PfNetworkOptions *options, GError **error)
{
    PfCheckpoint *checkpoint = pf_checkpoint_open(model_dir, adapter_path, error);
    if (!checkpoint)
        return NULL;
    g_autoptr(PfNetwork) network = g_new0(PfNetwork, 1);
    network->checkpoint = checkpoint;
    network->options = pf_device_options(options);
    network->contexts = g_ptr_array_new();
    g_mutex_init(&network->lock);
    if (!check_tokenizer(network, model_dir, error) || !check_memory(network, model_dir, error))
        return NULL;

    load(network);
    if (!network->llama) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
        return NULL;
    }
    network->options.cancellable = NULL;
    return g_steal_pointer(&network);
}

void pf_network_free(PfNetwork *network)
{
    unload(network);
    pf_checkpoint_free(network->checkpoint);
    g_ptr_array_unref(network->contexts);
    g_mutex_clear(&network->lock);
    g_free(network);
}

const char *pf_network_device(const PfNetwork *network)
{
    return g_atomic_pointer_get(&network->device);
}

const char *pf_network_notice(const PfNetwork *network)
{
    return g_atomic_pointer_get(&network->notice);
}

const gint32 *pf_network_vocabulary(const PfNetwork *network, int *n_tokens)
{
    *n_tokens = network->checkpoint->weights.head.n_rows;
    return network->checkpoint->vocabulary;
}

int pf_network_width(const PfNetwork *network)
{
    return network->checkpoint->config.shape.width;
}

int pf_network_max_length(const PfNetwork *network)
{
    return network->checkpoint->config.max_length;
}

void pf_network_embed(const PfNetwork *network, gint32 token, float *row)
{
    pf_tensor_read(network->checkpoint->embedding, token, 1, row);
}
