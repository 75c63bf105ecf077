/* Which files a model needs, where they are kept, and who may download them. */
#include "engine/nn/download.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

enum {
    LOCK_POLL_MICROSECONDS = 100 * 1000,
    SILENCE_LIMIT_SECONDS = 120
};

static const PfHubFile backbone_files[] = {
    {"config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"},
    {"tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"},
    {"model.safetensors", 723674912,
     "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"},
};

static const PfHubModel backbone = {
    .repository = "HuggingFaceTB/SmolLM2-360M-Instruct",
    .revision = "a10cc1512eabd3dde888204e902eca88bddb4951",
    .files = backbone_files,
    .n_files = G_N_ELEMENTS(backbone_files),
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

/* Returns a descriptor that holds the lock until it is closed, or -1 with @error set. */
static int lock_folder(const char *folder, const PfDownload *download, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ".lock", NULL);
    int lock = -1;
    if (g_mkdir_with_parents(folder, 0755) == 0)
        lock = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock < 0) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "Cannot keep the model in %s: %s. Set XDG_CACHE_HOME to a folder that you can "
                    "write to, or pass a copy of the model with --model DIR.",
                    folder, g_strerror(errno));
        return -1;
    }
    /* Where the file system has no locks, flock() fails another way and we go on without. */
    for (int n = 0; flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; n++) {
        if (n == 0 && download->progress)
            download->progress("Waiting for another Planform to download the model", -1,
                               download->user_data);
        if (g_cancellable_set_error_if_cancelled(download->cancellable, error)) {
            g_close(lock, NULL);
            return -1;
        }
        g_usleep(LOCK_POLL_MICROSECONDS);
    }
    return lock;
}

static gboolean fetch_file(const PfDownload *download, const PfHubModel *model,
                           const PfHubFile *file, const char *endpoint, const char *folder,
                           GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    g_autofree char *page = g_build_path("/", endpoint, model->repository, NULL);
    const char *revisions[] = {model->revision, "main"};
    g_autoptr(GError) cause = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(revisions); i++) {
        g_autofree char *url = g_build_path("/", page, "resolve", revisions[i], file->name, NULL);
        g_clear_error(&cause);
        if (pf_download_file(download, url, file, path, &cause))
            return TRUE;
        if (!g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
            break;
    }
    if (!g_cancellable_set_error_if_cancelled(download->cancellable, error))
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "Cannot download %s from %s: %s. Try again to resume, set HF_ENDPOINT to a "
                    "mirror, or put the model's files in a folder and pass it with --model DIR.",
                    file->name, page, cause->message);
    return FALSE;
}

gboolean pf_hub_fetch(const PfHubModel *model, const char *endpoint, const char *folder,
                      GCancellable *cancellable, PfProgressFunc progress, gpointer user_data,
                      GError **error)
{
    if (missing_bytes(model, folder) == 0)
        return TRUE;
    PfDownload download = {NULL, cancellable, progress, user_data};
    int lock = lock_folder(folder, &download, error);
    if (lock < 0)
        return FALSE;

    g_autoptr(SoupSession) session = soup_session_new_with_options(
        "user-agent", "planform", "timeout", SILENCE_LIMIT_SECONDS, NULL);
    download.session = session;
    download.total = missing_bytes(model, folder);
    gboolean ok = TRUE;
    for (int i = 0; ok && i < model->n_files; i++) {
        if (is_present(&model->files[i], folder))
            continue;
        ok = fetch_file(&download, model, &model->files[i], endpoint, folder, error);
        download.done += model->files[i].size;
    }
    g_close(lock, NULL);
    return ok;
}

char *pf_hub_fetch_backbone(GCancellable *cancellable, PfProgressFunc progress, gpointer user_data,
                            GError **error)
{
    const char *endpoint = g_getenv("HF_ENDPOINT");
    if (!endpoint || !*endpoint)
        endpoint = "https://huggingface.co";
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "planform", "models",
                                               backbone.repository, backbone.revision, NULL);
    if (!pf_hub_fetch(&backbone, endpoint, folder, cancellable, progress, user_data, error))
        return NULL;
    return g_steal_pointer(&folder);
}
