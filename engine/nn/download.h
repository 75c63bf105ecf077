/* Downloading one file whose size and hash are known, so that it can be resumed and verified. */
#pragma once

#include "engine/nn/request.h"

typedef struct {
    const char *name;
    goffset size;     /* bytes */
    const char *hash; /* SHA-256, or for a small file the SHA-1 by which git knows it */
} PfHubFile;

typedef struct {
    PfClient client;
    PfProgressFunc progress; /* or NULL */
    gpointer user_data;
    goffset done, total; /* bytes of the files before this one, and of all of them */
} PfDownload;

static inline void pf_download_clear(PfDownload *download)
{
    g_clear_object(&download->client.session);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfDownload, pf_download_clear)

/* Continues @path.part from @url, and renames it to @path once it is whole and right. Fails as
 * pf_request_body() does. */
gboolean pf_download_file(const PfDownload *download, const char *url, const PfHubFile *file,
                          const char *path, GError **error);

/* Whether @path has @file's size and hash. It is FALSE once cancelled. */
gboolean pf_download_matches(const PfDownload *download, const PfHubFile *file, const char *path);
