/* Loads the CUDA module. It pulls in hundreds of megabytes of cuBLAS, so the driver is asked first
 * whether there is any GPU. */
#include "engine/nn/gpu.h"

#include "engine/nn/check.h"
#include "engine/nn/cpu/cpu.h"
#include "engine/nn/cuda/module.h"

#include <dlfcn.h>

#define MODULE_NAME "planform-cuda.so"

enum {
    DRIVER_IS_STUB = 34,
    DRIVER_HAS_NO_DEVICE = 100
};

/* Neither library is ever closed: both start threads and register code to run at exit. */
static gboolean has_gpu(GError **error)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    int (*start)(unsigned flags) = driver ? dlsym(driver, "cuInit") : NULL;
    int status = start ? start(0) : DRIVER_HAS_NO_DEVICE;
    if (status == DRIVER_HAS_NO_DEVICE || status == DRIVER_IS_STUB)
        return FALSE;
    return status == 0 ||
           pf_fail(error, PF_ERROR_MODEL, "NVIDIA's driver does not start (error %d).", status);
}

static char *find_module(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    g_autofree char *path = g_build_filename(folder, MODULE_NAME, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                "Planform was built without CUDA. Install the CUDA Toolkit and build it afresh.");
    return NULL;
}

static gboolean check(PfBackend *gpu, GError **error)
{
    PfBackend *cpu = pf_cpu_backend_new(pf_kernels_available(0), 1);
    double difference = pf_check_backend(gpu, cpu);
    cpu->free(cpu);
    gboolean ok = FALSE;
    if (gpu->failure)
        g_set_error_literal(error, PF_ERROR, PF_ERROR_MODEL, gpu->failure);
    else if (difference > PF_CHECK_TOLERANCE)
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "the %s gave wrong results in a test (off by %.2g).", gpu->name, difference);
    else
        ok = TRUE;
    gpu->free(gpu);
    return ok;
}

static PfBackend *open_backend(__typeof__(pf_cuda_backend_new) *backend_new, GError **error)
{
    PfBackend *backend = backend_new();
    if (!backend)
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL, "there is not enough memory.");
    return backend;
}

PfBackend *pf_gpu_backend_new(const char *module_path, GError **error)
{
    if (!module_path && !has_gpu(error))
        return NULL;
    g_autofree char *path = module_path ? g_strdup(module_path) : find_module(error);
    if (!path)
        return NULL;
    void *module = dlopen(path, RTLD_NOW);
    void *backend_new = module ? dlsym(module, "pf_cuda_backend_new") : NULL;
    if (!backend_new) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL, "%s.", dlerror());
        return NULL;
    }
    PfBackend *trial = open_backend(backend_new, error);
    return trial && check(trial, error) ? open_backend(backend_new, error) : NULL;
}
