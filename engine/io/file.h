/* Whole files, read within a limit and replaced atomically. */
#pragma once

#include "engine/error.h"

/* Returns the contents with a NUL after them. A file, pipe or device of more than @limit bytes is
 * refused. */
char *pf_file_read(const char *path, gsize limit, gsize *length, GError **error);

/* On failure an existing file is left as it was. */
gboolean pf_file_write(const char *path, const void *data, gsize length, GError **error);

/* Returns the file's lines, which must be UTF-8, without a byte-order mark or line ends. */
GStrv pf_file_read_lines(const char *path, gsize limit, GError **error);

/* Returns the path of the file called @name that must be beside the running program. */
char *pf_program_find(const char *name, GError **error);

/* Returns the path of what the checkout has as resources/@name, such as "model/reference.txt",
 * whether the program is installed or in a build tree. Whoever opens it reports if it is missing.
 */
char *pf_resource_path(const char *name);

/* Whether both paths lead to one file that exists. */
gboolean pf_file_is_same(const char *a, const char *b);

/* Whether each of the NULL-terminated @paths has the name of an image, of any format. */
gboolean pf_files_are_pictures(const char *const *paths);
