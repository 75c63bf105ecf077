/* Choosing the device that runs a network. */
#include "engine/nn/device.h"

#include "engine/nn/cpu/cpu.h"
#include "engine/nn/gpu.h"

static gboolean asks_for(const char *name)
{
    const char *device = g_getenv("PLANFORM_DEVICE");
    return device && g_ascii_strcasecmp(device, name) == 0;
}

PfNetworkOptions pf_device_options(const PfNetworkOptions *options)
{
    PfNetworkOptions chosen = options ? *options : (PfNetworkOptions){0};
    chosen.unquantised |= asks_for("float");
    chosen.cpu_only |= chosen.unquantised || asks_for("cpu");
    return chosen;
}

PfBackend *pf_device_open_gpu(const PfNetworkOptions *options, const char **notice)
{
    g_autoptr(GError) error = NULL;
    PfBackend *gpu = options->cpu_only ? NULL : pf_gpu_backend_new(options->gpu_module, &error);
    if (error)
        *notice = pf_device_notice(error->message);
    return gpu;
}

PfBackend *pf_device_open_cpu(const PfNetworkOptions *options)
{
    return pf_cpu_backend_new(pf_kernels_available(0), options->n_threads);
}

const char *pf_device_notice(const char *reason)
{
    g_autofree char *notice = g_strdup_printf(
        "The model runs on the processor because the GPU cannot be used: %s", reason);
    return g_intern_string(notice);
}
