/* A part, as the rest of the program sees a build. */
#include "engine/build/part.h"

static PfBuild *build_of(const PfPart *part)
{
    return (PfBuild *)part;
}

PfPart *pf_part_build(PfPlan *plan, const PfPartOptions *options, GError **error)
{
    PfPartOptions given = options ? *options : (PfPartOptions){0};
    PfBuildOptions passed = {build_of(given.previous), given.cancellable, given.progress,
                             given.user_data};
    return (PfPart *)pf_build_new(plan, &passed, error);
}

PfPart *pf_part_ref(PfPart *part)
{
    return (PfPart *)pf_build_ref(build_of(part));
}

void pf_part_unref(PfPart *part)
{
    pf_build_unref(build_of(part));
}

PfPlan *pf_part_plan(const PfPart *part)
{
    return pf_build_plan(build_of(part));
}

const PfShape *pf_part_solid(const PfPart *part)
{
    return pf_build_solid(build_of(part));
}

const PfShape *pf_part_solid_after(const PfPart *part, guint step)
{
    return pf_build_solid_after(build_of(part), step);
}

gboolean pf_part_has_count(const PfPart *part, guint count)
{
    return pf_build_has_count(build_of(part), count);
}

const char *const *pf_part_doubts(const PfPart *part)
{
    return pf_build_doubts(build_of(part));
}

gboolean pf_part_measure(const PfPart *part, PfMeasures *measures, GError **error)
{
    return pf_build_measure(build_of(part), measures, error);
}

PfMesh *pf_part_mesh(const PfPart *part, GError **error)
{
    return pf_build_mesh(build_of(part), error);
}
