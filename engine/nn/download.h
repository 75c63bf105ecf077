/* Downloading one file whose size and hash are known, so that it can be resumed and verified. */
#pragma once

#include "engine/nn/hub.h"

#include <libsoup/soup.h>

typedef struct {
    SoupSession *session;
    GCancellable *cancellable;
    PfProgressFunc progress; /* or NULL */
    gpointer user_data;
    goffset done, total; /* bytes of the files before this one, and of all of them */
} PfDownload;

/* Continues @path.part from @url, and renames it to @path once it is whole and right. Fails with
 * G_IO_ERROR_NOT_FOUND when the server lacks the file or withholds it. */
gboolean pf_download_file(const PfDownload *download, const char *url, const PfHubFile *file,
                          const char *path, GError **error);
