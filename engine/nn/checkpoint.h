/* A model's files and its adapter, mapped and checked, so that any backend can load them. */
#pragma once

#include "engine/nn/config.h"
#include "engine/nn/safetensors.h"

typedef struct {
    PfConfig config;
    PfSafetensors *model, *adapter; /* the adapter may be NULL */
    const PfTensor *embedding;      /* [n_tokens, width] */
    PfLlamaWeights weights;
    gint32 *vocabulary; /* the token of each of the head's rows */
    guint64 n_weights;  /* in the matrices */
} PfCheckpoint;

/* @adapter_path may be NULL. Returns NULL with @error set. */
PfCheckpoint *pf_checkpoint_open(const char *folder, const char *adapter_path, GError **error);
void pf_checkpoint_free(PfCheckpoint *checkpoint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCheckpoint, pf_checkpoint_free)
