/* Choosing the device that runs a network. */
#pragma once

#include "engine/nn/backend.h"
#include "engine/nn/network.h"

/* Returns @options, which may be NULL, with what $PLANFORM_DEVICE asks for. */
PfNetworkOptions pf_device_options(const PfNetworkOptions *options);

/* Returns NULL if no GPU is wanted or there is none, and sets @notice if one cannot be used. */
PfBackend *pf_device_open_gpu(const PfNetworkOptions *options, const char **notice);
PfBackend *pf_device_open_cpu(const PfNetworkOptions *options);

/* Returns the interned sentence that tells users of a GPU's failure. */
const char *pf_device_notice(const char *reason);
