/* Messages on a socket: a header of sizes, the boxed value, and then the blocks. */
#include "engine/worker/message.h"

#include <sys/socket.h>

/* Asked for, so that a mesh crosses in few turns. The system may give less. */
#define SEND_BUFFER_BYTES (4 << 20)

typedef struct {
    gsize kind;
    gsize value_size;
    gsize block_sizes[PF_MESSAGE_BLOCKS];
} Header;

void pf_message_clear(PfMessage *message)
{
    g_clear_pointer(&message->value, g_variant_unref);
    for (int i = 0; i < PF_MESSAGE_BLOCKS; i++)
        g_clear_pointer(&message->blocks[i], g_bytes_unref);
}

GSocketConnection *pf_connection_new(int fd)
{
    g_autoptr(GSocket) socket = g_socket_new_from_fd(fd, NULL);
    g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES, NULL);
    return g_socket_connection_factory_create_connection(socket);
}

gboolean pf_message_send(GSocketConnection *connection, const PfMessage *message,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) box = g_variant_ref_sink(g_variant_new_variant(message->value));
    Header header = {message->kind, g_variant_get_size(box)};
    GOutputVector pieces[2 + PF_MESSAGE_BLOCKS] = {{&header, sizeof header},
                                                   {g_variant_get_data(box), header.value_size}};
    gsize n_pieces = 2;
    for (int i = 0; i < PF_MESSAGE_BLOCKS; i++) {
        const void *data = message->blocks[i]
                               ? g_bytes_get_data(message->blocks[i], &header.block_sizes[i])
                               : NULL;
        if (header.block_sizes[i])
            pieces[n_pieces++] = (GOutputVector){data, header.block_sizes[i]};
    }
    return g_output_stream_writev_all(g_io_stream_get_output_stream(G_IO_STREAM(connection)),
                                      pieces, n_pieces, NULL, cancellable, error);
}

static gboolean read_into(GInputStream *stream, void *data, gsize size, GCancellable *cancellable,
                          GError **error)
{
    gsize n_read = 0;
    if (size && !g_input_stream_read_all(stream, data, size, &n_read, cancellable, error))
        return FALSE;
    if (n_read < size)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED, "the other end left");
    return n_read == size;
}

static GBytes *read_bytes(GInputStream *stream, gsize size, GCancellable *cancellable,
                          GError **error)
{
    g_autofree void *data = g_malloc(size);
    return read_into(stream, data, size, cancellable, error)
               ? g_bytes_new_take(g_steal_pointer(&data), size)
               : NULL;
}

gboolean pf_message_receive(GSocketConnection *connection, PfMessage *message,
                            GCancellable *cancellable, GError **error)
{
    GInputStream *stream = g_io_stream_get_input_stream(G_IO_STREAM(connection));
    Header header;
    pf_message_clear(message);
    if (!read_into(stream, &header, sizeof header, cancellable, error))
        return FALSE;
    g_autoptr(GBytes) bytes = read_bytes(stream, header.value_size, cancellable, error);
    if (!bytes)
        return FALSE;
    g_autoptr(GVariant) box =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, TRUE));
    message->kind = header.kind;
    message->value = g_variant_get_variant(box);
    for (int i = 0; i < PF_MESSAGE_BLOCKS; i++) {
        message->blocks[i] = read_bytes(stream, header.block_sizes[i], cancellable, error);
        if (!message->blocks[i])
            return FALSE;
    }
    return TRUE;
}
