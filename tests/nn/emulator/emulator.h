/* How a test makes the emulated GPU misbehave, and sees what it did. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    long failing_call;   /* counted as n_calls is; it and all later ones fail. 0 for none. */
    size_t memory_limit; /* bytes, or 0 for none */
    bool multiplies_wrongly, is_old;

    long n_calls;
    size_t memory_used;
    int n_objects; /* streams, graphs and cuBLAS handles that are alive */
    int n_graphs_made, n_graphs_run;
} PfEmulator;

#ifdef __cplusplus
extern "C" PfEmulator pf_emulator;
#else
extern PfEmulator pf_emulator;
#endif
