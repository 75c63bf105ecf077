/* What network.c and context.c share. */
#pragma once

#include "engine/nn/checkpoint.h"
#include "engine/nn/network.h"

struct PfNetwork {
    /* Stays mapped for the embedding, and for the processor to take over from a GPU. */
    PfCheckpoint *checkpoint;
    PfNetworkOptions options;
    const char *device, *notice; /* interned, and read without the lock */

    GMutex lock; /* for the rest, and for the contexts' caches */
    PfBackend *backend;
    PfLlama *llama;
    gboolean on_gpu;
    GPtrArray *contexts;
};

/* Moves to the processor after the GPU has failed. The caller holds the lock, and has freed every
 * cache. */
void pf_network_leave_gpu(PfNetwork *network);
