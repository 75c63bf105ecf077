/* Drawing an outline, and measuring it. */
#include "engine/sketch/outline.h"

PfOutline *pf_outline_new(void)
{
    PfOutline *outline = g_new0(PfOutline, 1);
    outline->curves = g_array_new(FALSE, FALSE, sizeof(PfCurve));
    outline->hole = g_array_new(FALSE, FALSE, sizeof(PfCurve));
    outline->edges = pf_box_empty();
    return outline;
}

void pf_outline_free(PfOutline *outline)
{
    g_array_unref(outline->curves);
    g_array_unref(outline->hole);
    g_free(outline->doubt);
    g_free(outline);
}

static void add(PfOutline *outline, PfCurve curve)
{
    g_array_append_val(outline->curves, curve);
    outline->pen = curve.c;
}

void pf_outline_start(PfOutline *outline, PfVec point)
{
    outline->start = outline->pen = point;
}

void pf_outline_line(PfOutline *outline, PfVec to)
{
    if (!pf_vec_same(outline->pen, to))
        add(outline, (PfCurve){PF_CURVE_LINE, outline->pen, pf_vec_middle(outline->pen, to), to});
}

void pf_outline_arc(PfOutline *outline, PfVec through, PfVec to)
{
    add(outline, (PfCurve){PF_CURVE_ARC, outline->pen, through, to});
}

void pf_outline_turn(PfOutline *outline, PfVec centre, double radius, double from, double to)
{
    pf_outline_arc(outline, pf_vec_along(centre, pf_vec_polar(radius, (from + to) / 2), 1),
                   pf_vec_along(centre, pf_vec_polar(radius, to), 1));
}

void pf_outline_close(PfOutline *outline)
{
    pf_outline_line(outline, outline->start);
    if (outline->curves->len)
        g_array_index(outline->curves, PfCurve, outline->curves->len - 1).c = outline->start;
}

void pf_outline_polygon(PfOutline *outline, const PfVec *points, gsize n_points)
{
    pf_outline_start(outline, points[0]);
    for (gsize i = 1; i < n_points; i++)
        pf_outline_line(outline, points[i]);
    pf_outline_close(outline);
}

void pf_outline_ellipse(PfOutline *outline, double width, double height)
{
    add(outline, (PfCurve){PF_CURVE_ELLIPSE, {0}, {width / 2}, {0, height / 2}});
}

static PfCurve transform_curve(PfCurve curve, const PfFrame *frame)
{
    return (PfCurve){curve.kind, pf_frame_point(frame, curve.a), pf_frame_point(frame, curve.b),
                     pf_frame_point(frame, curve.c)};
}

void pf_outline_transform(PfOutline *outline, const PfFrame *frame)
{
    GArray *loops[] = {outline->curves, outline->hole};
    for (gsize loop = 0; loop < G_N_ELEMENTS(loops); loop++) {
        PfCurve *curves = (PfCurve *)loops[loop]->data;
        for (guint i = 0; i < loops[loop]->len; i++)
            curves[i] = transform_curve(curves[i], frame);
    }
}

PfVec pf_outline_centre(PfOutline *outline)
{
    PfFrame frame = pf_frame_at((PfVec){0});
    PfBox box = pf_outline_bounds(outline, &frame);
    PfVec middle = pf_vec_middle(box.min, box.max);
    frame.origin = pf_vec_scale(middle, -1);
    pf_outline_transform(outline, &frame);
    return middle;
}

PfVec pf_arc_centre(const PfCurve *arc)
{
    PfVec inward = pf_vec_sub(pf_vec_middle(arc->a, arc->c), arc->b);
    PfVec half_chord = pf_vec_sub(arc->a, arc->b);
    return pf_vec_along(arc->b, inward,
                        pf_vec_dot(half_chord, half_chord) / (2 * pf_vec_dot(inward, inward)));
}

static PfBox add_curve(PfBox box, const PfCurve *curve)
{
    if (curve->kind == PF_CURVE_ELLIPSE) {
        PfVec u = pf_vec_sub(curve->b, curve->a), v = pf_vec_sub(curve->c, curve->a);
        PfVec reach = {hypot(u.x, v.x), hypot(u.y, v.y)};
        return pf_box_union(box,
                            (PfBox){pf_vec_sub(curve->a, reach), pf_vec_along(curve->a, reach, 1)});
    }
    box = pf_box_add(pf_box_add(box, curve->a), curve->c);
    if (curve->kind == PF_CURVE_LINE)
        return box;
    PfVec centre = pf_arc_centre(curve), chord = pf_vec_middle(curve->a, curve->c);
    for (int angle = 0; angle < 360; angle += 90) {
        PfVec extreme = pf_vec_along(centre, pf_vec_polar(1, angle),
                                     pf_vec_length(pf_vec_sub(curve->b, centre)));
        if (pf_vec_dot(pf_vec_sub(extreme, chord), pf_vec_sub(curve->b, chord)) > 0)
            box = pf_box_add(box, extreme);
    }
    return box;
}

PfBox pf_outline_bounds(const PfOutline *outline, const PfFrame *placement)
{
    PfBox box = pf_box_empty();
    for (guint i = 0; i < outline->curves->len; i++) {
        PfCurve curve = transform_curve(g_array_index(outline->curves, PfCurve, i), placement);
        box = add_curve(box, &curve);
    }
    return box;
}
