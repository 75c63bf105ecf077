/* Bringing the files of a model on the hub into a folder, one process at a time. */
#pragma once

#include "engine/nn/download.h"

typedef struct {
    const char *repository; /* "owner/name" */
    const char *revision;   /* a commit; "main" stands in where a mirror lacks it */
    const PfHubFile *files;
    int n_files;
} PfHubModel;

/* Downloads those of @model's files that @folder lacks, or links to them in Hugging Face's cache.
 */
gboolean pf_store_fetch(PfDownload *download, const PfHubModel *model, const char *folder,
                        GError **error);

/* Asks for the size and hash of the file @name. A file that is not there is an error unless
 * @optional, when its size is 0. */
gboolean pf_store_ask(PfDownload *download, const PfHubModel *model, const char *name,
                      gboolean optional, PfFileFacts *facts, GError **error);
