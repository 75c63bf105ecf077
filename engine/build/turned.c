/* Holes, cones, spheres and tori: profiles that are turned about a sketch's normal.
 *
 * A profile's x is the radius, and its y the distance along the step's direction. */
#include "engine/build/run.h"
#include "engine/sketch/shapes.h"

/* Takes the placing clauses, and turns @profile at each place on @sheet. */
static gboolean turn_on(PfRun *run, const PfSheet *sheet, const PfOutline *profile,
                        PfArguments clauses, GError **error)
{
    const PfFrame in_place = pf_frame_at((PfVec){0});
    double diameter = 2 * pf_outline_bounds(profile, &in_place).max.x;
    g_autoptr(PfOutline) footprint = pf_outline_new();
    pf_outline_ellipse(footprint, diameter, diameter);
    pf_arguments_mode(&clauses);
    g_autoptr(GArray) copies = pf_outline_place(footprint, sheet->edges, &clauses, error);
    if (!copies)
        return FALSE;
    g_array_append_val(run->stage->copies, copies->len);
    for (guint i = 0; i < copies->len; i++) {
        PfVec centre = pf_frame_point(&sheet->frame, g_array_index(copies, PfFrame, i).origin);
        PfFrame plane = {centre, sheet->frame.x, run->forward, sheet->frame.y};
        g_autoptr(PfShape) face = pf_shape_face(&plane, &in_place, profile->curves, NULL, error);
        if (!face || !pf_shapes_add(run->stage->feature.tools,
                                    pf_shape_revolve(face, centre, run->forward, 360, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean turn(PfRun *run, const PfOutline *profile, const PfArguments *clauses,
                     GError **error)
{
    for (guint i = 0; i < run->sheets->len; i++)
        if (!turn_on(run, pf_run_sheet(run, i), profile, *clauses, error))
            return FALSE;
    return pf_run_apply(run, run->stage->feature.tools, error);
}

static gboolean take_depth(PfRun *run, PfArguments *arguments, double *depth, GError **error)
{
    PfBox bounds;
    if (!pf_run_part_bounds(run, &bounds, error))
        return FALSE;
    run->stage->feature.open_ended = pf_arguments_label(arguments, "through");
    /* From a face of the part, nothing is further away than this. */
    double across = pf_box_diagonal(bounds);
    double standoff = pf_box_near(bounds, run->forward) -
                      pf_vec_dot(pf_run_sheet(run, 0)->frame.origin, run->forward);
    *depth =
        run->stage->feature.open_ended ? across + fmax(standoff, 0) : pf_arguments_value(arguments);
    return TRUE;
}

gboolean pf_run_hole(PfRun *run, PfArguments *arguments, GError **error)
{
    double radius = pf_arguments_value(arguments) / 2, depth;
    if (!take_depth(run, arguments, &depth, error))
        return FALSE;
    g_autoptr(PfOutline) profile = pf_outline_new();
    int sunk = pf_arguments_choice(arguments, (const char *[]){"counterbore", "countersink", NULL});
    if (sunk >= 0) {
        double mouth = pf_arguments_value(arguments) / 2, size = pf_arguments_value(arguments);
        if (sunk && (size <= 0 || size >= 180))
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "a countersink's angle must be between 0 and 180 deg");
        double seat = sunk ? (mouth - radius) / tan(size * G_PI / 360) : size;
        if (mouth <= radius || seat >= depth)
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "the recess must be wider than the hole, and not as deep");
        pf_outline_line(profile, (PfVec){mouth});
        if (!sunk)
            pf_outline_line(profile, (PfVec){mouth, seat});
        pf_outline_line(profile, (PfVec){radius, seat});
    } else {
        pf_outline_line(profile, (PfVec){radius});
    }
    pf_outline_line(profile, (PfVec){radius, depth});
    pf_outline_line(profile, (PfVec){0, depth});
    pf_outline_close(profile);
    return turn(run, profile, arguments, error);
}

gboolean pf_run_cone(PfRun *run, PfArguments *arguments, GError **error)
{
    double factor = pf_arguments_to_radius(arguments);
    double base = factor * pf_arguments_value(arguments),
           tip = factor * pf_arguments_value(arguments);
    double height = pf_arguments_value(arguments);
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
