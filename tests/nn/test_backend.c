/* Every operation of each CPU backend that this machine can run, against plain loops. */
#include "engine/nn/cpu/cpu.h"
#include "tests/nn/operations.h"

enum {
    N_THREADS = 3
};

typedef struct {
    const PfKernels *kernels;
    int operation;
} Case;

static void test_operation(gconstpointer data)
{
    const Case *test = data;
    PfBackend *backend = pf_cpu_backend_new(test->kernels, N_THREADS);
    g_assert_cmpfloat(pf_operation_test(test->operation, backend), <, 1);
    backend->free(backend);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int k = 0; pf_kernels_available(k); k++) {
        for (int i = 0; pf_operation_name(i); i++) {
            Case test = {pf_kernels_available(k), i};
            g_autofree char *path =
                g_strdup_printf("/backend/%s/%s", test.kernels->name, pf_operation_name(i));
            g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), test_operation, g_free);
        }
    }
    return g_test_run();
}
