/* Replacing files so that a kill, a full disk or a second writer leaves each one old or new. */
#pragma once

#include "engine/error.h"

typedef struct {
    const char *path;
    const void *data;
    gsize length;
} PfNewFile;

/* No file is replaced until all are written in full. Unless @hurried, its successor is on the disk
 * by then. A file keeps its permissions, and through a symbolic link it is the file linked to that
 * changes.
 */
gboolean pf_files_replace(const PfNewFile *files, guint n_files, gboolean hurried, GError **error);

/* Fails, before any work is done, where it is plain that pf_files_replace() would. */
gboolean pf_file_check_writable(const char *path, GError **error);

/* Sets @error to why @path cannot be written, by the errno @cause, and what to do. Is FALSE. */
gboolean pf_file_fail_writing(const char *path, int cause, GError **error);

/* Writes all of @data to @fd, or is FALSE with errno set. */
gboolean pf_write_all(int fd, const void *data, gsize length);
