/* Builds and meshes a plan off the main thread. */
#include "ui/document/rebuild.h"

static gpointer run(PfJob *job, gpointer plan, GError **error)
{
    PfPartOptions options = {
        .cancellable = pf_job_cancellable(job),
        .progress = pf_job_report,
        .user_data = job,
        .measured = TRUE,
    };
    g_autoptr(PfPart) part = pf_part_build(plan, &options, error);
    if (!part)
        return NULL;
    pf_job_report("Preparing the view", -1, job);
    return pf_preview_new(part, options.cancellable, error);
}

PfJob *pf_rebuild_start(PfPlan *plan, const PfJobListener *listener, gpointer owner)
{
    static const PfWork work = {"Building", run, (GDestroyNotify)pf_plan_unref,
                                (GDestroyNotify)pf_preview_unref};
    return pf_job_start(&work, pf_plan_ref(plan), listener, owner);
}
