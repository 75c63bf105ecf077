/* Free outlines of lines and arcs. */
#include "engine/build/select.h"

/* An arc's ends may differ in their distance from its stated centre by this part of it. */
#define RADIUS_AGREEMENT 1e-4

/* Takes two coordinates, or a snap that finds one point. */
static gboolean take_point(const PfRun *run, PfArguments *arguments, PfVec *point, GError **error)
{
    if (pf_arguments_at(arguments, PF_SLOT_OFFSET)) {
        *point = pf_arguments_point(arguments, 2);
        return TRUE;
    }
    PfGuide guide = pf_sheet_guide(run, pf_run_sheet(run, 0), pf_run_sheet(run, 0)->edges);
    g_autoptr(GArray) points = guide.find_points(&guide, arguments, error);
    if (!points)
        return FALSE;
    *point = g_array_index(points, PfVec, 0);
    return points->len == 1 ||
           pf_fail(error, PF_ERROR_GEOMETRY,
                   "that is %u points; choose one by adding left, right, top or bottom",
                   points->len);
}

gboolean pf_run_start(PfRun *run, PfArguments *arguments, GError **error)
{
    PfVec point;
    if (!take_point(run, arguments, &point, error))
        return FALSE;
    run->path = pf_outline_new();
    run->path_minus = run->command->minus;
    pf_outline_start(run->path, point);
    return TRUE;
}

gboolean pf_run_line(PfRun *run, PfArguments *arguments, GError **error)
{
    int quarter =
        pf_arguments_choice(arguments, (const char *[]){"right", "up", "left", "down", NULL});
    PfVec to;
    if (quarter >= 0 || pf_arguments_label(arguments, "polar")) {
        double length = pf_arguments_value(arguments);
        double angle = quarter >= 0 ? 90 * quarter : pf_arguments_value(arguments);
        to = pf_vec_along(run->path->pen, pf_vec_polar(1, angle), length);
    } else if (!take_point(run, arguments, &to, error)) {
        return FALSE;
    }
    pf_outline_line(run->path, to);
    return TRUE;
}

/* The middle of the arc whose centre is @inward of its chord, on the side that it bulges from. */
static PfVec arc_middle(PfVec from, PfVec to, double inward, gboolean clockwise)
{
    PfVec chord = pf_vec_sub(to, from), right = pf_vec_unit((PfVec){chord.y, -chord.x});
    double half = pf_vec_length(chord) / 2, radius = hypot(half, inward);
    double bulge = inward > 0 ? half * half / (radius + inward) : radius - inward;
    return pf_vec_along(pf_vec_middle(from, to), right, clockwise ? -bulge : bulge);
}

static gboolean middle_by_radius(PfVec from, PfVec to, PfArguments *arguments, PfVec *middle,
                                 GError **error)
{
    double radius = pf_arguments_value(arguments), half = pf_vec_length(pf_vec_sub(to, from)) / 2;
    if (half > radius + PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the arc's ends are further apart than its diameter");
    double inward = radius - half < PF_TOLERANCE ? 0 : sqrt(radius * radius - half * half);
    gboolean clockwise = pf_arguments_label(arguments, "clockwise");
    *middle =
        arc_middle(from, to, pf_arguments_label(arguments, "long") ? -inward : inward, clockwise);
    return TRUE;
}

static gboolean middle_by_centre(PfVec from, PfVec to, PfArguments *arguments, PfVec *middle,
                                 GError **error)
{
    PfVec centre = pf_arguments_point(arguments, 2);
    double radius = pf_vec_length(pf_vec_sub(from, centre));
    if (fabs(pf_vec_length(pf_vec_sub(to, centre)) - radius) > RADIUS_AGREEMENT * radius)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the arc's ends are not equally far from its centre");
    double left = pf_vec_cross(pf_vec_unit(pf_vec_sub(to, from)), pf_vec_sub(centre, from)).z;
    gboolean clockwise = pf_arguments_label(arguments, "clockwise");
    *middle = arc_middle(from, to, clockwise ? -left : left, clockwise);
    return TRUE;
}

static gboolean middle_by_point(PfVec from, PfVec to, PfArguments *arguments, PfVec *middle,
                                GError **error)
{
    PfVec point = pf_arguments_point(arguments, 2);
    PfVec back = pf_vec_sub(from, point), on = pf_vec_sub(to, point);
    double right = pf_vec_cross(on, back).z / pf_vec_length(pf_vec_sub(to, from));
    if (fabs(right) < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the arc's three points are in line");
    *middle = arc_middle(from, to, -pf_vec_dot(back, on) / (2 * fabs(right)), right < 0);
    return TRUE;
}

gboolean pf_run_arc(PfRun *run, PfArguments *arguments, GError **error)
{
    PfVec from = run->path->pen, to, middle;
    if (!take_point(run, arguments, &to, error))
        return FALSE;
    if (pf_vec_length(pf_vec_sub(to, from)) < 2 * PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the arc ends where it starts");
    if (!(pf_arguments_label(arguments, "through") ? middle_by_point
          : pf_arguments_label(arguments, "about")
              ? middle_by_centre
              : middle_by_radius)(from, to, arguments, &middle, error))
        return FALSE;
    pf_outline_arc(run->path, middle, to);
    return TRUE;
}

gboolean pf_run_close(PfRun *run, PfArguments *arguments, GError **error)
{
    g_autoptr(PfOutline) path = g_steal_pointer(&run->path);
    pf_outline_close(path);
    if (path->curves->len < 2)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the outline does not enclose an area");
    path->position = pf_outline_centre(path);
    return pf_run_draw(run, path, run->path_minus, arguments, error);
}
