/* Asking the hub about a file, or for it. */
#pragma once

#include "engine/error.h"

#include <libsoup/soup.h>

typedef struct {
    SoupSession *session; /* NULL until it is needed */
    const char *endpoint;
    const char *token; /* or NULL. It is sent to the endpoint's own server and no other. */
    GCancellable *cancellable;
} PfClient;

#define PF_REQUEST_GATED (g_quark_from_static_string("planform-gated"))

/* Both fail with G_IO_ERROR_NOT_FOUND if the server lacks the file or withholds it, and in the
 * domain PF_REQUEST_GATED if it says that the model is gated. */

/* Returns the body, of a file of @size bytes, from byte *@offset on. Sets *@offset to 0 if the
 * server sends it all. Fails if the headers show that it is something else. */
GInputStream *pf_request_body(const PfClient *client, const char *url, goffset size,
                              goffset *offset, GError **error);

typedef struct {
    goffset size;
    char hash[65];   /* as PfHubFile has it */
    char commit[41]; /* empty if the server does not say */
} PfFileFacts;

gboolean pf_request_facts(const PfClient *client, const char *url, PfFileFacts *facts,
                          GError **error);
