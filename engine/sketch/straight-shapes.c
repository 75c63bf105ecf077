/* The named shapes that are made of lines. */
#include "engine/sketch/shapes.h"

#define MAX_SIDES 1000

#define POLYGON(outline, ...) \
    pf_outline_polygon(outline, (PfVec[]){__VA_ARGS__}, G_N_ELEMENTS(((PfVec[]){__VA_ARGS__})))

/* Half of a shape's width and height. */
static PfVec take_half_size(PfArguments *arguments)
{
    double width = pf_arguments_value(arguments);
    return (PfVec){width / 2, pf_arguments_value(arguments) / 2};
}

void pf_outline_rectangle(PfOutline *outline, PfVec half)
{
    POLYGON(outline, {-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y});
}

gboolean pf_draw_rectangle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    PfVec h = {0};
    if (pf_arguments_label(arguments, "from")) {
        h = take_half_size(arguments);
        pf_arguments_label(arguments, "to");
        PfVec other = take_half_size(arguments);
        outline->position = pf_vec_along(h, other, 1);
        h = (PfVec){fabs(other.x - h.x), fabs(other.y - h.y)};
    } else if (pf_arguments_span(arguments, outline, 0, &h.x, error) &&
               pf_arguments_span(arguments, outline, 1, &h.y, error)) {
        h = pf_vec_scale(h, 0.5);
    } else {
        return FALSE;
    }
    if (h.x < PF_TOLERANCE || h.y < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the rectangle's corners are in line");
    pf_outline_rectangle(outline, h);
    return TRUE;
}

/* Corners at equal angles, on two radii in turn. */
static gboolean draw_radial(PfOutline *outline, int n_corners, const double radii[2],
                            double first_angle, GError **error)
{
    if (n_corners < 3 || n_corners > MAX_SIDES)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a shape has from 3 to %d sides", MAX_SIDES);
    pf_outline_start(outline, pf_vec_polar(radii[0], first_angle));
    for (int i = 1; i < n_corners; i++)
        pf_outline_line(outline, pf_vec_polar(radii[i % 2], first_angle + 360.0 * i / n_corners));
    pf_outline_close(outline);
    outline->radial = TRUE;
    return TRUE;
}

gboolean pf_draw_polygon(PfOutline *outline, PfArguments *arguments, GError **error)
{
    int sides = pf_arguments_value(arguments);
    const double per_radius[] = {2 * cos(G_PI / sides), 2, 1, 2 * sin(G_PI / sides),
                                 cos(G_PI / sides)};
    int measure = pf_arguments_choice(
        arguments, (const char *[]){"flats", "corners", "radius", "side", "apothem", NULL});
    double radius = pf_arguments_value(arguments) / per_radius[measure];
    return draw_radial(outline, sides, (double[]){radius, radius}, 180.0 / sides - 90, error);
}

gboolean pf_draw_star(PfOutline *outline, PfArguments *arguments, GError **error)
{
    int points = pf_arguments_value(arguments);
    double factor = pf_arguments_to_radius(arguments);
    double tips = factor * pf_arguments_value(arguments);
    return draw_radial(outline, 2 * points,
                       (double[]){tips, factor * pf_arguments_value(arguments)}, 0, error);
}

gboolean pf_draw_triangle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    PfVec h = take_half_size(arguments);
    POLYGON(outline, {-h.x, -h.y}, {h.x, -h.y}, {0, h.y});
    return TRUE;
}

/* Takes the angle that a side makes with the base, and gives its run per unit of height. */
static gboolean take_lean(PfArguments *arguments, double most, double *lean, GError **error)
{
    double angle = pf_arguments_value(arguments);
    PfVec side = pf_vec_polar(1, angle);
    *lean = side.x / side.y;
    return (angle > 0 && angle < most) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the angle must be between 0 and %d deg", (int)most);
}

gboolean pf_draw_right_triangle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    PfVec h = {pf_arguments_value(arguments) / 2};
    double lean = 0;
    if (pf_arguments_at(arguments, PF_SLOT_ANGLE) && !take_lean(arguments, 90, &lean, error))
        return FALSE;
    h.y = lean ? h.x / lean : pf_arguments_value(arguments) / 2;
    POLYGON(outline, {-h.x, -h.y}, {h.x, -h.y}, {-h.x, h.y});
    return TRUE;
}

gboolean pf_draw_trapezoid(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double bottom = pf_arguments_value(arguments) / 2, lean = 0;
    gboolean by_angle = pf_arguments_at(arguments, PF_SLOT_ANGLE);
    if (by_angle && !take_lean(arguments, 180, &lean, error))
        return FALSE;
    PfVec h = {by_angle ? bottom : pf_arguments_value(arguments) / 2};
    h.y = pf_arguments_value(arguments) / 2;
    h.x -= 2 * h.y * lean;
    if (h.x < 0)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the sides meet below that height");
    POLYGON(outline, {-bottom, -h.y}, {bottom, -h.y}, {h.x, h.y}, {-h.x, h.y});
    return TRUE;
}

gboolean pf_draw_parallelogram(PfOutline *outline, PfArguments *arguments, GError **error)
{
    PfVec h = take_half_size(arguments);
    double lean = 0;
    if (!pf_arguments_at(arguments, PF_SLOT_ANGLE))
        lean = pf_arguments_value(arguments) / (2 * h.y);
    else if (!take_lean(arguments, 180, &lean, error))
        return FALSE;
    double s = lean * h.y;
    POLYGON(outline, {-h.x - s, -h.y}, {h.x - s, -h.y}, {h.x + s, h.y}, {s - h.x, h.y});
    return TRUE;
}

gboolean pf_draw_stairs(PfOutline *outline, PfArguments *arguments, GError **error)
{
    int count = pf_arguments_value(arguments);
    double parts = pf_arguments_label(arguments, "overall") ? count : 1;
    PfVec stair = pf_vec_scale(pf_arguments_point(arguments, 2), 1 / parts);
    if (2 * count + 2 > MAX_SIDES)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a shape has from 3 to %d sides", MAX_SIDES);
    pf_outline_line(outline, (PfVec){count * stair.x});
    for (int i = count; i > 0; i--) {
        pf_outline_line(outline, (PfVec){i * stair.x, i * stair.y});
        pf_outline_line(outline, (PfVec){(i - 1) * stair.x, i * stair.y});
    }
    pf_outline_close(outline);
    pf_outline_centre(outline);
    return TRUE;
}

/* A structural section: half its size, and the thickness of its level and upright members. */
typedef struct {
    double x, y, level, upright;
} Section;

static gboolean take_section(PfArguments *arguments, int n_level, int n_upright, Section *section,
                             GError **error)
{
    PfVec h = take_half_size(arguments);
    double level = pf_arguments_value(arguments);
    double upright =
        pf_arguments_at(arguments, PF_SLOT_SIZE) ? pf_arguments_value(arguments) : level;
    *section = (Section){h.x, h.y, level, upright};
    return (n_level * level < 2 * h.y && n_upright * upright < 2 * h.x) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the section is too thick for its width and height");
}

gboolean pf_draw_angle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    Section s;
    if (!take_section(arguments, 1, 1, &s, error))
        return FALSE;
    double x = s.upright - s.x, y = s.level - s.y;
    POLYGON(outline, {-s.x, -s.y}, {s.x, -s.y}, {s.x, y}, {x, y}, {x, s.y}, {-s.x, s.y});
    return TRUE;
}

gboolean pf_draw_channel(PfOutline *outline, PfArguments *arguments, GError **error)
{
    Section s;
    if (!take_section(arguments, 1, 2, &s, error))
        return FALSE;
    double x = s.x - s.upright, y = s.level - s.y;
    POLYGON(outline, {-s.x, -s.y}, {s.x, -s.y}, {s.x, s.y}, {x, s.y}, {x, y}, {-x, y}, {-x, s.y},
            {-s.x, s.y});
    return TRUE;
}

gboolean pf_draw_tee(PfOutline *outline, PfArguments *arguments, GError **error)
{
    Section s;
    if (!take_section(arguments, 1, 1, &s, error))
        return FALSE;
    double x = s.upright / 2, y = s.y - s.level;
    POLYGON(outline, {-x, -s.y}, {x, -s.y}, {x, y}, {s.x, y}, {s.x, s.y}, {-s.x, s.y}, {-s.x, y},
            {-x, y});
    return TRUE;
}

gboolean pf_draw_ibeam(PfOutline *outline, PfArguments *arguments, GError **error)
{
    Section s;
    if (!take_section(arguments, 2, 1, &s, error))
        return FALSE;
    double x = s.upright / 2, y = s.y - s.level;
    POLYGON(outline, {-s.x, -s.y}, {s.x, -s.y}, {s.x, -y}, {x, -y}, {x, y}, {s.x, y}, {s.x, s.y},
            {-s.x, s.y}, {-s.x, y}, {-x, y}, {-x, -y}, {-s.x, -y});
    return TRUE;
}

gboolean pf_draw_cross(PfOutline *outline, PfArguments *arguments, GError **error)
{
    Section s;
    if (!take_section(arguments, 1, 1, &s, error))
        return FALSE;
    double t = s.level / 2;
    POLYGON(outline, {-t, -s.y}, {t, -s.y}, {t, -t}, {s.x, -t}, {s.x, t}, {t, t}, {t, s.y},
            {-t, s.y}, {-t, t}, {-s.x, t}, {-s.x, -t}, {-t, -t});
    return TRUE;
}

gboolean pf_draw_zed(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double bottom = pf_arguments_value(arguments);
    Section s;
    if (!take_section(arguments, 2, 1, &s, error))
        return FALSE;
    if (bottom <= s.upright)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the section is too thick for its width and height");
    double y = s.y - s.level, left = s.upright - 2 * s.x;
    POLYGON(outline, {0, -s.y}, {bottom, -s.y}, {bottom, -y}, {s.upright, -y}, {s.upright, s.y},
            {left, s.y}, {left, y}, {0, y});
    pf_outline_centre(outline);
    return TRUE;
}
