/* Looks for material of one body just outside the sides and caps of another. */
#include "engine/picture/fit/contact.h"

#define OUTSIDE 1e-5
#define FROM_AN_EDGE 0.012 /* A narrower contact is a coincidence. */

/* An outer loop of a prism that joins. */
typedef struct {
    int prism, first, end, group;
    PfBox box;
} Body;

static gboolean body_contains(const PfBulk *bulk, const Body *body, PfVec point)
{
    PfVec p = pf_prism_local(bulk->prisms->prisms[body->prism].axis, point);
    return p.x > body->box.min.x && p.x < body->box.max.x && p.y > body->box.min.y &&
           p.y < body->box.max.y && pf_bulk_prism_contains(bulk, body->prism, point);
}

static gboolean touches_at(const PfBulk *bulk, const Body *body, const Body *other, PfVec flat,
                           PfVec across)
{
    const PfPrism *prism = &bulk->prisms->prisms[body->prism];
    double inset = MIN(FROM_AN_EDGE, (prism->to - prism->from) / 2),
           middle = (prism->from + prism->to) / 2;
    PfVec beside = pf_vec_along(flat, across, OUTSIDE),
          within = pf_vec_along(flat, across, FROM_AN_EDGE);
    PfVec probes[] = {
        pf_prism_point(prism->axis, beside.x, beside.y, prism->from + inset),
        pf_prism_point(prism->axis, beside.x, beside.y, middle),
        pf_prism_point(prism->axis, beside.x, beside.y, prism->to - inset),
        pf_prism_point(prism->axis, within.x, within.y, prism->from - OUTSIDE),
        pf_prism_point(prism->axis, within.x, within.y, prism->to + OUTSIDE),
    };
    for (int i = 0; i < 5; i++)
        if (body_contains(bulk, other, probes[i]) &&
            (i < 3 ||
             body_contains(bulk, body, pf_prism_point(prism->axis, within.x, within.y, middle))))
            return TRUE;
    return FALSE;
}

static gboolean touches(const PfBulk *bulk, const Body *body, const Body *other)
{
    for (int s = body->first; body->prism != other->prism && s < body->end; s++)
        for (int i = 0; i < 3; i++) {
            PfVec flat = pf_stroke_curve_point(&bulk->curves[s], 0.15 + 0.35 * i);
            PfVec across = pf_stroke_curve_normal(&bulk->curves[s], flat);
            if (touches_at(bulk, body, other, flat, across) ||
                touches_at(bulk, body, other, flat, pf_vec_scale(across, -1)))
                return TRUE;
        }
    return FALSE;
}

/* A loop is a hole if its prism has material just outside it. */
static gboolean is_hole(const PfBulk *bulk, const Body *body)
{
    const PfPrism *prism = &bulk->prisms->prisms[body->prism];
    const PfStrokeCurve *curve = &bulk->curves[body->first];
    PfVec flat = pf_stroke_curve_point(curve, 0.4);
    gboolean outward = (pf_prisms_loop_area(bulk->prisms, body->first) > 0) == (curve->sweep >= 0);
    flat = pf_vec_along(flat, pf_stroke_curve_normal(curve, flat), outward ? OUTSIDE : -OUTSIDE);
    return pf_bulk_prism_contains(
        bulk, body->prism,
        pf_prism_point(prism->axis, flat.x, flat.y, (prism->from + prism->to) / 2));
}

static int find_bodies(const PfBulk *bulk, Body *bodies)
{
    int n = 0;
    for (int p = 0; p < bulk->prisms->n_prisms; p++) {
        const PfPrism *prism = &bulk->prisms->prisms[p];
        for (int first = prism->first, end; !prism->cuts && first < prism->first + prism->count;
             first = end) {
            end = pf_prisms_loop_end(bulk->prisms, first);
            bodies[n] = (Body){p, first, end, n, pf_prisms_stroke_bounds(bulk->prisms, first, end)};
            n += !is_hole(bulk, &bodies[n]);
        }
    }
    return n;
}

int pf_bulk_count_groups(const PfBulk *bulk)
{
    Body bodies[PF_MAX_STROKES];
    int n = find_bodies(bulk, bodies), count = n;
    for (int i = 0; i < n; i++)
        for (int k = 0; k < i; k++) {
            int joined = bodies[k].group;
            if (joined == i ||
                !(touches(bulk, &bodies[i], &bodies[k]) || touches(bulk, &bodies[k], &bodies[i])))
                continue;
            for (int j = 0; j < i; j++)
                bodies[j].group = bodies[j].group == joined ? i : bodies[j].group;
            count--;
        }
    return count;
}

static gboolean contains_without(const PfBulk *bulk, int left_out, PfVec point)
{
    for (int i = bulk->prisms->n_prisms; i--;)
        if (i != left_out && pf_bulk_prism_contains(bulk, i, point))
            return !bulk->prisms->prisms[i].cuts;
    return FALSE;
}

/* Looks on both sides of each stroke, near its ends and its middle, at three levels. */
static gboolean matters(const PfBulk *bulk, int index)
{
    const PfPrism *prism = &bulk->prisms->prisms[index];
    for (int i = 0; i < 18 * prism->count; i++) {
        const PfStrokeCurve *curve = &bulk->curves[prism->first + i / 18];
        int along = i % 3, level = i / 3 % 3;
        PfVec flat = pf_stroke_curve_point(curve, 0.1 + 0.4 * along);
        flat = pf_vec_along(flat, pf_stroke_curve_normal(curve, flat),
                            i % 18 < 9 ? OUTSIDE : -OUTSIDE);
        PfVec probe =
            pf_prism_point(prism->axis, flat.x, flat.y,
                           prism->from + (prism->to - prism->from) * (0.02 + 0.48 * level));
        if (pf_bulk_contains(bulk, probe) != contains_without(bulk, index, probe))
            return TRUE;
    }
    return FALSE;
}

gboolean pf_bulk_has_idle_prism(const PfBulk *bulk)
{
    for (int i = 0; i < bulk->prisms->n_prisms; i++)
        if (!matters(bulk, i))
            return TRUE;
    return FALSE;
}
