/* Whole files, read within a limit and replaced atomically. */
#include "engine/io/file.h"

#include "engine/io/replace.h"

#include <glib/gstdio.h>

char *pf_file_read(const char *path, gsize limit, gsize *length, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (gsize)status.st_size > limit) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the file is larger than the limit of %zu MB",
                    limit >> 20);
        return NULL;
    }
    char *contents = NULL;
    g_file_get_contents(path, &contents, length, error);
    return contents;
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
    return g_regex_split_simple("\r\n?|\n", text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0),
                                G_REGEX_RAW, 0);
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
