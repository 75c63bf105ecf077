/* Quintic Hermite splines. */
#include "engine/brep/spline.h"

PfVec pf_span_point(const PfKnot *a, const PfKnot *b, double t, PfVec *derivative)
{
    double h = b->t - a->t, s = (t - a->t) / h;
    /* In powers of s. The last three make up what a parabola from @a misses of @b. */
    PfVec c[6] = {a->point, pf_vec_scale(a->direction, h), pf_vec_scale(a->bend, h * h / 2)};
    PfVec miss[3] = {pf_vec_sub(pf_vec_sub(pf_vec_sub(b->point, c[0]), c[1]), c[2]),
                     pf_vec_along(pf_vec_sub(pf_vec_scale(b->direction, h), c[1]), c[2], -2),
                     pf_vec_sub(pf_vec_scale(b->bend, h * h / 2), c[2])};
    c[3] = pf_vec_along(pf_vec_along(miss[2], miss[1], -4), miss[0], 10);
    c[4] = pf_vec_along(pf_vec_along(pf_vec_scale(miss[2], -2), miss[1], 7), miss[0], -15);
    c[5] = pf_vec_along(pf_vec_along(miss[2], miss[1], -3), miss[0], 6);
    PfVec point = c[5], rate = {0};
    for (int i = 4; i >= 0; i--) {
        rate = pf_vec_along(point, rate, s);
        point = pf_vec_along(c[i], point, s);
    }
    if (derivative)
        *derivative = pf_vec_scale(rate, 1 / h);
    return point;
}

PfVec pf_spline_point(const GArray *knots, double t, PfVec *derivative)
{
    const PfKnot *low = (const PfKnot *)knots->data;
    for (guint n = knots->len - 1; n > 1; n -= n / 2)
        low += low[n / 2].t <= t ? n / 2 : 0;
    return pf_span_point(low, low + 1, t, derivative);
}

GArray *pf_spline_move(const GArray *knots, const PfFrame *frame)
{
    GArray *moved = g_array_copy((GArray *)knots);
    for (PfKnot *knot = (PfKnot *)moved->data, *end = knot + moved->len; knot < end; knot++)
        *knot =
            (PfKnot){pf_frame_point(frame, knot->point), pf_frame_direction(frame, knot->direction),
                     pf_frame_direction(frame, knot->bend), knot->t};
    return moved;
}
