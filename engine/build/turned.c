/* Cones, spheres, capsules and tori: profiles that are turned about a sketch's normal. */
#include "engine/build/turned.h"

#include "engine/sketch/shapes.h"

GArray *pf_turned_place(PfRun *run, const PfSheet *sheet, double radius, PfArguments clauses,
                        GError **error)
{
    g_autoptr(PfOutline) footprint = pf_outline_new();
    pf_outline_ellipse(footprint, 2 * radius, 2 * radius);
    PfGuide guide = pf_sheet_guide(run, sheet, sheet->edges);
    GArray *copies = pf_outline_place(footprint, &guide, &clauses, error);
    if (copies)
        g_array_append_val(run->stage->copies, copies->len);
    return copies;
}

PfShape *pf_turned_make(const PfSheet *sheet, const PfOutline *profile, PfVec place, GError **error)
{
    PfVec centre = pf_frame_point(&sheet->frame, place);
    PfFrame plane = {centre, sheet->frame.x, sheet->forward, sheet->frame.y};
    g_autoptr(PfShape) face = pf_shape_face(&plane, &PF_NO_TURN, profile->curves, NULL, error);
    return face ? pf_shape_revolve(face, centre, sheet->forward, 360, error) : NULL;
}

gboolean pf_turned_add(PfRun *run, const PfSheet *sheet, const PfOutline *profile, PfVec place,
                       GError **error)
{
    return pf_feature_add(&run->stage->feature, pf_turned_make(sheet, profile, place, error),
                          &sheet->turn);
}

/* Takes the mode and the placing clauses. */
static gboolean turn(PfRun *run, const PfOutline *profile, PfArguments *clauses, GError **error)
{
    double radius = pf_outline_bounds(profile, &PF_NO_TURN).max.x;
    pf_arguments_mode(clauses);
    for (guint i = 0; i < run->sheets->len; i++) {
        const PfSheet *sheet = pf_run_sheet(run, i);
        g_autoptr(GArray) copies = pf_turned_place(run, sheet, radius, *clauses, error);
        if (!copies)
            return FALSE;
        for (guint j = 0; j < copies->len; j++)
            if (!pf_turned_add(run, sheet, profile, g_array_index(copies, PfFrame, j).origin,
                               error))
                return FALSE;
    }
    return pf_run_apply(run, run->stage->feature.tools, error);
}

gboolean pf_cone_height(double widening, double angle, double *height, GError **error)
{
    *height = fabs(widening) / tan(angle * G_PI / 360);
    return (angle > 0 && angle < 180) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the included angle must be between 0 and 180 deg");
}

gboolean pf_run_cone(PfRun *run, PfArguments *arguments, GError **error)
{
    double factor = pf_arguments_to_radius(arguments);
    double base = factor * pf_arguments_value(arguments),
           tip = factor * pf_arguments_value(arguments);
    gboolean by_angle = pf_arguments_at(arguments, PF_SLOT_ANGLE);
    double height = pf_arguments_value(arguments);
    if (by_angle && !pf_cone_height(base - tip, height, &height, error))
        return FALSE;
    if (height < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a cone by its angle needs ends of two sizes");
    if (base < 0 || tip < 0 || base + tip < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a cone's ends cannot be negative, or both zero");
    g_autoptr(PfOutline) profile = pf_outline_new();
    pf_outline_polygon(profile, (PfVec[]){{0, 0}, {base, 0}, {tip, height}, {0, height}}, 4);
    return turn(run, profile, arguments, error);
}

static gboolean turn_ball(PfRun *run, PfArguments *arguments, double lowest_angle, GError **error)
{
    double radius = pf_arguments_to_radius(arguments);
    radius *= pf_arguments_value(arguments);
    g_autoptr(PfOutline) profile = pf_outline_new();
    pf_outline_start(profile, pf_vec_polar(radius, 90));
    pf_outline_turn(profile, (PfVec){0}, radius, 90, lowest_angle);
    pf_outline_line(profile, (PfVec){0, profile->pen.y});
    pf_outline_close(profile);
    return turn(run, profile, arguments, error);
}

gboolean pf_run_sphere(PfRun *run, PfArguments *arguments, GError **error)
{
    return turn_ball(run, arguments, -90, error);
}

gboolean pf_run_dome(PfRun *run, PfArguments *arguments, GError **error)
{
    return turn_ball(run, arguments, 0, error);
}

gboolean pf_run_capsule(PfRun *run, PfArguments *arguments, GError **error)
{
    double radius = pf_arguments_to_radius(arguments);
    radius *= pf_arguments_value(arguments);
    double caps = pf_arguments_label(arguments, "straight") ? 0 : 2 * radius;
    double half = (pf_arguments_value(arguments) - caps) / 2;
    if (half < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a capsule must be longer than it is wide");
    g_autoptr(PfOutline) profile = pf_outline_new();
    pf_outline_start(profile, (PfVec){0, half + radius});
    pf_outline_turn(profile, (PfVec){0, half}, radius, 90, 0);
    pf_outline_line(profile, (PfVec){radius, -half});
    pf_outline_turn(profile, (PfVec){0, -half}, radius, 0, -90);
    pf_outline_close(profile);
    return turn(run, profile, arguments, error);
}

gboolean pf_run_torus(PfRun *run, PfArguments *arguments, GError **error)
{
    double factor = pf_arguments_to_radius(arguments);
    int side = pf_arguments_label(arguments, "inside")    ? 1
               : pf_arguments_label(arguments, "outside") ? -1
                                                          : 0;
    double ring = factor * pf_arguments_value(arguments),
           tube = factor * pf_arguments_value(arguments);
    PfFrame centre = pf_frame_at((PfVec){ring + side * tube});
    if (centre.origin.x < tube + PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the tube is too thick to leave a hole in the ring");
    g_autoptr(PfOutline) profile = pf_outline_new();
    pf_outline_ellipse(profile, 2 * tube, 2 * tube);
    pf_outline_transform(profile, &centre);
    return turn(run, profile, arguments, error);
}
