/* Each window has a folder, which it keeps locked, with a key file of its parts in it. */
#include "ui/document/recovery.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DELAY 500 /* ms from a change to its copy */
#define COPY "parts.ini"

typedef struct {
    char *path;
    int lock;
} Folder;

struct PfRecovery {
    PfDocument *document;
    Folder own, found;
    char *written;
    guint timer;
    GThreadPool *writer; /* of one thread, so that copies land in order */
};

static char *root_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "planform", "recovery", NULL);
}

/* Takes @path. The lock goes when the process does, however that ends. */
static Folder lock_folder(char *path)
{
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return (Folder){path, lock};
    if (lock >= 0)
        g_close(lock, NULL);
    g_free(path);
    return (Folder){0};
}

static void release_folder(Folder *folder, gboolean delete)
{
    if (!folder->path)
        return;
    g_autofree char *copy = g_build_filename(folder->path, COPY, NULL);
    if (delete) {
        g_remove(copy);
        g_rmdir(folder->path);
    }
    g_close(folder->lock, NULL);
    g_clear_pointer(&folder->path, g_free);
}

static void write_copy(gpointer data, gpointer user_data)
{
    g_autofree char *text = data;
    Folder *own = &((PfRecovery *)user_data)->own;
    g_autofree char *root = root_path();
    if (!own->path && g_mkdir_with_parents(root, 0700) == 0) {
        char *path = g_build_filename(root, "XXXXXX", NULL);
        g_mkdtemp(path);
        *own = lock_folder(path);
    }
    g_autofree char *copy = own->path ? g_build_filename(own->path, COPY, NULL) : NULL;
    g_autoptr(GError) error = NULL;
    if (!copy || !g_file_set_contents(copy, text, -1, &error))
        g_warning("Unsaved work cannot be kept in %s: %s", root,
                  error ? error->message : "no folder");
}

static void add_part(GKeyFile *file, guint number, const PfUnsaved *part)
{
    g_autofree char *group = g_strdup_printf("Part %u", number);
    g_autofree char *uri = part->path ? g_filename_to_uri(part->path, NULL, NULL) : NULL;
    g_key_file_set_string(file, group, "text", part->text);
    if (uri)
        g_key_file_set_string(file, group, "file", uri);
    if (part->saved_text)
        g_key_file_set_string(file, group, "saved", part->saved_text);
}

static gboolean keep_copy(gpointer data)
{
    PfRecovery *recovery = data;
    g_autoptr(GArray) parts = pf_document_unsaved(recovery->document);
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (guint i = 0; i < parts->len; i++)
        add_part(file, i + 1, &g_array_index(parts, PfUnsaved, i));
    g_autofree char *before = recovery->written;
    recovery->written = g_key_file_to_data(file, NULL, NULL);
    if (!g_str_equal(recovery->written, before ? before : ""))
        g_thread_pool_push(recovery->writer, g_strdup(recovery->written), NULL);
    recovery->timer = 0;
    return G_SOURCE_REMOVE;
}

static void on_changed(PfRecovery *recovery)
{
    if (!recovery->timer)
        recovery->timer = g_timeout_add(DELAY, keep_copy, recovery);
}

PfRecovery *pf_recovery_new(PfDocument *document)
{
    PfRecovery *recovery = g_new0(PfRecovery, 1);
    recovery->document = document;
    recovery->writer = g_thread_pool_new(write_copy, recovery, 1, FALSE, NULL);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), recovery);
    return recovery;
}

void pf_recovery_free(PfRecovery *recovery)
{
    g_signal_handlers_disconnect_by_data(recovery->document, recovery);
    g_clear_handle_id(&recovery->timer, g_source_remove);
    g_thread_pool_free(recovery->writer, FALSE, TRUE);
    release_folder(&recovery->own, TRUE);
    release_folder(&recovery->found, FALSE);
    g_free(recovery->written);
    g_free(recovery);
}

/* An unreadable copy has no parts. */
static GKeyFile *read_copy(const Folder *folder)
{
    g_autofree char *path = g_build_filename(folder->path, COPY, NULL);
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    return file;
}

static char *read_path(GKeyFile *file, const char *group)
{
    g_autofree char *uri = g_key_file_get_string(file, group, "file", NULL);
    return uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}

static char *name_parts(const Folder *folder)
{
    g_autoptr(GKeyFile) file = read_copy(folder);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        g_autofree char *path = read_path(file, *group);
        g_free(*group);
        *group = path ? g_filename_display_basename(path) : g_strdup("a new part");
    }
    return *groups ? g_strjoinv(", ", groups) : NULL;
}

char *pf_recovery_find(PfRecovery *recovery)
{
    g_autofree char *root = root_path();
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
    release_folder(&recovery->found, FALSE);
    for (const char *name; folders && (name = g_dir_read_name(folders));) {
        recovery->found = lock_folder(g_build_filename(root, name, NULL));
        char *names = recovery->found.path ? name_parts(&recovery->found) : NULL;
        if (names)
            return names;
        pf_recovery_discard(recovery);
    }
    return NULL;
}

gboolean pf_recovery_restore(PfRecovery *recovery, GError **error)
{
    g_autoptr(GKeyFile) file = read_copy(&recovery->found);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        g_autofree char *text = g_key_file_get_string(file, *group, "text", error);
        g_autofree char *saved = g_key_file_get_string(file, *group, "saved", NULL);
        g_autofree char *path = read_path(file, *group);
        if (!text ||
            !pf_document_recover(recovery->document, &(PfUnsaved){text, path, saved}, error))
            return FALSE;
    }
    /* It becomes this window's own copy, so the work is on the disk throughout. */
    g_thread_pool_free(recovery->writer, FALSE, TRUE);
    release_folder(&recovery->own, TRUE);
    recovery->own = recovery->found;
    recovery->found = (Folder){0};
    g_free(recovery->written);
    recovery->written = g_key_file_to_data(file, NULL, NULL);
    recovery->writer = g_thread_pool_new(write_copy, recovery, 1, FALSE, NULL);
    return TRUE;
}

void pf_recovery_discard(PfRecovery *recovery)
{
    release_folder(&recovery->found, TRUE);
}
