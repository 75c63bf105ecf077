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

gboolean pf_draw_rectangle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    gboolean by_corners = pf_arguments_label(arguments, "from");
    PfVec h = take_half_size(arguments);
    if (by_corners) {
        pf_arguments_label(arguments, "to");
        PfVec other = take_half_size(arguments);
        outline->position = pf_vec_along(h, other, 1);
        h = (PfVec){fabs(other.x - h.x), fabs(other.y - h.y)};
    }
    if (h.x < PF_TOLERANCE || h.y < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the rectangle's corners are in line");
    POLYGON(outline, {-h.x, -h.y}, {h.x, -h.y}, {h.x, h.y}, {-h.x, h.y});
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
    const double per_radius[] = {2 * cos(G_PI / sides), 2, 1, 2 * sin(G_PI / sides)};
    int measure = pf_arguments_choice(arguments,
                                      (const char *[]){"flats", "corners", "radius", "side", NULL});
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

gboolean pf_draw_right_triangle(PfOutline *outline, PfArguments *arguments, GError **error)
{
    PfVec h = take_half_size(arguments);
    POLYGON(outline, {-h.x, -h.y}, {h.x, -h.y}, {-h.x, h.y});
    return TRUE;
}

gboolean pf_draw_trapezoid(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double bottom = pf_arguments_value(arguments) / 2;
    PfVec h = take_half_size(arguments);
    POLYGON(outline, {-bottom, -h.y}, {bottom, -h.y}, {h.x, h.y}, {-h.x, h.y});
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
