/* Revolving a sketch about one of its axes. */
#include "engine/build/run.h"

gboolean pf_run_revolve(PfRun *run, PfArguments *arguments, GError **error)
{
    PfFeature *feature = &run->stage->feature;
    int axis = pf_arguments_axis(arguments);
    double angle = pf_arguments_at(arguments, PF_SLOT_ANGLE) ? pf_arguments_value(arguments) : 360;
    if (angle == 0 || fabs(angle) > 360)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the angle must be more than 0 and at most 360 deg");
    for (guint i = 0; i < run->sheets->len; i++) {
        const PfSheet *sheet = pf_run_sheet(run, i);
        PfBox box;
        if (!pf_sheet_bounds(sheet, sheet->region, &box, error))
            return FALSE;
        PfVec across = pf_vec_axis(!axis), along = axis ? sheet->frame.y : sheet->frame.x;
        if (pf_box_near(box, across) < -PF_TOLERANCE && pf_box_far(box, across) > PF_TOLERANCE)
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "the sketch crosses the axis; it must lie on one side");
        if (!i)
            pf_run_set_direction(run, along);
        if (!pf_feature_add(
                feature, pf_shape_revolve(sheet->region, sheet->frame.origin, along, angle, error),
                &sheet->turn))
            return FALSE;
    }
    return pf_run_apply(run, feature->tools, error);
}
