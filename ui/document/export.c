/* Exports off the main thread. */
#include "ui/document/export.h"

typedef struct {
    PfPart *part;
    char *path, *face;
    PfExportOptions options;
} Input;

static void input_free(gpointer data)
{
    g_autofree Input *input = data;
    pf_part_unref(input->part);
    g_free(input->path);
    g_free(input->face);
}

static void exported_free(gpointer data)
{
    g_autofree PfExported *exported = data;
    g_free(exported->path);
    g_strfreev(exported->doubts);
}

static gpointer run(PfJob *job, gpointer data, GError **error)
{
    Input *input = data;
    input->options.face = input->face;
    input->options.cancellable = pf_job_cancellable(job);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    if (!pf_export(input->part, input->path, &input->options, doubts, error))
        return NULL;
    PfExported *exported = g_new(PfExported, 1);
    *exported = (PfExported){g_strdup(input->path), g_strdupv((GStrv)doubts->pdata)};
    return exported;
}

PfJob *pf_export_start(PfPart *part, const char *path, const PfExportOptions *options,
                       const PfJobListener *listener, gpointer owner)
{
    static const PfWork work = {"Exporting", run, input_free, exported_free};
    Input *input = g_new(Input, 1);
    *input = (Input){pf_part_ref(part), g_strdup(path), g_strdup(options->face), *options};
    return pf_job_start(&work, input, listener, owner);
}
