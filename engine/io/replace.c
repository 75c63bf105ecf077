/* A file is drafted in its folder with no name, so that a kill leaves nothing, and then renamed. */
#define _GNU_SOURCE
#include "engine/io/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    char *target;
    char *spare; /* the name that the draft has, or will have, just before the target's */
    gboolean named;
    int fd;
} Draft;

static gboolean refuse(const char *path, int cause, const char *why, const char *advice,
                       GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "cannot write “%s”: %s. %s.",
                shown, why, advice);
    return FALSE;
}

gboolean pf_file_fail_writing(const char *path, int cause, GError **error)
{
    switch (cause) {
    case ENOSPC:
    case EDQUOT:
        return refuse(path, cause, "the disk is full", "Free some space, or choose another disk",
                      error);
    case EACCES:
    case EROFS:
        return refuse(path, cause, "its folder is read-only", "Choose another folder", error);
    case ENOENT:
        return refuse(path, cause, "its folder is missing", "Make it, or choose another", error);
    default:
        return refuse(path, cause, g_strerror(cause), "Choose another name or folder", error);
    }
}

static char *resolve(const char *path)
{
    char *target = realpath(path, NULL);
    return target ? target : g_strdup(path);
}

gboolean pf_file_check_writable(const char *path, GError **error)
{
    GStatBuf old;
    gboolean exists = g_stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return refuse(path, EISDIR, S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a file",
                      "Choose another name", error);
    g_autofree char *target = resolve(path);
    g_autofree char *folder = g_path_get_dirname(target);
    if (g_access(folder, W_OK) != 0)
        return pf_file_fail_writing(path, errno, error);
    return !exists || g_access(target, W_OK) == 0 ||
           refuse(path, errno, "it is read-only", "Allow writing to it, or choose another name",
                  error);
}

gboolean pf_write_all(int fd, const void *data, gsize length)
{
    for (gsize done = 0; done < length;) {
        gssize n = write(fd, (const char *)data + done, length - done);
        if (n < 0 && errno != EINTR)
            return FALSE;
        done += MAX(n, 0);
    }
    return TRUE;
}

/* This and the next two are FALSE with errno set. */
static gboolean draft_write(Draft *draft, const PfNewFile *file, gboolean hurried)
{
    draft->target = resolve(file->path);
    g_autofree char *folder = g_path_get_dirname(draft->target);
    g_autofree char *random = g_uuid_string_random();
    draft->spare = g_strconcat(folder, "/.planform-", random, NULL);
    draft->fd = g_open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (draft->fd < 0) {
        /* FAT and NFS have no files without names. */
        draft->fd = g_open(draft->spare, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        draft->named = draft->fd >= 0;
    }
    if (draft->fd < 0)
        return FALSE;
    GStatBuf old;
    gboolean replaces = g_stat(draft->target, &old) == 0;
    if (replaces)
        fchmod(draft->fd, old.st_mode & 0777);
    return pf_write_all(draft->fd, file->data, file->length) &&
           (hurried || !replaces || fsync(draft->fd) == 0 || errno == EINVAL);
}

static gboolean draft_name(Draft *draft)
{
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", draft->fd);
    draft->named =
        draft->named || linkat(AT_FDCWD, handle, AT_FDCWD, draft->spare, AT_SYMLINK_FOLLOW) == 0;
    /* A network disk may report only now that it is full. */
    return draft->named && close(g_steal_fd(&draft->fd)) == 0;
}

static gboolean draft_commit(Draft *draft)
{
    draft->named = g_rename(draft->spare, draft->target) != 0;
    return !draft->named;
}

static void draft_clear(gpointer data)
{
    Draft *draft = data;
    if (draft->fd >= 0)
        close(draft->fd);
    if (draft->named)
        g_unlink(draft->spare);
    g_free(draft->target);
    g_free(draft->spare);
}

gboolean pf_files_replace(const PfNewFile *files, guint n_files, gboolean hurried, GError **error)
{
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(Draft));
    g_array_set_clear_func(drafts, draft_clear);
    for (guint i = 0; i < n_files; i++) {
        if (!pf_file_check_writable(files[i].path, error))
            return FALSE;
        g_array_append_vals(drafts, &(Draft){.fd = -1}, 1);
        if (!draft_write(&g_array_index(drafts, Draft, i), &files[i], hurried))
            return pf_file_fail_writing(files[i].path, errno, error);
    }
    for (guint i = 0; i < n_files; i++)
        if (!draft_name(&g_array_index(drafts, Draft, i)))
            return pf_file_fail_writing(files[i].path, errno, error);
    for (guint i = 0; i < n_files; i++)
        if (!draft_commit(&g_array_index(drafts, Draft, i)))
            return pf_file_fail_writing(files[i].path, errno, error);
    return TRUE;
}
