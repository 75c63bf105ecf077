/* The tests that every backend must pass. They need no GLib, so they can go wherever a GPU is. */
#pragma once

#include "engine/nn/backend.h"

/* The name of test @index, or NULL after the last. */
const char *pf_operation_name(int index);

/* Runs it on a new @backend, and returns its largest error as a share of what is allowed. */
double pf_operation_test(int index, PfBackend *backend);
