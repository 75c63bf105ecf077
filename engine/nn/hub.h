/* Models from the Hugging Face hub, downloaded on first use and kept in the user's cache. */
#pragma once

#include "engine/error.h"

G_BEGIN_DECLS

/* Returns the folder that holds the backbone's config.json, tokenizer.json and model.safetensors,
 * to be freed with g_free(), or NULL with @error set. Blocks while it downloads what is missing,
 * from $HF_ENDPOINT if that is set. With nothing missing it returns at once and never calls
 * @progress, which may be NULL. */
char *pf_hub_fetch_backbone(GCancellable *cancellable, PfProgressFunc progress, gpointer user_data,
                            GError **error);

/* The same for a folder, which is returned as it is, or for "hf:OWNER/NAME" on the hub. A mistyped
 * path looks just like OWNER/NAME, so "hf:" may be left out only for HuggingFaceTB, Qwen and
 * meta-llama. $HF_TOKEN opens gated and private models. Once a model is whole, the hub is never
 * asked about it again. */
char *pf_hub_fetch(const char *name_or_folder, GCancellable *cancellable, PfProgressFunc progress,
                   gpointer user_data, GError **error);

/* The same for a DINOv2, which has no tokenizer. "hf:" may be left out for facebook/dinov2-*. */
char *pf_hub_fetch_encoder(const char *name_or_folder, GCancellable *cancellable,
                           PfProgressFunc progress, gpointer user_data, GError **error);

G_END_DECLS
