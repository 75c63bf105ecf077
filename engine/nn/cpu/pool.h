/* Threads that share out the steps of a loop, many thousands of times a second. */
#pragma once

#include <glib.h>

enum {
    PF_POOL_MAX_THREADS = 64
};

typedef struct PfPool PfPool;

/* @thread tells the pool's threads apart, for scratch space. */
typedef void (*PfPoolFunc)(const void *job, int step, int thread);

/* The caller of pf_pool_run() counts as one of @n_threads. */
PfPool *pf_pool_new(int n_threads);
void pf_pool_free(PfPool *pool);

/* Returns when steps 0 to @n_steps - 1 have all run. A thread mostly gets consecutive ones. */
void pf_pool_run(PfPool *pool, PfPoolFunc func, const void *job, int n_steps);
