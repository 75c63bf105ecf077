/* What the program and its worker say to each other. Both ends are on one machine. */
#pragma once

#include "engine/error.h"

/* The worker has its socket as this file descriptor. Its standard input carries the guint32
 * serial numbers of requests to cancel, and ends when the program does. */
#define PF_WORKER_SOCKET 3

typedef enum {
    PF_MESSAGE_REQUEST, /* (ussv): serial number, name, the plan's text or "", arguments */
    PF_MESSAGE_ANSWER,  /* of the request's own type */
    PF_MESSAGE_ERROR,   /* (sis): a GError's domain, code and message */
} PfMessageKind;

#define PF_MESSAGE_BLOCKS 5

typedef struct {
    PfMessageKind kind;
    GVariant *value;
    /* Meshes and files go beside the value, so that only the socket copies them. Those that are
     * sent may be NULL, and arrive empty. */
    GBytes *blocks[PF_MESSAGE_BLOCKS];
} PfMessage;

void pf_message_clear(PfMessage *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfMessage, pf_message_clear)

/* Takes @fd, one of a socket pair. */
GSocketConnection *pf_connection_new(int fd);

/* After a failure, the connection is of no more use. */
gboolean pf_message_send(GSocketConnection *connection, const PfMessage *message,
                         GCancellable *cancellable, GError **error);
gboolean pf_message_receive(GSocketConnection *connection, PfMessage *message,
                            GCancellable *cancellable, GError **error);

/* A plain struct as a value of type "ay", and back. */
static inline GVariant *pf_variant_new_struct(const void *data, gsize size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static inline void pf_variant_get_struct(GVariant *value, void *data, gsize size)
{
    g_assert(g_variant_get_size(value) == size);
    g_variant_store(value, data);
}
