/* Reconstructs off the main thread. The network is quick to load, so it is not kept. */
#include "ui/document/reconstruction.h"

#include "engine/picture/reconstruct.h"

typedef struct {
    GStrv paths;
    double size;
} Input;

static void input_free(gpointer data)
{
    g_autofree Input *input = data;
    g_strfreev(input->paths);
}

static PfPictured *pictured_new(const PfReader *reader)
{
    PfPictured *pictured = g_new0(PfPictured, 1);
    pictured->device = g_strjoin(". ", pf_reader_device(reader), pf_reader_notice(reader), NULL);
    return pictured;
}

static void pictured_free(gpointer data)
{
    g_autofree PfPictured *pictured = data;
    g_free(pictured->device);
    g_clear_pointer(&pictured->preview, pf_preview_unref);
    g_clear_pointer(&pictured->fit, pf_picture_fit_unref);
}

static gpointer run(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    GCancellable *cancellable = pf_job_cancellable(job);
    g_autoptr(PfReader) reader = pf_reader_new(NULL, pf_job_report, job, cancellable, error);
    if (!reader)
        return NULL;
    pf_job_publish(job, pictured_new(reader));
    PfReconstructOptions options = {
        .size = input->size,
        .cancellable = cancellable,
        .progress = pf_job_report,
        .user_data = job,
    };
    g_autoptr(PfReconstruction) result =
        pf_reconstruct(reader, (const char *const *)input->paths, &options, error);
    PfPreview *preview = result ? pf_preview_new(result->part, cancellable, error) : NULL;
    if (!preview)
        return NULL;
    PfPictured *pictured = pictured_new(reader);
    pictured->preview = preview;
    pictured->fit = pf_picture_fit_new(result->fit, g_steal_pointer(&result->overlay),
                                       (int)g_strv_length(input->paths));
    return pictured;
}

PfJob *pf_reconstruction_start(const char *const *paths, double size, const PfJobListener *listener,
                               gpointer owner)
{
    static const PfWork work = {"Loading the picture model", run, input_free, pictured_free};
    Input *input = g_new(Input, 1);
    *input = (Input){g_strdupv((char **)paths), size};
    return pf_job_start(&work, input, listener, owner);
}
