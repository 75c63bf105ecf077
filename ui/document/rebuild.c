/* Builds and meshes a plan off the main thread. */
#include "ui/document/rebuild.h"

typedef struct {
    PfPlan *plan;
    PfPart *previous;
} Input;

static void input_free(gpointer data)
{
    g_autofree Input *input = data;
    pf_plan_unref(input->plan);
    g_clear_pointer(&input->previous, pf_part_unref);
}

static gpointer run(PfJob *job, gpointer data, GError **error)
{
    const Input *input = data;
    PfPartOptions options = {
        .previous = input->previous,
        .cancellable = pf_job_cancellable(job),
        .progress = pf_job_report,
        .user_data = job,
    };
    g_autoptr(PfPart) part = pf_part_build(input->plan, &options, error);
    if (!part)
        return NULL;
    pf_job_report("Preparing the view", -1, job);
    return pf_preview_new(part, options.cancellable, error);
}

PfJob *pf_rebuild_start(PfPlan *plan, PfPreview *previous, const PfJobListener *listener,
                        gpointer owner)
{
    static const PfWork work = {"Building", run, input_free, (GDestroyNotify)pf_preview_unref};
    Input *input = g_new(Input, 1);
    *input = (Input){pf_plan_ref(plan), previous ? pf_part_ref(previous->part) : NULL};
    return pf_job_start(&work, input, listener, owner);
}
