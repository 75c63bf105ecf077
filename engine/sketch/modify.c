/* The clauses that change a shape: its corners, its wall and which way it points. */
#include "engine/sketch/outline.h"

static const PfVec up = {0, 0, 1};

static PfCurve *curve_at(const GArray *loop, guint i)
{
    return &g_array_index(loop, PfCurve, i % loop->len);
}

static PfVec chord_direction(const PfCurve *curve)
{
    return pf_vec_unit(pf_vec_sub(curve->c, curve->a));
}

/* How far the corner after curve @i is cut back along both of its lines. */
static double setback(const GArray *loop, guint i, double size, gboolean round)
{
    const PfCurve *in = curve_at(loop, i), *out = curve_at(loop, i + 1);
    if (in->kind != PF_CURVE_LINE || out->kind != PF_CURVE_LINE)
        return 0;
    PfVec a = chord_direction(in), b = chord_direction(out);
    double tangent = pf_vec_length(pf_vec_cross(a, b)) / (1 + pf_vec_dot(a, b));
    return tangent < PF_TOLERANCE ? 0 : round ? size * tangent : size;
}

static gboolean treat_corners(GArray **loop, double size, gboolean round, GError **error)
{
    g_autoptr(PfOutline) treated = pf_outline_new();
    guint n = (*loop)->len;
    gboolean any = FALSE;
    for (guint i = 0; i < n && n > 1; i++) {
        const PfCurve *curve = curve_at(*loop, i);
        PfVec along = chord_direction(curve), onward = chord_direction(curve_at(*loop, i + 1));
        double before = setback(*loop, i + n - 1, size, round),
               after = setback(*loop, i, size, round);
        if (before + after > pf_vec_length(pf_vec_sub(curve->c, curve->a)) + PF_TOLERANCE)
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "the corners are too large for the shape's sides");
        if (!i)
            pf_outline_start(treated, pf_vec_along(curve->a, along, before));
        if (curve->kind == PF_CURVE_ARC)
            pf_outline_arc(treated, curve->b, curve->c);
        else
            pf_outline_line(treated, pf_vec_along(curve->c, along, -after));
        if (after == 0)
            continue;
        any = TRUE;
        PfVec end = pf_vec_along(curve->c, onward, after);
        PfVec middle = pf_vec_along(curve->c, pf_vec_unit(pf_vec_sub(onward, along)),
                                    hypot(size, after) - size);
        if (round)
            pf_outline_arc(treated, middle, end);
        else
            pf_outline_line(treated, end);
    }
    if (!any)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the shape has no corner between two lines");
    pf_outline_close(treated);
    g_array_unref(*loop);
    *loop = g_array_ref(treated->curves);
    return TRUE;
}

/* The unit vector to the left of @curve at its point @at. */
static PfVec left_of(const PfCurve *curve, PfVec at)
{
    if (curve->kind == PF_CURVE_LINE)
        return pf_vec_cross(up, chord_direction(curve));
    PfVec inward = pf_vec_unit(pf_vec_sub(pf_arc_centre(curve), at));
    gboolean turns_left =
        pf_vec_cross(pf_vec_sub(curve->b, curve->a), pf_vec_sub(curve->c, curve->b)).z > 0;
    return pf_vec_scale(inward, turns_left ? 1 : -1);
}

static gboolean is_anticlockwise(const GArray *loop)
{
    double area = 0;
    for (guint i = 0; i < loop->len; i++) {
        const PfCurve *curve = curve_at(loop, i);
        area += pf_vec_cross(curve->a, curve->b).z + pf_vec_cross(curve->b, curve->c).z;
    }
    return area > 0;
}

static gboolean too_thick(GError **error)
{
    return pf_fail(error, PF_ERROR_GEOMETRY, "the wall is too thick for the shape");
}

static gboolean inset_circle(PfCurve *circle, double distance, GError **error)
{
    double radius = pf_vec_length(circle->b);
    if (fabs(radius - pf_vec_length(circle->c)) > PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "an ellipse cannot have a wall; use “minus ellipse”");
    circle->b = pf_vec_scale(circle->b, 1 - distance / radius);
    circle->c = pf_vec_scale(circle->c, 1 - distance / radius);
    return radius - distance > PF_TOLERANCE || too_thick(error);
}

/* Moves every curve inward by @distance. Lines meet in mitres. */
static gboolean inset_loop(GArray *loop, double distance, GError **error)
{
    if (loop->len == 1)
        return inset_circle(curve_at(loop, 0), distance, error);
    g_autoptr(GArray) old = g_array_copy(loop);
    double left = is_anticlockwise(old) ? distance : -distance;
    for (guint i = 0; i < loop->len; i++) {
        const PfCurve *in = curve_at(old, i), *out = curve_at(old, i + 1);
        PfVec a = left_of(in, in->c), b = left_of(out, out->a);
        if ((in->kind != PF_CURVE_LINE || out->kind != PF_CURVE_LINE) && !pf_vec_same(a, b))
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "a shape with a corner at an arc cannot have a wall");
        PfVec mitre = pf_vec_scale(pf_vec_along(a, b, 1), 1 / (1 + pf_vec_dot(a, b)));
        curve_at(loop, i)->c = curve_at(loop, i + 1)->a = pf_vec_along(in->c, mitre, left);
        curve_at(loop, i)->b = pf_vec_along(in->b, left_of(in, in->b), left);
    }
    for (guint i = 0; i < loop->len; i++) {
        const PfCurve *curve = curve_at(loop, i);
        if (pf_vec_dot(pf_vec_sub(curve->c, curve->a), chord_direction(curve_at(old, i))) <
            PF_TOLERANCE)
            return too_thick(error);
    }
    return TRUE;
}

static gboolean make_strip(PfOutline *outline, double outer, double inner, GError **error)
{
    if (inner < PF_TOLERANCE)
        return too_thick(error);
    g_array_set_size(outline->curves, 0);
    pf_outline_start(outline, (PfVec){outer});
    pf_outline_turn(outline, (PfVec){0}, outer, 0, outline->fan_angle);
    pf_outline_line(outline, pf_vec_polar(inner, outline->fan_angle));
    pf_outline_turn(outline, (PfVec){0}, inner, outline->fan_angle, 0);
    pf_outline_close(outline);
    return TRUE;
}

/* @inset is negative for a wall outside the shape. The stated loop has corners of @radius, and
 * the other loop's share their centres. */
static gboolean make_wall(PfOutline *outline, double inset, double radius, GError **error)
{
    if (outline->fan_radius)
        return make_strip(outline, outline->fan_radius - fmin(inset, 0),
                          outline->fan_radius - fmax(inset, 0), error);
    g_array_append_vals(outline->hole, outline->curves->data, outline->curves->len);
    GArray **stated = inset > 0 ? &outline->curves : &outline->hole;
    GArray **other = inset > 0 ? &outline->hole : &outline->curves;
    return inset_loop(*other, inset, error) &&
           (!radius || treat_corners(stated, radius, TRUE, error)) &&
           (!radius || radius - inset < PF_TOLERANCE ||
            treat_corners(other, radius - inset, TRUE, error));
}

gboolean pf_outline_modify(PfOutline *outline, PfArguments *arguments, GError **error)
{
    double radius = 0, chamfer = 0, inset = 0, angle = 0;
    for (;;) {
        if (pf_arguments_label(arguments, "rounded")) {
            radius = pf_arguments_value(arguments);
        } else if (pf_arguments_label(arguments, "chamfered")) {
            chamfer = pf_arguments_value(arguments);
        } else if (pf_arguments_label(arguments, "wall")) {
            inset = pf_arguments_value(arguments);
            inset *= pf_arguments_label(arguments, "outward") ? -1 : 1;
        } else if (pf_arguments_label(arguments, "upright")) {
            angle += 90;
        } else if (pf_arguments_label(arguments, "flipped")) {
            angle += 180;
        } else if (pf_arguments_label(arguments, "turned")) {
            angle += pf_arguments_value(arguments);
        } else {
            break;
        }
    }
    if (inset && outline->fan_radius && (radius || chamfer))
        return pf_fail(error, PF_ERROR_GEOMETRY, "a curved strip has no corner between two lines");
    if (chamfer && !treat_corners(&outline->curves, chamfer, FALSE, error))
        return FALSE;
    if (inset ? !make_wall(outline, inset, radius, error)
              : radius && !treat_corners(&outline->curves, radius, TRUE, error))
        return FALSE;
    PfFrame turn = pf_frame_turn(2, angle);
    pf_outline_transform(outline, &turn);
    return TRUE;
}
