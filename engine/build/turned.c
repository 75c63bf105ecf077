/* Holes, cones, spheres and tori: profiles that are turned about a sketch's normal.
 *
 * A profile's x is the radius, and its y the distance along the step's direction. */
#include "engine/build/run.h"
#include "engine/sketch/shapes.h"

/* Returns a hole's profile, whose first line is its mouth, with that moved back by @distance. */
static GArray *reach_back(const PfOutline *profile, double distance)
{
    if (!distance)
        return g_array_ref(profile->curves);
    const PfCurve *lines = (const PfCurve *)profile->curves->data;
    g_autoptr(PfOutline) longer = pf_outline_new();
    pf_outline_start(longer, (PfVec){0, -distance});
    pf_outline_line(longer, (PfVec){lines[0].c.x, -distance});
    for (guint i = lines[1].c.x == lines[0].c.x; i + 1 < profile->curves->len; i++)
        pf_outline_line(longer, lines[i].c);
    pf_outline_close(longer);
    return g_array_ref(longer->curves);
}

/* Takes the placing clauses, and turns @profile at each place on @sheet. */
static gboolean turn_on(PfRun *run, const PfSheet *sheet, const PfOutline *profile,
                        PfArguments clauses, GError **error)
{
    const PfFrame in_place = pf_frame_at((PfVec){0});
    double diameter = 2 * pf_outline_bounds(profile, &in_place).max.x;
    g_autoptr(PfOutline) footprint = pf_outline_new();
    pf_outline_ellipse(footprint, diameter, diameter);
    gboolean is_hole = pf_arguments_mode(&clauses) < 0;
    g_autoptr(GArray) copies = pf_outline_place(footprint, sheet->edges, &clauses, error);
    if (!copies)
        return FALSE;
    g_array_append_val(run->stage->copies, copies->len);
    for (guint i = 0; i < copies->len; i++) {
        PfVec centre = pf_frame_point(&sheet->frame, g_array_index(copies, PfFrame, i).origin);
        PfFrame plane = {centre, sheet->frame.x, sheet->forward, sheet->frame.y};
        PfBox area = pf_outline_bounds(footprint, &g_array_index(copies, PfFrame, i));
        g_autoptr(GArray) curves =
            reach_back(profile, is_hole ? pf_sheet_lean(run, sheet, area) : 0);
        g_autoptr(PfShape) face = pf_shape_face(&plane, &in_place, curves, NULL, error);
        if (!face || !pf_feature_add(&run->stage->feature,
                                     pf_shape_revolve(face, centre, sheet->forward, 360, error),
                                     &sheet->turn))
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
    gboolean through = run->stage->feature.open_ended = pf_arguments_label(arguments, "through");
    *depth = through ? 0 : pf_arguments_value(arguments);
    for (guint i = 0; i < run->sheets->len; i++) {
        PfBox part;
        if (!pf_sheet_part_bounds(run, pf_run_sheet(run, i), &part, error))
            return FALSE;
        if (through)
            *depth = fmax(*depth, pf_box_diagonal(part) + fmax(part.min.z, 0));
    }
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
