/* Downloading one file whose size and hash are known, so that it can be resumed and verified. */
#include "engine/nn/download.h"

#include <errno.h>
#include <gio/gfiledescriptorbased.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 18,
    PROGRESS_STEPS = 200,
    BYTES_PER_MB = 1000 * 1000
};

typedef struct {
    const PfDownload *download;
    const PfHubFile *file;
    GFileIOStream *part; /* NULL if a copy from elsewhere is being checked */
    GChecksum *checksum; /* of the first size bytes of the part */
    goffset size;
    int reported_step;
} Transfer;

static void report(Transfer *transfer)
{
    const PfDownload *download = transfer->download;
    goffset done = download->done + MIN(transfer->size, transfer->file->size);
    int step = done * PROGRESS_STEPS / download->total;
    if (!download->progress || step == transfer->reported_step)
        return;
    transfer->reported_step = step;
    g_autofree char *message = g_strdup_printf(
        "%s the model (%d of %d MB)", transfer->part ? "Downloading" : "Checking a copy of",
        (int)(done / BYTES_PER_MB), (int)(download->total / BYTES_PER_MB));
    download->progress(message, (double)done / download->total, download->user_data);
}

/* Hashes @in and copies it to @out, if given. Stops early once there is more than the file. */
static gboolean consume(Transfer *transfer, GInputStream *in, GOutputStream *out, GError **error)
{
    GCancellable *cancellable = transfer->download->client.cancellable;
    g_autofree guint8 *chunk = g_malloc(CHUNK_BYTES);
    while (transfer->size <= transfer->file->size) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        gssize n = g_input_stream_read(in, chunk, CHUNK_BYTES, cancellable, error);
        if (n <= 0)
            return n == 0;
        if (out && !g_output_stream_write_all(out, chunk, n, NULL, NULL, error))
            return FALSE;
        g_checksum_update(transfer->checksum, chunk, n);
        transfer->size += n;
        report(transfer);
    }
    return TRUE;
}

static gboolean has_git_hash(const PfHubFile *file)
{
    return strlen(file->hash) == 2 * (gsize)g_checksum_type_get_length(G_CHECKSUM_SHA1);
}

static GChecksum *new_checksum(const PfHubFile *file)
{
    return g_checksum_new(has_git_hash(file) ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256);
}

static void reset_checksum(Transfer *transfer)
{
    g_checksum_reset(transfer->checksum);
    if (has_git_hash(transfer->file)) {
        g_autofree char *head = g_strdup_printf("blob %" G_GOFFSET_FORMAT, transfer->file->size);
        g_checksum_update(transfer->checksum, (const guchar *)head, strlen(head) + 1);
    }
}

static gboolean start_again(Transfer *transfer, GError **error)
{
    reset_checksum(transfer);
    transfer->size = 0;
    return g_seekable_seek(G_SEEKABLE(transfer->part), 0, G_SEEK_SET, NULL, error) &&
           g_seekable_truncate(G_SEEKABLE(transfer->part), 0, NULL, error);
}

static gboolean request_rest(Transfer *transfer, const char *url, GError **error)
{
    goffset offset = transfer->size;
    g_autoptr(GInputStream) body =
        pf_request_body(&transfer->download->client, url, transfer->file->size, &offset, error);
    if (!body || (offset == 0 && !start_again(transfer, error)))
        return FALSE;
    GOutputStream *out = g_io_stream_get_output_stream(G_IO_STREAM(transfer->part));
    return consume(transfer, body, out, error);
}

static gboolean is_right(const Transfer *transfer)
{
    g_autoptr(GChecksum) sum = g_checksum_copy(transfer->checksum);
    return transfer->size == transfer->file->size &&
           g_str_equal(g_checksum_get_string(sum), transfer->file->hash);
}

static gboolean complete(Transfer *transfer, const char *url, GError **error)
{
    gboolean resumed = transfer->size > 0;
    if (transfer->size < transfer->file->size && !request_rest(transfer, url, error))
        return FALSE;
    if (is_right(transfer))
        return TRUE;
    if (transfer->size < transfer->file->size) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL, "the transfer ended early");
        return FALSE;
    }

    if (!start_again(transfer, error))
        return FALSE;
    /* The fault may lie in the bytes that were already here. */
    if (resumed)
        return complete(transfer, url, error);
    g_set_error(error, PF_ERROR, PF_ERROR_MODEL, "what arrived does not have the expected %s",
                has_git_hash(transfer->file) ? "SHA-1" : "SHA-256");
    return FALSE;
}

gboolean pf_download_file(const PfDownload *download, const char *url, const PfHubFile *file,
                          const char *path, GError **error)
{
    g_autofree char *part_path = g_strconcat(path, ".part", NULL);
    g_autoptr(GFile) part_file = g_file_new_for_path(part_path);
    g_autoptr(GFileIOStream) part =
        g_file_query_exists(part_file, NULL)
            ? g_file_open_readwrite(part_file, NULL, error)
            : g_file_create_readwrite(part_file, G_FILE_CREATE_NONE, NULL, error);
    if (!part)
        return FALSE;

    g_autoptr(GChecksum) checksum = new_checksum(file);
    Transfer transfer = {download, file, part, checksum, .reported_step = -1};
    reset_checksum(&transfer);
    if (!consume(&transfer, g_io_stream_get_input_stream(G_IO_STREAM(part)), NULL, error) ||
        !complete(&transfer, url, error))
        return FALSE;

    /* The final name is trusted without a hash, so a power cut must not leave it half written. */
    GOutputStream *out = g_io_stream_get_output_stream(G_IO_STREAM(part));
    if (fsync(g_file_descriptor_based_get_fd(G_FILE_DESCRIPTOR_BASED(out))) != 0 &&
        errno != EINVAL) {
        int cause = errno;
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), g_strerror(cause));
        return FALSE;
    }
    g_autoptr(GFile) target = g_file_new_for_path(path);
    return g_io_stream_close(G_IO_STREAM(part), NULL, error) &&
           g_file_move(part_file, target, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}

gboolean pf_download_matches(const PfDownload *download, const PfHubFile *file, const char *path)
{
    g_autoptr(GFile) copy = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) in = g_file_read(copy, NULL, NULL);
    g_autoptr(GChecksum) checksum = new_checksum(file);
    Transfer transfer = {download, file, NULL, checksum, .reported_step = -1};
    reset_checksum(&transfer);
    return in && consume(&transfer, G_INPUT_STREAM(in), NULL, NULL) && is_right(&transfer);
}
