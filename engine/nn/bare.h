/* Stands in for GLib in the files that the CUDA module and its test build without it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Like g_assert(), this stays in release builds. */
#define PF_ASSERT(condition) \
    ((condition)             \
         ? (void)0           \
         : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), abort()))

#define PF_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static inline void *pf_zeroed(size_t n, size_t size)
{
    void *memory = calloc(n, size);
    PF_ASSERT(memory);
    return memory;
}

static inline int pf_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int pf_ceil_div(int count, int step)
{
    return (count + step - 1) / step;
}
