/* The named shapes that have arcs. */
#include "engine/sketch/shapes.h"

static const PfVec origin = {0};

double pf_arguments_to_radius(PfArguments *arguments)
{
    return pf_arguments_label(arguments, "radius") ? 1 : 0.5;
}

static double take_radius(PfArguments *arguments)
{
    double factor = pf_arguments_to_radius(arguments);
    return factor * pf_arguments_value(arguments);
}

double pf_arguments_flat_depth(PfArguments *arguments, double radius)
{
    return pf_arguments_label(arguments, "across") ? 2 * radius - pf_arguments_value(arguments)
                                                   : pf_arguments_value(arguments);
}

/* The flat is @level above the centre, and a second is as far below. */
static gboolean draw_flatted(PfOutline *outline, double radius, double level, gboolean both,
                             GError **error)
{
    if (fabs(level) > radius - PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a flat must cross the circle");
    double angle = asin(level / radius) * 180 / G_PI;
    pf_outline_start(outline, pf_vec_polar(radius, 180 - angle));
    if (both) {
        pf_outline_turn(outline, origin, radius, 180 - angle, 180 + angle);
        pf_outline_line(outline, pf_vec_polar(radius, -angle));
    }
    pf_outline_turn(outline, origin, radius, both ? -angle : -180 - angle, angle);
    pf_outline_close(outline);
    outline->radial = TRUE;
    return TRUE;
}

/* The largest circle that the edges hold. */
static gboolean take_fitted_radius(PfOutline *outline, PfArguments *arguments, double *radius,
                                   GError **error)
{
    PfArguments again = *arguments;
    double width, height;
    if (!pf_arguments_span(&again, outline, 0, &width, error) ||
        !pf_arguments_span(arguments, outline, 1, &height, error))
        return FALSE;
    *radius = fmin(width, height) / 2;
    return TRUE;
}

gboolean pf_draw_circle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double radius;
    if (pf_arguments_label(arguments, "radius"))
        radius = pf_arguments_value(arguments);
    else if (!take_fitted_radius(outline, arguments, &radius, error))
        return FALSE;
    if (pf_arguments_label(arguments, "flats"))
        return draw_flatted(outline, radius, pf_arguments_value(arguments) / 2, TRUE, error);
    if (pf_arguments_label(arguments, "flat"))
        return draw_flatted(outline, radius, radius - pf_arguments_flat_depth(arguments, radius),
                            FALSE, error);
    pf_outline_ellipse(outline, 2 * radius, 2 * radius);
    return TRUE;
}

gboolean pf_draw_ellipse(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double factor = 2 * pf_arguments_to_radius(arguments);
    double width = factor * pf_arguments_value(arguments);
    pf_outline_ellipse(outline, width, factor * pf_arguments_value(arguments));
    return TRUE;
}

static void draw_hull(PfOutline *outline, double first, double second, double distance)
{
    double angle = first == second ? 90 : acos((first - second) / distance) * 180 / G_PI;
    PfVec far = {distance};
    pf_outline_start(outline, pf_vec_polar(first, angle));
    pf_outline_turn(outline, origin, first, angle, 360 - angle);
    pf_outline_line(outline, pf_vec_along(far, pf_vec_polar(second, -angle), 1));
    pf_outline_turn(outline, far, second, -angle, angle);
    pf_outline_close(outline);
}

gboolean pf_outline_slot(PfOutline *outline, double distance, double width, GError **error)
{
    if (distance < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a slot must be longer than it is wide");
    draw_hull(outline, width / 2, width / 2, distance);
    pf_outline_centre(outline);
    return TRUE;
}

gboolean pf_draw_slot(PfOutline *outline, PfArguments *arguments, GError **error)
{
    gboolean between_centres = pf_arguments_label(arguments, "centres");
    double length;
    if (!pf_arguments_span(arguments, outline, 0, &length, error))
        return FALSE;
    double width = pf_arguments_value(arguments);
    return pf_outline_slot(outline, between_centres ? length : length - width, width, error);
}

gboolean pf_draw_link(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double factor = pf_arguments_to_radius(arguments);
    double first = factor * pf_arguments_value(arguments);
    double second = factor * pf_arguments_value(arguments);
    double distance = pf_arguments_value(arguments);
    if (distance < fabs(first - second) + PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "one end of the link lies inside the other");
    draw_hull(outline, first, second, distance);
    outline->radial = TRUE;
    return TRUE;
}

gboolean pf_draw_tab(PfOutline *outline, PfArguments *arguments, GError **error)
{
    gboolean straight = pf_arguments_label(arguments, "straight");
    double length = pf_arguments_value(arguments), radius = pf_arguments_value(arguments) / 2;
    length += straight ? radius : 0;
    if (length < radius)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "a tab must be at least half as long as it is wide");
    pf_outline_start(outline, (PfVec){-length / 2, radius});
    pf_outline_line(outline, (PfVec){-length / 2, -radius});
    pf_outline_line(outline, (PfVec){length / 2 - radius, -radius});
    pf_outline_turn(outline, (PfVec){length / 2 - radius}, radius, -90, 90);
    pf_outline_close(outline);
    return TRUE;
}

static gboolean draw_fan(PfOutline *outline, double radius, double angle, GError **error)
{
    if (angle <= 0 || angle >= 360)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a sector's angle must be between 0 and 360 deg");
    pf_outline_start(outline, (PfVec){radius});
    pf_outline_turn(outline, origin, radius, 0, angle);
    if (angle != 180)
        pf_outline_line(outline, origin);
    pf_outline_close(outline);
    outline->fan_radius = radius;
    outline->fan_angle = angle;
    return TRUE;
}

gboolean pf_draw_semicircle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    return draw_fan(outline, take_radius(arguments), 180, error);
}

gboolean pf_draw_sector(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double radius = take_radius(arguments);
    return draw_fan(outline, radius, pf_arguments_value(arguments), error);
}

gboolean pf_draw_arc_slot(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double radius = pf_arguments_value(arguments), half = pf_arguments_value(arguments) / 2;
    double one = pf_arguments_value(arguments), other = pf_arguments_value(arguments);
    double from = fmin(one, other), to = fmax(one, other);
    if (half >= radius || from == to || to - from >= 360)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "a curved slot must clear its centre, and span less than a full turn");
    pf_outline_start(outline, pf_vec_polar(radius + half, from));
    pf_outline_turn(outline, origin, radius + half, from, to);
    pf_outline_turn(outline, pf_vec_polar(radius, to), half, to, to + 180);
    pf_outline_turn(outline, origin, radius - half, to, from);
    pf_outline_turn(outline, pf_vec_polar(radius, from), half, from + 180, from + 360);
    pf_outline_close(outline);
    return TRUE;
}
