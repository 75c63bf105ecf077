/* Models from the Hugging Face hub, downloaded on first use and kept in the user's cache. */
#pragma once

#include "engine/error.h"

G_BEGIN_DECLS

typedef struct {
    const char *name;
    goffset size; /* bytes */
    const char *sha256;
} PfHubFile;

typedef struct {
    const char *repository; /* "owner/name" */
    const char *revision;   /* a commit; "main" stands in where a mirror lacks it */
    const PfHubFile *files;
    int n_files;
} PfHubModel;

/* Returns the folder that holds the backbone's config.json, tokenizer.json and model.safetensors,
 * to be freed with g_free(), or NULL with @error set. Blocks while it downloads what is missing,
 * from $HF_ENDPOINT if that is set. With nothing missing it returns at once and never calls
 * @progress, which may be NULL. */
char *pf_hub_fetch_backbone(GCancellable *cancellable, PfProgressFunc progress, gpointer user_data,
                            GError **error);

/* The same for any @model, from the server at @endpoint into @folder. */
gboolean pf_hub_fetch(const PfHubModel *model, const char *endpoint, const char *folder,
                      GCancellable *cancellable, PfProgressFunc progress, gpointer user_data,
                      GError **error);

G_END_DECLS
