/* Asking the processor which kernels it can run. */
#include "engine/nn/cpu/kernels.h"

extern const PfKernels pf_kernels_avx512, pf_kernels_avx2, pf_kernels_portable;

const PfKernels *pf_kernels_available(int index)
{
    const PfKernels *available[3];
    int n = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        available[n++] = &pf_kernels_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        available[n++] = &pf_kernels_avx2;
#endif
    available[n++] = &pf_kernels_portable;
    return index >= 0 && index < n ? available[index] : NULL;
}
