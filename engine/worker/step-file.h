/* Reading STEP files, in the worker. */
#pragma once

#include "engine/kernel/kernel.h"

/* Fails unless the file holds valid solids. */
PfShape *pf_step_file_read(const char *path, GError **error);
