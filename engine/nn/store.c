/* Bringing the files of a model on the hub into a folder, one process at a time. */
#include "engine/nn/store.h"

#include "engine/nn/settings.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    LOCK_POLL_MICROSECONDS = 100 * 1000
};

/* A file gets its name only after its hash is checked, so here the size is enough. */
static gboolean is_present(const PfHubFile *file, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    GStatBuf status;
    return g_stat(path, &status) == 0 && status.st_size == file->size;
}

static goffset missing_bytes(const PfHubModel *model, const char *folder)
{
    goffset bytes = 0;
    for (int i = 0; i < model->n_files; i++)
        bytes += is_present(&model->files[i], folder) ? 0 : model->files[i].size;
    return bytes;
}

static gboolean fail_keeping(const char *folder, const char *cause, GError **error)
{
    return pf_fail(error, PF_ERROR_MODEL,
                   "Cannot keep the model in %s: %s. Make room there and try again to resume, set "
                   "XDG_CACHE_HOME to a folder that you can write to, or pass a copy of the model "
                   "with --model DIR.",
                   folder, cause);
}

/* Returns a descriptor that holds the lock until it is closed, or -1 with @error set. */
static int lock_folder(const char *folder, const PfDownload *download, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ".lock", NULL);
    int lock = -1;
    if (g_mkdir_with_parents(folder, 0755) == 0)
        lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock < 0) {
        fail_keeping(folder, g_strerror(errno), error);
        return -1;
    }
    /* Where the file system has no locks, flock() fails another way and we go on without. */
    for (int n = 0; flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; n++) {
        if (n == 0 && download->progress)
            download->progress("Waiting for another Planform to download the model", -1,
                               download->user_data);
        if (g_cancellable_set_error_if_cancelled(download->client.cancellable, error)) {
            g_close(lock, NULL);
            return -1;
        }
        g_usleep(LOCK_POLL_MICROSECONDS);
    }
    return lock;
}

/* Gets the file's @facts if they are wanted, and otherwise the file itself, at @path. */
static gboolean request(PfDownload *download, const PfHubModel *model, const PfHubFile *file,
                        PfFileFacts *facts, const char *path, GError **cause)
{
    if (pf_settings_offline())
        return pf_fail(cause, PF_ERROR_MODEL, "HF_HUB_OFFLINE is set");
    /* Starting a session takes time, which a model that is already here should not cost. */
    if (!download->client.session)
        download->client.session = pf_settings_new_session();
    for (const char *revision = model->revision;; revision = "main") {
        g_autofree char *url = g_build_path("/", download->client.endpoint, model->repository,
                                            "resolve", revision, file->name, NULL);
        if (facts ? pf_request_facts(&download->client, url, facts, cause)
                  : pf_download_file(download, url, file, path, cause))
            return TRUE;
        if (!g_error_matches(*cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
            g_str_equal(revision, "main"))
            return FALSE;
        g_clear_error(cause);
    }
}

static const char *advise(const GError *cause)
{
    if (pf_settings_offline())
        return "Unset it";
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return "Check the name, set HF_TOKEN if the model is private, set HF_ENDPOINT to a mirror";
    if (cause->domain == PF_ERROR || g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_FAILED))
        return "Try again to resume, set HF_ENDPOINT to a mirror";
    return "Check the network and https_proxy and try again to resume, set HF_ENDPOINT to a mirror";
}

static gboolean explain(const PfDownload *download, const PfHubModel *model, const char *name,
                        const GError *cause, GError **error)
{
    g_autofree char *page = g_build_path("/", download->client.endpoint, model->repository, NULL);
    if (g_cancellable_set_error_if_cancelled(download->client.cancellable, error))
        return FALSE;
    if (g_error_matches(cause, PF_REQUEST_GATED, 0))
        return pf_fail(error, PF_ERROR_MODEL,
                       "%s is gated. Accept its terms at %s, then set HF_TOKEN to an access token "
                       "of that account.",
                       model->repository, page);
    return pf_fail(error, PF_ERROR_MODEL,
                   "Cannot download %s from %s: %s. %s. A language model's files can also be put "
                   "in a folder and "
                   "named with --model DIR.",
                   name, page, cause->message, advise(cause));
}

gboolean pf_store_ask(PfDownload *download, const PfHubModel *model, const char *name,
                      gboolean optional, PfFileFacts *facts, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (request(download, model, &(PfHubFile){name}, facts, NULL, &cause))
        return TRUE;
    facts->size = 0;
    return (optional && g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) ||
           explain(download, model, name, cause, error);
}

/* Links @path to a copy that Hugging Face's own tools have downloaded, if there is a right one. */
static gboolean borrow(const PfDownload *download, const PfHubModel *model, const PfHubFile *file,
                       const char *path)
{
    g_autofree char *snapshot =
        pf_settings_shared_path(model->repository, "snapshots", model->revision);
    g_autofree char *named = g_build_filename(snapshot, file->name, NULL);
    g_autofree char *blob = pf_settings_shared_path(model->repository, "blobs", file->hash);
    g_autofree char *copy = realpath(g_file_test(blob, G_FILE_TEST_EXISTS) ? blob : named, NULL);
    if (!copy || !pf_download_matches(download, file, copy))
        return FALSE;
    g_autofree char *part = g_strconcat(path, ".part", NULL);
    g_unlink(path);
    if (symlink(copy, path) != 0)
        return FALSE;
    g_unlink(part);
    return TRUE;
}

static gboolean fetch_file(PfDownload *download, const PfHubModel *model, const PfHubFile *file,
                           const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    g_autoptr(GError) cause = NULL;
    if (borrow(download, model, file, path) || request(download, model, file, NULL, path, &cause))
        return TRUE;
    gboolean local = g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NO_SPACE) ||
                     g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_READ_ONLY);
    return local ? fail_keeping(folder, cause->message, error)
                 : explain(download, model, file->name, cause, error);
}

gboolean pf_store_fetch(PfDownload *download, const PfHubModel *model, const char *folder,
                        GError **error)
{
    if (missing_bytes(model, folder) == 0)
        return TRUE;
    int lock = lock_folder(folder, download, error);
    if (lock < 0)
        return FALSE;

    download->done = 0;
    download->total = missing_bytes(model, folder);
    gboolean ok = TRUE;
    for (const PfHubFile *file = model->files; ok && file < model->files + model->n_files; file++) {
        if (is_present(file, folder))
            continue;
        ok = fetch_file(download, model, file, folder, error);
        download->done += file->size;
    }
    g_close(lock, NULL);
    return ok;
}
