/* Lofts, and the sections that they run between. */
#include "engine/build/run.h"

gboolean pf_run_section(PfRun *run, PfArguments *arguments, GError **error)
{
    double distance = pf_arguments_value(arguments);
    for (guint i = 0; i < run->sheets->len; i++) {
        PfSheet *sheet = pf_run_sheet(run, i);
        g_ptr_array_add(sheet->sections, g_steal_pointer(&sheet->region));
        sheet->frame.origin = pf_vec_along(sheet->frame.origin, sheet->forward, distance);
    }
    return TRUE;
}

gboolean pf_run_point(PfRun *run, PfArguments *arguments, GError **error)
{
    run->apex = TRUE;
    return TRUE;
}

gboolean pf_run_loft(PfRun *run, PfArguments *arguments, GError **error)
{
    PfFeature *feature = &run->stage->feature;
    for (guint i = 0; i < run->sheets->len; i++) {
        PfSheet *sheet = pf_run_sheet(run, i);
        pf_shapes_add(sheet->sections, g_steal_pointer(&sheet->region));
        if (!pf_feature_add(
                feature,
                pf_shape_loft(sheet->sections, run->apex ? &sheet->frame.origin : NULL, error),
                &sheet->turn))
            return FALSE;
    }
    return pf_run_apply(run, feature->tools, error);
}
