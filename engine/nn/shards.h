/* The files that hold a model's weights: one, or the several that an index names. */
#pragma once

#include "engine/error.h"

#define PF_WEIGHTS_FILE "model.safetensors"
#define PF_SHARD_INDEX_FILE "model.safetensors.index.json"

/* Returns their names within @folder, or NULL with @error set. */
GStrv pf_shards_list(const char *folder, GError **error);
