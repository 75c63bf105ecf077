/* Finds dimensions and names off the main thread. */
#include "ui/document/inquiry.h"

typedef struct {
    PfPreview *preview;
    char *parameter;
    const PfElement *element;
} Input;

static void input_free(gpointer data)
{
    g_autofree Input *input = data;
    pf_preview_unref(input->preview);
    g_free(input->parameter);
}

static gpointer find_dimension(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    PfDimension dimension;
    return pf_part_dimension(input->preview->part, input->parameter, pf_job_cancellable(job),
                             &dimension, error)
               ? g_memdup2(&dimension, sizeof dimension)
               : NULL;
}

PfJob *pf_inquiry_dimension(PfPreview *preview, const char *parameter,
                            const PfJobListener *listener, gpointer owner)
{
    static const PfWork work = {"Measuring", find_dimension, input_free, g_free};
    Input input = {pf_preview_ref(preview), g_strdup(parameter)};
    return pf_job_start(&work, g_memdup2(&input, sizeof input), listener, owner);
}

static gpointer find_name(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    PfNaming *naming =
        pf_part_name_element(input->preview->part, input->element, pf_job_cancellable(job), error);
    return naming ? g_memdup2(&naming, sizeof(gpointer)) : NULL;
}

static void name_free(gpointer data)
{
    g_autofree PfNaming **naming = data;
    pf_naming_free(*naming);
}

PfJob *pf_inquiry_name(PfPreview *preview, const PfElement *element, const PfJobListener *listener,
                       gpointer owner)
{
    static const PfWork work = {"Naming", find_name, input_free, name_free};
    Input input = {pf_preview_ref(preview), NULL, element};
    return pf_job_start(&work, g_memdup2(&input, sizeof input), listener, owner);
}
