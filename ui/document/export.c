/* Exports off the main thread. The kernel cannot be interrupted while it writes, so it writes to a
 * scratch folder, and the file is put in place only if it is still wanted. */
#include "ui/document/export.h"

#include "engine/io/export.h"

#include <glib/gstdio.h>

typedef struct {
    PfPart *part;
    char *path;
} Input;

static void input_free(gpointer data)
{
    g_autofree Input *input = data;
    pf_part_unref(input->part);
    g_free(input->path);
}

static gboolean copy_atomically(const char *from, const char *to, GError **error)
{
    g_autofree char *contents = NULL;
    gsize length = 0;
    return g_file_get_contents(from, &contents, &length, error) &&
           g_file_set_contents(to, contents, (gssize)length, error);
}

static gpointer run(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    g_autofree char *folder = g_dir_make_tmp("planform-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *name = g_path_get_basename(input->path);
    g_autofree char *scratch = g_build_filename(folder, name, NULL);
    gboolean written = pf_export(input->part, scratch, NULL, NULL, error) &&
                       !g_cancellable_set_error_if_cancelled(pf_job_cancellable(job), error) &&
                       copy_atomically(scratch, input->path, error);
    g_remove(scratch);
    g_rmdir(folder);
    return written ? g_strdup(input->path) : NULL;
}

PfJob *pf_export_start(PfPart *part, const char *path, const PfJobListener *listener,
                       gpointer owner)
{
    static const PfWork work = {"Exporting", run, input_free, g_free};
    Input *input = g_new(Input, 1);
    *input = (Input){pf_part_ref(part), g_strdup(path)};
    return pf_job_start(&work, input, listener, owner);
}
