/* Whole files, read within a limit and replaced atomically. */
#include "engine/io/file.h"

#include "engine/io/replace.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Each takes about 40 bytes, even an empty one. A spreadsheet has half as many. */
#define MAX_LINES 2000000

char *pf_file_read(const char *path, gsize limit, gsize *length, GError **error)
{
    /* A pipe or a device has no size, and may have no end. */
    GStatBuf status;
    gsize size = g_stat(path, &status) == 0 ? status.st_size : 0;
    g_autoptr(GString) text = g_string_sized_new(size > limit ? 0 : size);
    FILE *file = g_fopen(path, "rbe");
    char piece[1 << 16];
    for (gsize n; file && size <= limit && (n = fread(piece, 1, sizeof piece, file));) {
        size = MAX(size, text->len + n);
        g_string_append_len(text, piece, size > limit ? 0 : (gssize)n);
    }
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (cause) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "cannot read “%s”: %s",
                    name, g_strerror(cause));
        return NULL;
    }
    if (size > limit) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the file is larger than the limit of %zu MB",
                    limit >> 20);
        return NULL;
    }
    if (length)
        *length = text->len;
    return g_string_free(g_steal_pointer(&text), FALSE);
}

gboolean pf_file_write(const char *path, const void *data, gsize length, GError **error)
{
    return pf_files_replace(&(PfNewFile){path, data, length}, 1, FALSE, error);
}

GStrv pf_file_read_lines(const char *path, gsize limit, GError **error)
{
    gsize length;
    g_autofree char *text = pf_file_read(path, limit, &length, error);
    if (!text)
        return NULL;
    if (!g_utf8_validate_len(text, length, NULL)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_FILE, "the file must be saved as UTF-8 text");
        return NULL;
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const char *at = text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0); *at;) {
        if (lines->len == MAX_LINES) {
            g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                        "the file has more than the limit of %d lines", MAX_LINES);
            return NULL;
        }
        const char *end = at + strcspn(at, "\r\n");
        g_ptr_array_add(lines, g_strndup(at, end - at));
        at = end + (*end == '\r');
        at += *at == '\n';
    }
    return (GStrv)g_ptr_array_free(g_steal_pointer(&lines), FALSE);
}

static char *program_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : "/proc/self/exe");
}

char *pf_resource_path(const char *name)
{
    g_autofree char *folder = program_folder();
    return g_build_filename(folder, "resources", name, NULL);
}

char *pf_program_find(const char *name, GError **error)
{
    g_autofree char *folder = program_folder();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                "%s is missing from %s; it is built with planform, and must be kept beside it",
                name, folder);
    return NULL;
}

gboolean pf_file_is_same(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

gboolean pf_files_are_pictures(const char *const *paths)
{
    for (; *paths; paths++) {
        g_autofree char *type = g_content_type_guess(*paths, NULL, 0, NULL);
        if (!g_str_has_prefix(type, "image/"))
            return FALSE;
    }
    return TRUE;
}
